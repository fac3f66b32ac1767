#include "engine/polling/polling.h"

#include "engine/books/journal.h"
#include "engine/days/close_table.h"
#include "engine/polling/branch_totals.h"
#include "engine/queues/steps.h"

namespace daybook::polling {
namespace {

constexpr Duration longest_settling = std::chrono::seconds(30);

Item conflictingItem(Database& db, ItemId id) {
  std::optional<Item> item = findItem(db, id);
  if (!item || (item->kind != ReceivedChanges::kind && item->kind != ReceivedTransactions::kind)) {
    fail(ErrorCode::not_found, "item {} is not something stuck that came from another site",
         number(id));
  }
  return std::move(*item);
}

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
      dialer_(store.loop, store.folder, store.clock) {
  catalog.addReader(readPolling);
  books.conditions.push_back(&view_);
  catalog.onApply([this](Commit& commit, const Definitions& /*previous*/, auto& /*changes*/) {
    commit.whenDurable([this] { carry(catalog_.current()); });
  });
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
}

void Polling::start(Commit& commit) {
  commit.whenDurable([this] {
    resident_ = true;
    carry(catalog_.current());
  });
}

// An exchange that is under way finishes as it began.
void Polling::carry(const std::shared_ptr<const Definitions>& definitions) {
  const std::lock_guard lock(mutex_);
  if (carried_ && carried_->version >= definitions->version) {
    return;
  }
  carried_ = definitions;
  for (const auto& [name, carrier] : std::exchange(carriers_, {})) {
    carrier->stop();
  }
  const std::vector<LinkDefinition>& links = definitions->part<PollingDefinition>().links;
  std::vector<ProgramDefinition> dialled;
  for (const LinkDefinition& link : links) {
    if (link.carrier == "url") {
      dialled.push_back(programToDial(link, definitions->site.id));
    }
  }
  dialer_.define(dialled);
  for (const LinkDefinition& link : links) {
    if (link.carrier == "url") {
      carriers_[link.name] = dialingCarrier(store_, links_, link, dialer_.find(link.name));
    } else if (link.carrier == "broker") {
      carriers_[link.name] = broker_carrier_(links_, link, definitions->site.id);
    } else if (link.carrier == "folder") {
      carriers_[link.name] = folderCarrier(store_, links_, link, definitions->site.id);
    }
  }
  for (const auto& [name, carrier] : carriers_) {
    if (resident_) {
      carrier->start();
    }
  }
}

std::vector<std::shared_ptr<Carrier>> Polling::carriersFor(const std::optional<std::string>& link) {
  const std::shared_ptr<const Definitions> definitions = catalog_.published();
  if (link) {
    linkNamed(*definitions, *link);
  }
  carry(definitions);
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<Carrier>> chosen;
  for (const auto& [name, carrier] : carriers_) {
    if (link.value_or(name) == name) {
      chosen.push_back(carrier);
    }
  }
  return chosen;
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
    const std::vector<std::shared_ptr<Carrier>> carriers = carriersFor(request.name);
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
  // Which columns are shared is known only to the writer.
  operations_.write<protocol::ShowConflict>(
      [this](const protocol::ShowConflict& request, Commit& commit) {
        const Item item = conflictingItem(commit.db(), request.id);
        return item.kind == ReceivedChanges::kind ? changes_.describe(commit.db(), item)
                                                  : transactions_.describe(commit.db(), item);
      });
  operations_.write<protocol::ResolveConflict>(
      [this](const auto& request, Commit& commit) { return resolve(commit, request); });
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

protocol::Mended Polling::resolve(Commit& commit, const protocol::ResolveConflict& request) {
  if (!request.take) {
    fail(ErrorCode::invalid, "take: must be one of {}", allNames<protocol::Side>());
  }
  Item item = conflictingItem(commit.db(), request.id);
  if (item.stuck_class != StuckClass::conflict) {
    fail(ErrorCode::refused, "{} is not a conflict; retry or discard it", item.title());
  }
  const std::string detail = fmt::format("took {}{}{}", nameOf(*request.take),
                                         request.reason.empty() ? "" : ": ", request.reason);
  addStep(commit, item.id, fmt::format("Resolved by {}, who {}", commit.actor(), detail));
  journal(commit, "resolved", item.title(), detail);
  item.result = nameOf(*request.take);
  queueing_.queues.retry(commit, item);
  queueing_.queues.work(commit, item);
  return {.changed = 1};
}

}  // namespace daybook::polling
