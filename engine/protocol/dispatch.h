#pragma once

#include "engine/protocol/route.h"

// Business events, their dispatch queues and their deliveries.
namespace daybook::protocol {

BOOST_DEFINE_ENUM_CLASS(DispatchKind, unordered, ordered, remote)
// `updates` and `subfile` are the two sorts of table event.
BOOST_DEFINE_ENUM_CLASS(EventKind, signal, updates, subfile, file)
BOOST_DEFINE_ENUM_CLASS(EventFormat, json, xml)

struct RaisedEvent {
  std::string id;
  std::string queue;
};
BOOST_DESCRIBE_STRUCT(RaisedEvent, (), (id, queue))

struct SignalEvent {
  static constexpr Route route{Method::post, "/v1/events/{name}", Right::submit,
                               "Raise a signal event, whose data is the body"};
  using Response = RaisedEvent;
  std::string name;
  std::string body;
};
BOOST_DESCRIBE_STRUCT(SignalEvent, (), (name))

struct SendTestEvent {
  static constexpr Route route{Method::post, "/v1/test-events/{name}", Right::support,
                               "Raise an event of any kind, marked as a test"};
  using Response = RaisedEvent;
  std::string name;
  std::string body;
};
BOOST_DESCRIBE_STRUCT(SendTestEvent, (), (name))

struct DispatchQueueInfo {
  std::string name;
  DispatchKind kind = DispatchKind::unordered;
  // The site that dispatches a remote queue's events. Every other queue has a monitor here.
  std::optional<std::string> remote;
};
BOOST_DESCRIBE_STRUCT(DispatchQueueInfo, (), (name, kind, remote))

struct AdapterInfo {
  std::string program;
  EventFormat format = EventFormat::json;
};
BOOST_DESCRIBE_STRUCT(AdapterInfo, (), (program, format))

// What its [event.NAME] says.
struct EventOutline {
  std::string name;
  EventKind kind = EventKind::signal;
  // The master file or the folder.
  std::string source;
  std::vector<std::string> fields;
  std::vector<std::string> subfile_key;
  std::string queue;
  std::vector<AdapterInfo> adapters;
};
BOOST_DESCRIBE_STRUCT(EventOutline, (), (name, kind, source, fields, subfile_key, queue, adapters))

struct EventInfo : EventOutline {
  std::int64_t raised = 0;
  // One for each adapter.
  std::int64_t delivered = 0;
  std::optional<Instant> raised_at;
};
BOOST_DESCRIBE_STRUCT(EventInfo, (EventOutline), (raised, delivered, raised_at))

struct DispatchInfo {
  std::vector<DispatchQueueInfo> queues;
  std::vector<EventInfo> events;
};
BOOST_DESCRIBE_STRUCT(DispatchInfo, (), (queues, events))

struct ListEvents {
  static constexpr Route route{Method::get, "/v1/events", Right::view,
                               "List the dispatch queues and the events' specifications"};
  using Response = DispatchInfo;
};
BOOST_DESCRIBE_STRUCT(ListEvents, (), ())

BOOST_DEFINE_ENUM_CLASS(DeliveryOutcome, delivered, discarded)

struct DeliveryInfo {
  ItemId id{};
  std::string event;
  std::string event_id;
  std::string program;
  std::string queue;
  DeliveryOutcome outcome = DeliveryOutcome::delivered;
  Instant raised_at;
  Instant finished_at;
  // The start of the event's data, as text.
  std::string data;
};
BOOST_DESCRIBE_STRUCT(DeliveryInfo, (),
                      (id, event, event_id, program, queue, outcome, raised_at, finished_at, data))

struct ListDeliveries {
  static constexpr Route route{Method::get, "/v1/deliveries", Right::view,
                               "List the latest finished deliveries, newest first"};
  using Response = std::vector<DeliveryInfo>;
};
BOOST_DESCRIBE_STRUCT(ListDeliveries, (), ())

}  // namespace daybook::protocol
