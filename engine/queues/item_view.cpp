#include "engine/queues/item_view.h"

namespace daybook {
namespace {

std::string sentence(const std::string& text) {
  return text.ends_with('.') || text.ends_with('!') || text.ends_with('?') ? text : text + '.';
}

std::string whyStuck(const Item& item) {
  switch (item.stuck_class.value_or(StuckClass::refused)) {
    case StuckClass::exhausted:
      return fmt::format("It failed {}: {}", counted(item.attempts, "time"), item.message);
    case StuckClass::outcome_unknown:
      return "Nobody knows whether its call took effect: " + item.message;
    case StuckClass::conflict:
      return "It conflicts with a change made here: " + item.message;
    case StuckClass::refused:
      break;
  }
  return (item.result ? "Its call succeeded, but the script after it failed: "
                      : "It was refused: ") +
         item.message;
}

std::optional<std::string> whyBehind(Database& db, const Item& item) {
  const std::optional<Item> head = headOfLane(db, item.queue, item.lane.value_or(""));
  if (!head || (head->state != ItemState::stuck && head->state != ItemState::backing_off)) {
    return std::nullopt;
  }
  return fmt::format("It waits behind {}, which is {}: {}", head->title(),
                     head->state == ItemState::stuck ? "stuck" : "to be tried again",
                     head->message);
}

}  // namespace

std::optional<std::string> ItemView::whyMonitorRests(const std::string& queue) const {
  const auto lock = store_.writer.viewLock();
  if (store_.writer.fault()) {
    return "Work is paused, because the store cannot be written: " + *store_.writer.fault();
  }
  const Board::Entry& entry = board_.entry(queue);
  const protocol::QueueStatus& status = entry.status;
  if (entry.obstructed) {
    return "It waits because " + status.why;
  }
  const std::string start = fmt::format("It waits because the monitor {} ", queue);
  switch (entry.switch_state) {
    case Switch::not_started:
      return start + "has not been initiated";
    case Switch::cancelled:
      return start + "was cancelled by " + status.by +
             (status.why.empty() ? "" : ": " + status.why);
    case Switch::shut_down:
      return start + "was shut down by " + status.by;
    case Switch::failed:
      return start + (entry.will_restart ? "failed, and is about to restart: " : "failed: ") +
             status.why;
    case Switch::on:
      break;
  }
  return board_.enabled()
             ? std::nullopt
             : std::optional(start + "runs only in a console, under serve, or for drain");
}

std::string ItemView::why(const Reading& reading, const Item& item) const {
  const Duration left = std::max(Duration(), item.due_at.value_or(reading.now) - reading.now);
  switch (item.state) {
    case ItemState::stuck:
      return sentence(whyStuck(item));
    case ItemState::running:
      return fmt::format("Its program has been running for {}.",
                         describeDuration(std::max(Duration(), reading.now - item.changed_at)));
    case ItemState::held:
      return "It is held until someone releases it.";
    case ItemState::scheduled:
      return fmt::format("It is due in {}.", describeDuration(left));
    case ItemState::behind:
      if (const auto blocked = whyBehind(reading.db, item)) {
        return sentence(*blocked);
      }
      break;
    case ItemState::ready:
    case ItemState::backing_off:
      break;
  }
  if (const auto resting = whyMonitorRests(item.queue)) {
    return sentence(*resting);
  }
  if (item.state == ItemState::backing_off) {
    return sentence(fmt::format("It will be tried again in {}, after failing {}: {}",
                                describeDuration(left), counted(item.attempts, "time"),
                                item.message));
  }
  return fmt::format("It waits for its turn in {}.", item.queue);
}

protocol::ItemInfo ItemView::info(const Reading& reading, const Item& item) const {
  const bool stuck = item.state == ItemState::stuck;
  return {.id = item.id,
          .kind = item.kind,
          .queue = item.queue,
          .type = item.type,
          .key = item.key,
          .origin = item.origin,
          .date = item.date,
          .amount = amountOf(item.amount.minor, reading.definitions),
          .state = item.workState(),
          .accepted_at = item.accepted_at,
          .attempts = item.attempts,
          .why = why(reading, item),
          .class_ = item.stuck_class,
          .cause = item.cause,
          .message = stuck ? std::optional(item.message) : std::nullopt,
          .stuck_at = stuck ? std::optional(item.changed_at) : std::nullopt};
}

}  // namespace daybook
