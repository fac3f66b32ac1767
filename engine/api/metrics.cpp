#include "engine/api/metrics.h"

namespace daybook {
namespace {

// Prometheus's text format, version 0.0.4.
class Exposition {
 public:
  using Labels = std::vector<std::pair<std::string_view, std::string_view>>;

  void begin(std::string_view name, std::string_view type, std::string_view help) {
    name_ = fmt::format("daybook_{}", name);
    text_ += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name_, help, type);
  }

  template <class Number>
  void add(const Labels& labels, const Number& value, std::string_view suffix = {}) {
    text_ += fmt::format("{}{}{} {}\n", name_, suffix, spelled(labels), value);
  }

  // One series for each state, so that none appears or goes.
  template <class State>
  void addStates(Labels labels, State present) {
    labels.emplace_back("state", "");
    forEachNamed<State>([&](State state, std::string_view name) {
      labels.back().second = name;
      add(labels, state == present ? 1 : 0);
    });
  }

  const std::string& text() const { return text_; }

 private:
  static std::string spelled(const Labels& labels) {
    static const Terms escapes{{"\\", R"(\\)"}, {"\"", R"(\")"}, {"\n", R"(\n)"}};
    std::string text;
    for (const auto& [name, value] : labels) {
      text += fmt::format("{}{}=\"{}\"", text.empty() ? '{' : ',', name, withTerms(value, escapes));
    }
    return text.empty() ? text : text + '}';
  }

