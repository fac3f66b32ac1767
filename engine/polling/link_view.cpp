#include "engine/polling/link_view.h"

#include "engine/polling/branch_totals.h"

namespace daybook::polling {
namespace {

const std::vector<LinkDefinition>& linksOf(const Definitions& definitions) {
  return definitions.part<PollingDefinition>().links;
}

bool hasPeerLostHistory(const LinkState& state) {
  return state.peer_lost_history != 0 && state.peer_lost_history != state.peer_recovered;
}

}  // namespace

std::vector<protocol::LinkStatus> LinkView::statuses(const Reading& reading,
                                                     const std::optional<std::string>& name) const {
  const LinkDefinition* wanted = name ? &linkNamed(reading.definitions, *name) : nullptr;
  std::vector<protocol::LinkStatus> all;
  for (const LinkDefinition& link : linksOf(reading.definitions)) {
    if (wanted != nullptr && wanted != &link) {
      continue;
    }
    const LinkState state = readLinkState(reading.db, link.name);
    all.push_back({link.name, link.is_parent,
                   std::string(link.carrier ? nameOf(*link.carrier) : "dials in"), state.counts,
                   state.heard_at,
                   oldestUnacknowledged(reading.db, reading.definitions, link, state), state.peer,
                   links_.fault(link.name), state.lost_history != 0, hasPeerLostHistory(state),
                   !state.comparing.empty(),
                   *reading.db.value<std::int64_t>(
                       "SELECT count(*) FROM daybook_differences WHERE link = ?", link.name)});
    all.back().counts.received += state.counts.waiting;
  }
  return all;
}

std::vector<Finding> LinkView::stopsClose(Database& db, const Definitions& definitions,
                                          Date day) const {
  std::vector<Finding> findings;
  for (const LinkDefinition& link : linksOf(definitions)) {
    const protocol::BranchDay branch = link.mustReportOn(day)
                                           ? branchDayOf(db, definitions, link, day)
                                           : protocol::BranchDay{.agrees = true};
    if (!branch.agrees && !branch.reported) {
      findings.push_back({"branch", link.name,
                          fmt::format("{} has not reported the end of {}", link.name, day.text())});
    } else if (!branch.agrees) {
      findings.push_back(
          {"branch", link.name,
           fmt::format("{} reported {} for {}, but {} for {} came", link.name,
                       counted(branch.reported_count, "transaction"), branch.reported_amount.text,
                       grouped(branch.received_count), branch.received_amount.text)});
    }
  }
  const auto stuck = db.value<std::int64_t>(
      "SELECT count(*) FROM daybook_items WHERE queue = ? AND state = 'stuck' AND kind = ? AND "
      "date = ?",
      polling_queue, ReceivedTransactions::kind, day);
  if (stuck > 0) {
    findings.push_back(
        {"stuck", std::string(polling_queue),
         fmt::format("{} from other sites could not be accepted", counted(*stuck, "transaction"))});
  }
  return findings;
}

std::vector<Finding> LinkView::alarms(Database& db, const Definitions& definitions,
                                      Instant now) const {
  const Duration allowed = definitions.part<PollingDefinition>().silence;
  std::vector<Finding> findings;
  for (const LinkDefinition& link : linksOf(definitions)) {
    const std::optional<LinkState> state = findLinkState(db, link.name);
    if (!state) {
      continue;
    }
    if (now - state->heard_at.value_or(state->defined_at) > std::max(allowed, 2 * link.every)) {
      const std::optional<std::string> fault = links_.fault(link.name);
      findings.push_back({"link_silent", link.name,
                          fmt::format("{} has been silent for more than {}{}", link.name,
                                      describeDuration(std::max(allowed, 2 * link.every)),
                                      fault ? ": " + *fault : "")});
    }
    if (state->lost_history != 0) {
      findings.push_back(
          {"link_history", link.name,
           fmt::format("{} has entries from this site that are not here, so this is a restored "
                       "or a second copy; recover the link",
                       link.name)});
    } else if (hasPeerLostHistory(*state)) {
      findings.push_back(
          {"link_history", link.name,
           fmt::format("{} was restored from a backup, or runs twice, and has not recovered",
                       link.name)});
    }
  }
  return findings;
}

std::vector<protocol::TimelineStep> waysOnward(const Reading& reading, const LogRow& row) {
  std::vector<protocol::TimelineStep> steps;
  for (const LinkDefinition& link : linksOf(reading.definitions)) {
    if (!concerns(reading.definitions, link, row) || !link.send.passesType(row.entry.type)) {
      continue;
    }
    const LinkState state = readLinkState(reading.db, link.name);
    const std::int64_t position = number(row.position);
    if (position > state.start) {
      const char* unconfirmed = position <= state.stream.sent.position
                                    ? "Sent to {}, which has not yet acknowledged it"
                                    : "Waiting to be sent to {}";
      steps.push_back(
          {row.logged_at, fmt::format(fmt::runtime(position <= state.stream.acknowledged.position
                                                       ? "Sent to {}, which acknowledged it"
                                                       : unconfirmed),
                                      link.name)});
    }
  }
  return steps;
}

std::optional<LogPosition> firstPositionNeeded(Database& db, const Definitions& definitions) {
  std::optional<LogPosition> first;
  for (const LinkDefinition& link : linksOf(definitions)) {
    const LinkState state = readLinkState(db, link.name);
    const LogPosition own{std::max(state.stream.acknowledged.position, state.start)};
    first = std::min(own, first.value_or(own));
  }
  return first;
}

}  // namespace daybook::polling
