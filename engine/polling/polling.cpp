#include "engine/polling/polling.h"

#include "engine/books/journal.h"
#include "engine/days/close_table.h"
#include "engine/polling/branch_totals.h"
#include "engine/polling/conflicts.h"

namespace daybook::polling {
namespace {

constexpr Duration longest_settling = std::chrono::seconds(30);

}  // namespace

// One `poll`: it is answered when every carrier has had its turn and what came has been worked.
struct Polling::Round {
  std::optional<std::string> link;
  std::shared_ptr<Exchange> exchange;
  std::atomic<std::size_t> carriers = 0;
};

Polling::Polling(Store& store, Catalog& catalog, Operations& operations, Books& books,
                 Sandbox& sandbox, Queueing& queueing, Posting& posting, Maintenance& maintenance,
                 Closing& closing, Inbox::OnEvent on_event)
    : store_(store),
      catalog_(catalog),
      operations_(operations),
      queueing_(queueing),
      masters_(catalog, sandbox),
      outbox_(catalog, books, masters_),
      changes_(catalog, books, maintenance, queueing.monitors, queueing.queues, masters_, outbox_),
      transactions_(catalog, books, queueing.queues, posting),
      comparison_(store, catalog, masters_, outbox_),
      inbox_(catalog, books, queueing.monitors, transactions_, changes_, outbox_, comparison_,
             std::move(on_event)),
      links_(store, catalog, books, queueing.monitors, outbox_, inbox_),
      carriers_(store, catalog, links_) {
  catalog.addReader(readPolling);
  queueing.watches.alsoAwait([this] { return links_.mayHaveWork(); });
  books.conditions.push_back(&view_);
  closing.onEnded([this](Commit& commit, const Close& close) {
    for (const LinkDefinition& link : catalog_.current()->part<PollingDefinition>().links) {
      if (link.is_parent && close.state == DayState::complete) {
        outbox_.post(commit, link.name, EntryKind::day_report,
                     dayReportOf(commit.db(), *catalog_.current(), link, close.date));
      }
    }
  });
  serveExchanges();
  serveUpkeep();
  serveConflicts(operations, queueing.queues, changes_, transactions_);
}

void Polling::settle(const std::shared_ptr<Round>& round) {
  const auto on_error = refuseOnError(Reply<protocol::Done>(round->exchange));
  const auto go_on = [this, round](Commit& commit) {
    if (links_.resume(commit) || comparison_.busy()) {
      commit.afterwards([this, round] { settle(round); });
      return;
    }
    commit.afterwards([this, round] {
      operations_.inSnapshot(
          [this, round](const Reading& reading) {
            return protocol::toJson(view_.statuses(reading, round->link));
          },
          round->exchange);
    });
  };
  const auto await_idle = [this, go_on, on_error](Commit& commit) {
    queueing_.watches.whenIdle(commit, longest_settling, [this, go_on, on_error] {
      store_.writer.submit({.run = go_on, .done = on_error, .mode = Command::Mode::alone});
    });
  };
  store_.writer.submit({.run = await_idle, .done = on_error});
}

void Polling::serveExchanges() {
  operations_.serve<protocol::ExchangePackets>([this](protocol::ExchangePackets&& request,
                                                      const auto& reply) {
    // A stranger learns nothing of which links there are.
    if (findNamed(catalog_.published()->part<PollingDefinition>().links, request.name) == nullptr) {
      throw unopenedPacket();
    }
    links_.exchange({.link = request.name,
                     .incoming = std::move(request.body),
                     .as_asked = true,
                     .opened = [caller = reply.shared()] { caller->vouch(); }},
                    [this, reply, link = request.name](const std::optional<Error>& error,
                                                       const TurnResult& result) {
                      links_.setFault(link, error ? std::optional(error->what()) : std::nullopt);
                      const bool is_open = error && (error->code() == ErrorCode::refused ||
                                                     error->code() == ErrorCode::unavailable);
                      if (error) {
                        reply.refuse(is_open ? *error : unopenedPacket());
                        return;
                      }
                      reply.shared()->answer(result.outgoing.value());
                    });
  });
  operations_.serve<protocol::Poll>([this](const protocol::Poll& request, const auto& reply) {
    const std::vector<std::shared_ptr<Carrier>> carriers = carriers_.of(request.name);
    const auto round = std::make_shared<Round>(request.name, reply.shared(), carriers.size() + 1);
    const Task one_done = [this, round] {
      if (--round->carriers == 0) {
        settle(round);
      }
    };
    for (const std::shared_ptr<Carrier>& carrier : carriers) {
      carrier->poll(one_done);
    }
    one_done();
  });
  operations_.read<protocol::ListLinks>([this](const auto& request, const Reading& reading) {
    return view_.statuses(reading, request.name);
  });
}

void Polling::serveUpkeep() {
  operations_.serve<protocol::LoadLink>(
      [this](const auto& request, const auto& reply) { comparison_.load(request, reply); });
  operations_.write<protocol::CompareLink>(
      [this](const protocol::CompareLink& request, Commit& commit) {
        const LinkDefinition& link = linkNamed(*catalog_.current(), request.name);
        LinkState state = readLinkState(commit.db(), link.name);
        comparison_.askForMasters(commit, link, state);
        writeLinkState(commit.db(), link.name, state);
        return protocol::Done();
      });
  operations_.read<protocol::ListDifferences>(listDifferences);
  operations_.write<protocol::RecoverLink>(
      [this](const protocol::RecoverLink& request, Commit& commit) {
        recover(commit, linkNamed(*catalog_.current(), request.name));
        return protocol::Done();
      });
  operations_.read<protocol::ListBranchDays>([](const auto& request, const Reading& reading) {
    std::vector<protocol::BranchDay> days;
    for (const LinkDefinition& link : reading.definitions.part<PollingDefinition>().links) {
      if (!link.is_parent) {
        days.push_back(branchDayOf(reading.db, reading.definitions, link, request.date));
      }
    }
    return days;
  });
}

// A branch sends again by itself what its parent has lost, so there it only ends the alarm.
void Polling::recover(Commit& commit, const LinkDefinition& link) {
  LinkState state = readLinkState(commit.db(), link.name);
  if (link.is_parent) {
    outbox_.post(commit, link.name, EntryKind::recover,
                 protocol::toJson(state.lost_since.value_or(nextDayToEnd(commit.db()))));
  } else {
    state.lost_history = 0;
    state.peer_recovered = state.peer_lost_history;
    writeLinkState(commit.db(), link.name, state);
  }
  journal(commit, "asked to recover", "link " + link.name);
}

}  // namespace daybook::polling