  std::string name_;
  std::string text_;
};

double inSeconds(std::chrono::duration<double> time) {
  return time.count();
}

void exposeQueues(Exposition& out, const protocol::Status& status) {
  using Queue = protocol::QueueStatus;
  const auto gauge = [&](std::string_view name, std::string_view help, const auto& value_of) {
    out.begin(name, "gauge", help);
    for (const Queue& queue : status.queues) {
      out.add({{"queue", queue.name}}, std::invoke(value_of, queue));
    }
  };
  gauge("queue_depth", "Unfinished items that are not stuck.", &Queue::depth);
  gauge("queue_stuck", "Items that need a person.", &Queue::stuck);
  gauge("queue_oldest_age_seconds", "The age of the oldest item of the depth.",
        [&](const Queue& queue) {
          return inSeconds(status.now - queue.oldest.value_or(status.now));
        });
  gauge("queue_in_rate", "Items queued a second, over five seconds.", &Queue::in_rate);
  gauge("queue_out_rate", "Items finished a second, over five seconds.", &Queue::out_rate);
  gauge("monitor_workers", "How many items may be worked at once.", &Queue::workers);
  gauge("monitor_busy_workers", "How many items are being worked.", &Queue::busy_workers);
  out.begin("monitor_state", "gauge", "1 for the state that the monitor is in.");
  for (const Queue& queue : status.queues) {
    out.addStates({{"queue", queue.name}}, queue.state);
  }
}

void exposeSite(Exposition& out, const protocol::Status& status) {
  const auto single = [&](std::string_view name, std::string_view help, const auto& value) {
    out.begin(name, name.ends_with("_total") ? "counter" : "gauge", help);
    out.add({}, value);
  };
  out.begin("info", "gauge", "The site and its engine's version.");
  out.add({{"site", status.site}, {"version", version()}}, 1);
  single("transactions_accepted_total", "Transactions accepted.", status.totals.accepted);
  single("transactions_posted_total", "Transactions posted.", status.totals.posted);
  single("transactions_discarded_total", "Transactions discarded.", status.totals.discarded);
  single("transactions_waiting", "Transactions waiting or running.", status.totals.waiting);
  single("transactions_stuck", "Transactions that need a person.", status.totals.stuck);
  single("day_posted", "Transactions posted in the current business day.", status.day.posted);
  single("day_amount", "Their amount, in the site's currency.", status.day.amount.text);
  single("store_fault", "1 while the store cannot be written.", status.fault ? 1 : 0);
  single("disk_free_bytes", "Room on the site's disk.", status.disk_free);
}

void exposeDays(Exposition& out, Database& db) {
  out.begin("business_dates", "gauge", "How many business days are in each state.");
  forEachNamed<DayState>([&](DayState state, std::string_view name) {
    out.add({{"state", name}},
            db.value<std::int64_t>("SELECT count(*) FROM daybook_days WHERE state = ?", state)
                .value_or(0));
  });
}

void exposeAlarms(Exposition& out, Database& db) {
  out.begin("alarm", "gauge", "1 for each alarm that has not cleared.");
  std::int64_t unacknowledged = 0;
  for (Rows row = db.query("SELECT kind, subject, acknowledged_at IS NULL FROM daybook_alarms "
                           "WHERE cleared_at IS NULL");
       row.next();) {
    out.add({{"kind", row.get<std::string>(0)}, {"subject", row.get<std::string>(1)}}, 1);
    unacknowledged += row.get<std::int64_t>(2);
  }
  out.begin("alarms_unacknowledged", "gauge", "How many of them nobody has acknowledged.");
  out.add({}, unacknowledged);
}

void exposeLatencies(Exposition& out, const RequestMeter& meter, const Operations& operations) {
  out.begin("request_duration_seconds", "histogram",
            "From a request's first byte to its answer, which follows the commit.");
  for (std::size_t index = 0; index < meter.histograms().size(); ++index) {
    const RequestMeter::Histogram& histogram = meter.histograms()[index];
    if (histogram.sum_us == 0) {
      continue;
    }
    const protocol::Route& route = operations.entries()[index].route;
    const std::string name =
        fmt::format("{} {}", route.method == protocol::Method::get ? "GET" : "POST", route.path);
    std::int64_t so_far = 0;
    for (std::size_t at = 0; at < histogram.counts.size(); ++at) {
      const std::string bound =
          at < RequestMeter::bounds_us.size()
              ? fmt::format("{}",
                            inSeconds(std::chrono::microseconds(RequestMeter::bounds_us.at(at))))
              : "+Inf";
      so_far += histogram.counts.at(at);
      out.add({{"operation", name}, {"le", bound}}, so_far, "_bucket");
    }
    out.add({{"operation", name}}, inSeconds(std::chrono::microseconds(histogram.sum_us.load())),
            "_sum");
    out.add({{"operation", name}}, so_far, "_count");
  }
}

void exposeConnections(Exposition& out, const Reception& reception) {
  out.begin("requests_total", "counter", "Requests answered, by HTTP status.");
  for (std::size_t at = 0; at < RequestMeter::statuses.size(); ++at) {
    out.add({{"status", std::to_string(RequestMeter::statuses.at(at))}},
            reception.meter.answers().at(at).load());
  }
  const Roster& roster = *reception.roster;
  out.begin("connections", "gauge", "Open connections, by what is known of the caller.");
  out.add({{"caller", "stranger"}}, roster.connections(Roster::Standing::stranger));
  out.add({{"caller", "known"}}, roster.connections(Roster::Standing::known));
  out.add({{"caller", "owner"}}, roster.connections(Roster::Standing::owner));
  out.begin("connections_cut_off_total", "counter", "Those that were slow, idle or one too many.");
  out.add({}, roster.cutOffCount());
  out.begin("request_memory_bytes", "gauge", "Large bodies and answers that are in hand.");
  out.add({}, roster.heldBytes());
}

}  // namespace

void serveMetrics(Operations& operations, const Server& server,
                  std::function<protocol::Status()> status) {
  const auto expose = [&, status_now = std::move(status)](const Reading& reading) {
    const protocol::Status now = status_now();
    Exposition out;
    exposeSite(out, now);
    exposeQueues(out, now);
    exposeDays(out, reading.db);
    exposeAlarms(out, reading.db);
    exposeLatencies(out, server.reception().meter, operations);
    exposeConnections(out, server.reception());
    return out.text();
  };
  operations.serve<protocol::GetMetrics>(
      [&operations, expose](const auto& /*request*/, const auto& reply) {
        operations.inSnapshot(expose, reply.shared());
      });
}

}  // namespace daybook
