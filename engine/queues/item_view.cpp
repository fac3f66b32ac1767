#include "engine/queues/item_view.h"

namespace daybook {
namespace {

std::string sentence(const std::string& text) {
  return text.ends_with('.') || text.ends_with('!') || text.ends_with('?') ? text : text + '.';
}

Explanation explained(std::string_view opening, const std::string& reason) {
  std::string brief = sentence(reason);
  const std::string whole = std::string(opening) + brief;
  if (brief.front() >= 'a' && brief.front() <= 'z') {
    brief.front() = static_cast<char>(brief.front() - 'a' + 'A');
  }
  return {whole, brief};
}

Explanation explained(const std::string& reason) {
  return explained("", reason);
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

std::optional<Explanation> whyBehind(Database& db, const Item& item) {
  const std::optional<Item> head = headOfLane(db, item.queue, item.lane.value_or(""));
  if (!head || (head->state != ItemState::stuck && head->state != ItemState::backing_off)) {
    return std::nullopt;
  }
  return explained(
      "It waits ",
      fmt::format("behind {}, which is {}: {}", head->title(),
                  head->state == ItemState::stuck ? "stuck" : "to be tried again", head->message));
}

}  // namespace

std::optional<Explanation> ItemView::whyMonitorRests(const std::string& queue) const {
  const auto lock = store_.writer.viewLock();
  if (store_.writer.fault()) {
    return explained("Work is paused, because the store cannot be written: " +
                     *store_.writer.fault());
  }
  const Board::Entry& entry = board_.entry(queue);
  const protocol::QueueStatus& status = entry.status;
  if (entry.obstructed) {
    return explained("It waits because ", status.why);
  }
  const auto monitor = [&](std::string_view verb, const std::string& rest) {
    return Explanation{
        sentence(fmt::format("It waits because the monitor {} {}{}", queue, verb, rest)),
        sentence("Monitor " + rest)};
  };
  switch (entry.switch_state) {
    case Switch::not_started:
      return monitor("", "has not been initiated");
    case Switch::cancelled:
      return monitor("was ",
                     "cancelled by " + status.by + (status.why.empty() ? "" : ": " + status.why));
    case Switch::shut_down:
      return monitor("was ", "shut down by " + status.by);
    case Switch::failed:
      return monitor(
          "", (entry.will_restart ? "failed, and is about to restart: " : "failed: ") + status.why);
    case Switch::on:
      break;
  }
  if (board_.enabled()) {
    return std::nullopt;
  }
  return monitor("", "runs only in a console, under serve, or for drain");
}

Explanation ItemView::why(const Reading& reading, const Item& item) const {
  const Duration left = std::max(Duration(), item.due_at.value_or(reading.now) - reading.now);
  switch (item.state) {
    case ItemState::stuck:
      return {sentence(whyStuck(item)), item.message};
    case ItemState::running:
      return explained("Its program has been running for " +
                       describeDuration(std::max(Duration(), reading.now - item.changed_at)));
    case ItemState::held:
      return explained("It is held until someone releases it");
    case ItemState::scheduled:
      return explained("It is due in " + describeDuration(left));
    case ItemState::behind:
      if (const auto blocked = whyBehind(reading.db, item)) {
        return *blocked;
      }
      break;
    case ItemState::ready:
    case ItemState::backing_off:
      break;
  }
  if (const auto resting = whyMonitorRests(item.queue)) {
    return *resting;
  }
  if (item.state == ItemState::backing_off) {
    return explained(fmt::format("It will be tried again in {}, after failing {}: {}",
                                 describeDuration(left), counted(item.attempts, "time"),
                                 item.message));
  }
  return {fmt::format("It waits for its turn in {}.", item.queue), "Waiting for its turn."};
}

protocol::ItemInfo ItemView::info(const Reading& reading, const Item& item) const {
  const bool stuck = item.state == ItemState::stuck;
  Explanation reason = why(reading, item);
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
          .why = std::move(reason.sentence),
          .brief = std::move(reason.brief),
          .class_ = item.stuck_class,
          .cause = item.cause,
          .message = stuck ? std::optional(item.message) : std::nullopt,
          .stuck_at = stuck ? std::optional(item.changed_at) : std::nullopt};
}

}  // namespace daybook
