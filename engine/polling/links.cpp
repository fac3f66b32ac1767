#include "engine/polling/links.h"

#include <spdlog/spdlog.h>

#include "engine/books/journal.h"
#include "engine/days/close_table.h"
#include "engine/programs/secret_file.h"
#include "engine/values/limits.h"

namespace daybook::polling {
namespace {

using namespace std::chrono_literals;
using Give = Turn::Give;

constexpr Duration longest_listen = 25s;
constexpr Duration inbox_pause = 100ms;
constexpr std::size_t alarms_told = 10;
// A stretch of the log in which nothing passes is not worth a packet until it is this long.
constexpr std::int64_t longest_stretch = 20'000;

std::string readSecret(const std::filesystem::path& file) {
  constexpr std::size_t shortest_secret = 32;
  std::string secret = readSecretText(file, limits::mebibyte);
  if (secret.size() < shortest_secret) {
    fail(ErrorCode::invalid, "{} must hold from {} characters to 1 MiB", file.string(),
         shortest_secret);
  }
  return secret;
}

std::string moneyOf(const SiteDefinition& site) {
  return fmt::format("{} with {} decimals", site.currency, site.money_decimals);
}

}  // namespace

struct Links::Step {
  Turn turn;
  Done done;
  std::optional<Packet> incoming;
  bool brought_news = false;
  std::chrono::steady_clock::time_point deadline;
  // What its last commit came to.
  std::optional<Packet> outgoing;
  bool waits = false;
  std::int64_t looked_up_to = 0;
};

struct Links::Waiter {
  std::shared_ptr<Step> step;
  std::atomic<bool> woken = false;
  // It holds the waiter, until its time is up.
  EventLoop::Timer timer;
};

Links::Links(Store& store, Catalog& catalog, Books& books, Monitors& monitors, Outbox& outbox,
             Inbox& inbox)
    : store_(store),
      catalog_(catalog),
      books_(books),
      monitors_(monitors),
      outbox_(outbox),
      inbox_(inbox) {
  store.writer.join(*this);
  catalog.onApply([this](Commit& commit, const Definitions& /*previous*/, auto& /*changes*/) {
    adopt(commit);
  });
}

// A link that is removed keeps its state, and goes on from there if it is defined again.
void Links::adopt(Commit& commit) {
  for (const LinkDefinition& link : catalog_.current()->part<PollingDefinition>().links) {
    try {
      readSecret(store_.folder / link.secret_file);
    } catch (const Error& error) {
      throw error.at(link.place + ".secret_file");
    }
    if (!findLinkState(commit.db(), link.name)) {
      // A parent is owed all that the site has sold. A new branch gets a load, not the history.
      writeLinkState(commit.db(), link.name,
                     {.start = link.is_parent ? 0 : number(books_.log.nextPosition()) - 1,
                      .defined_at = commit.now()});
    }
  }
}

PacketSeal Links::sealOf(const std::string& link, bool outgoing) const {
  const std::shared_ptr<const Definitions> definitions = catalog_.published();
  const std::string& own = definitions->site.id;
  return {readSecret(store_.folder / linkNamed(*definitions, link).secret_file),
          outgoing ? own : link, outgoing ? link : own};
}

void Links::exchange(Turn turn, Done done) {
  const auto step = std::make_shared<Step>(std::move(turn), std::move(done));
  store_.background.post([this, step] {
    Turn& asked = step->turn;
    try {
      if (asked.incoming) {
        step->incoming =
            sealOf(asked.link, false).open(*std::exchange(asked.incoming, std::nullopt));
      }
    } catch (const std::exception&) {
      step->done(currentError(), {});
      return;
    }
    if (asked.opened) {
      std::exchange(asked.opened, {})();
    }
    if (asked.as_asked) {
      const std::optional<Duration> listens = step->incoming.value().head.listens_ms;
      asked.give = listens ? Give::news : Give::acknowledgement;
      asked.wait = std::min(listens.value_or(0ms), longest_listen);
    }
    step->deadline = std::chrono::steady_clock::now() + asked.wait.value_or(0ms);
    submit(step);
  });
}

void Links::submit(const std::shared_ptr<Step>& step) {
  const auto finish = [this, step] {
    TurnResult result{.brought_news = step->brought_news};
    try {
      if (step->outgoing) {
        const Envelope& envelope = step->outgoing->head.envelope;
        step->outgoing->head.listens_ms = step->turn.listen;
        result = {sealOf(step->turn.link, true).seal(*step->outgoing), envelope.number,
                  envelope.from != envelope.to, step->brought_news};
      }
    } catch (const std::exception&) {
      step->done(currentError(), {});
      return;
    }
    step->done(std::nullopt, result);
  };
  store_.writer.submit({.run =
                            [this, step, finish](Commit& commit) {
                              runStep(commit, step);
                              commit.whenDurable([this, step, finish] {
                                step->incoming.reset();
                                step->waits ? await(step) : store_.background.post(finish);
                              });
                            },
                        .done =
                            [this, step](const std::optional<Error>& error) {
                              if (error) {
                                store_.background.post([step, error] { step->done(error, {}); });
                              }
                            },
                        .actor = senderOf(step->turn.link)});
}

void Links::runStep(Commit& commit, const std::shared_ptr<Step>& step) {
  const LinkDefinition& link = linkNamed(*catalog_.current(), step->turn.link);
  LinkState state = readLinkState(commit.db(), link.name);
  Give wanted = step->turn.give;
  if (step->incoming) {
    step->brought_news = take(commit, link, state, *step->incoming);
    // One who listens has had all that was sent, unless that was lost.
    const bool may_be_lost =
        state.stream.sent != state.stream.acknowledged || state.stream.restart.id != 0;
    wanted = step->turn.as_asked && wanted == Give::news && may_be_lost ? Give::always : wanted;
  }
  if (step->turn.wait && wanted != Give::acknowledgement &&
      std::chrono::steady_clock::now() >= step->deadline) {
    wanted = Give::always;
  }
  step->outgoing = give(commit, link, state, wanted);
  step->looked_up_to = number(books_.log.nextPosition()) - 1;
  step->waits = !step->outgoing && step->turn.wait;
  writeLinkState(commit.db(), link.name, state);
}

bool Links::take(Commit& commit, const LinkDefinition& link, LinkState& state,
                 const Packet& packet) {
  const PacketHead& head = packet.head;
  if (const std::string own = moneyOf(catalog_.current()->site); head.money != own) {
    fail(ErrorCode::refused, "{} counts in {}, and {} in {}", link.name, printable(head.money),
         catalog_.current()->site.id, own);
  }
  const Point& acknowledged = head.envelope.received;
  const Stream::Effects effects = state.stream.take(
      head.envelope, pointAt(commit.db(), acknowledged.position) == acknowledged, randomId());
  if (effects.fresh) {
    state.heard_at = commit.now();
    state.peer = head.report;
    state.counts.acknowledged = state.stream.acknowledged == state.stream.sent
                                    ? state.counts.sent
                                    : std::min(head.taken, state.counts.sent);
    // A branch that runs twice must stay in view, though each copy may think that all is well.
    state.peer_lost_history =
        head.lost_history != 0 || link.is_parent ? head.lost_history : state.peer_lost_history;
    state.stream.owes_answer = state.stream.owes_answer || head.awaits_answer;
  }
  if (effects.lost_history) {
    if (std::exchange(state.lost_history, state.stream.restart.id) == 0) {
      state.lost_since = nextDayToEnd(commit.db());
      journal(commit, "showed that history was lost, over", "link " + link.name);
    }
    state.counted = std::min(state.counted, number(books_.log.nextPosition()) - 1);
  }
  if (effects.moved) {
    state.scanned = state.stream.sent.position;
  }
  if (effects.take_segment) {
    inbox_.take(commit, link, state, packet.entries);
    has_inbox_ = has_inbox_ || state.counts.waiting > 0;
  }
  if (effects.moved || state.stream.restart.id != 0) {
    commit.whenDurable([this, name = link.name] { wake(name); });
  }
  return head.envelope.from != head.envelope.to || (head.envelope.from && !effects.take_segment) ||
         head.envelope.restart.id != 0;
}

std::optional<Packet> Links::give(Commit& commit, const LinkDefinition& link, LinkState& state,
                                  Give wanted) {
  if (wanted == Give::nothing) {
    return std::nullopt;
  }
  Stream& stream = state.stream;
  Packet packet;
  std::optional<Point> to;
  const bool awaited = stream.sent != stream.acknowledged;
  if (wanted != Give::acknowledgement) {
    packet.entries = outbox_.scan(commit.db(), link, state);
    const bool advances =
        !packet.entries.empty() ||
        state.scanned - std::max(stream.sent.position, state.start) >= longest_stretch;
    const bool answers = wanted == Give::news_or_answer && stream.owes_answer;
    if (!advances && !answers && wanted != Give::always) {
      return std::nullopt;
    }
    to = advances ? pointAt(commit.db(), state.scanned).value() : stream.sent;
  }
  packet.head = {
      .envelope = stream.next(to, commit.now().time_since_epoch().count()),
      .money = moneyOf(catalog_.current()->site),
      .report = ownReport(commit, link.is_parent),
      .lost_history = state.lost_history,
      .taken = state.counts.received + state.counts.waiting,
      // Only a packet that is sent unprompted asks, or two sites would ask each other for ever.
      .awaits_answer = awaited && wanted == Give::always};
  return packet;
}

protocol::SiteReport Links::ownReport(Commit& commit, bool with_alarms) {
  protocol::SiteReport report{.date = nextDayToEnd(commit.db())};
  report.state = dayState(commit.db(), report.date).value();
  for (const Monitor& monitor : monitors_.all()) {
    report.stuck += monitor.count(ItemState::stuck);
  }
  if (const auto now = std::chrono::steady_clock::now(); with_alarms && now >= alarms_until_) {
    alarms_until_ = now + 1s;
    alarms_.clear();
    for (const Condition* condition : books_.conditions) {
      for (const Finding& finding :
           condition->alarms(commit.db(), *catalog_.current(), commit.now())) {
        alarms_.push_back(finding.message);
      }
    }
    alarms_.resize(std::min(alarms_.size(), alarms_told));
  }
  report.alarms = with_alarms ? alarms_ : report.alarms;
  return report;
}

void Links::await(const std::shared_ptr<Step>& step) {
  const auto waiter = std::make_shared<Waiter>(step);
  if (const auto older = std::exchange(waiters_[step->turn.link], waiter).lock();
      older && !older->woken) {
    older->step->turn.give = Give::acknowledgement;
  }
  waiter->timer =
      store_.loop.after(step->deadline - std::chrono::steady_clock::now(), [this, waiter] {
        if (!waiter->woken.exchange(true)) {
          submit(waiter->step);
        }
      });
  // A later command of the same commit may have logged something.
  const std::int64_t end = number(books_.log.nextPosition()) - 1;
  announced_ = waiters_.size() == 1 ? end : announced_;
  if (step->looked_up_to < end) {
    wake(step->turn.link);
  }
}

void Links::wake(const std::string& link) {
  const auto found = waiters_.find(link);
  if (found == waiters_.end()) {
    return;
  }
  const std::shared_ptr<Waiter> waiter = found->second.lock();
  waiters_.erase(found);
  if (waiter && !waiter->woken.exchange(true)) {
    waiter->timer.reset();
    submit(waiter->step);
  }
}

// A head office mostly logs its branches' sales, which must not wake a link for each of them.
void Links::wakeForNews(Database& db) {
  const std::int64_t after = std::exchange(announced_, number(books_.log.nextPosition()) - 1);
  const Definitions& definitions = *catalog_.current();
  const bool any_other =
      db.value<bool>("SELECT 1 FROM daybook_log WHERE position > ? AND entry <> 'posted'", after)
          .has_value();
  for (const LinkDefinition& link : definitions.part<PollingDefinition>().links) {
    if (any_other || !link.send.types.empty()) {
      wake(link.name);
    }
  }
}

bool Links::resume(Commit& commit) {
  std::vector<std::string> waiting;
  while (auto next =
             commit.db().value<std::string>("SELECT min(link) FROM daybook_inbox WHERE link > ?",
                                            waiting.empty() ? "" : waiting.back())) {
    waiting.push_back(std::move(*next));
  }
  bool progress = false;
  has_inbox_ = false;
  for (const LinkDefinition& link : catalog_.current()->part<PollingDefinition>().links) {
    if (monitors_.enabled() && std::ranges::binary_search(waiting, link.name)) {
      LinkState state = readLinkState(commit.db(), link.name);
      progress = inbox_.resume(commit, link, state) || progress;
      has_inbox_ = has_inbox_ || state.counts.waiting > 0;
      writeLinkState(commit.db(), link.name, state);
    }
  }
  has_inbox_ = has_inbox_ || (!waiting.empty() && !monitors_.enabled());
  return progress;
}

void Links::resumeLater(Duration pause) {
  resuming_ = true;
  const auto run = [this](Commit& commit) {
    const bool progress = resume(commit);
    commit.whenDurable([this, progress] {
      resuming_ = false;
      stalled_ = !progress;
      if (has_inbox_ && monitors_.enabled()) {
        resumeLater(progress ? 0ms : inbox_pause);
      }
    });
  };
  resume_ = store_.loop.after(
      pause, [this, run] { store_.writer.persist({.run = run, .mode = Command::Mode::alone}); });
}

void Links::reload(Database& db) {
  has_inbox_ = db.value<bool>("SELECT 1 FROM daybook_inbox").has_value();
}

void Links::flush(Commit& commit) {
  stalled_ = false;
  if (!waiters_.empty() && announced_ != number(books_.log.nextPosition()) - 1) {
    commit.whenDurable([this] { wakeForNews(store_.writer.db()); });
  }
  if (has_inbox_ && !resuming_ && monitors_.enabled()) {
    commit.whenDurable([this] { resumeLater(0ms); });
  }
}

void Links::setFault(const std::string& link, std::optional<std::string> fault) {
  const std::lock_guard lock(mutex_);
  if (!fault) {
    faults_.erase(link);
  } else if (std::exchange(faults_[link], *fault) != *fault) {
    spdlog::warn("the link to {} fails: {}", link, printable(*fault));
  }
}

std::optional<std::string> Links::fault(const std::string& link) const {
  const std::lock_guard lock(mutex_);
  const auto found = faults_.find(link);
  return found == faults_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace daybook::polling
