#include "engine/days/day_check.h"

#include "engine/books/journal.h"
#include "engine/days/built_in_checks.h"
#include "engine/days/close_table.h"

namespace daybook {

// One command after another: read the day, ask each target in turn, and conclude.
class DayCheck::Run : public std::enable_shared_from_this<Run> {
 public:
  Run(DayCheck& parts, protocol::EndDay request, std::optional<std::string> ender, Done done)
      : parts_(parts),
        request_(std::move(request)),
        ender_(std::move(ender)),
        done_(std::move(done)) {}

  void start() { submit(&Run::readDay); }

 private:
  void submit(void (Run::*stage)(Commit&)) {
    const auto self = shared_from_this();
    parts_.store_.writer.submit({.run = [self, stage](Commit& commit) { ((*self).*stage)(commit); },
                                 .done =
                                     [self](const std::optional<Error>& error) {
                                       if (error) {
                                         self->done_(error, {});
                                       }
                                     },
                                 .actor = ender_.value_or(std::string(engine_actor)),
                                 .mode = Command::Mode::alone});
  }

  const Definitions& definitions() const { return *parts_.catalog_.current(); }

  void answer(Commit& commit, bool ok, const std::vector<protocol::CheckFailure>& failures) {
    commit.afterwards([self = shared_from_this(), ok, failures] {
      self->done_(std::nullopt, {ok, self->seen_.date, failures});
    });
  }

  void readDay(Commit& commit) {
    seen_ =
        readClose(commit.db(), definitions(), request_.date.value_or(nextDayToEnd(commit.db())));
    if (seen_.state == DayState::complete || (ender_ && seen_.isUnderWay())) {
      answer(commit, true, {});
      return;
    }
    if (ender_) {
      checkMayResume(seen_);
    }
    to_ask_.clear();
    for (const TargetDefinition& target : definitions().part<DayDefinition>().targets) {
      const Target* known = findNamed(seen_.targets, target.name);
      if (known == nullptr || (!known->isDone() && !known->result)) {
        to_ask_.push_back(target.name);
      }
    }
    commit.afterwards([self = shared_from_this()] { self->goOn(); });
  }

  void goOn() { submit(asked_ < to_ask_.size() ? &Run::askNext : &Run::conclude); }

  void askNext(Commit& commit) {
    const Close coming{
        .date = seen_.date, .run = seen_.run + 1, .forced = request_.force || seen_.forced};
    parts_.calls_.query(commit, coming, to_ask_[asked_],
                        [self = shared_from_this()](const TargetAnswer& answer) {
                          const std::string& name = self->to_ask_[self->asked_++];
                          const bool answered = answer.kind == TargetAnswer::Kind::answered;
                          if (!answered || answer.code != 0) {
                            self->refusals_.push_back(
                                {name, answered ? answer.code : -1, answer.message, true, name});
                          }
                          self->goOn();
                        });
  }

  // The built-in checks come last, so that they hold in the very commit that cuts off.
  void conclude(Commit& commit) {
    const Close close = readClose(commit.db(), definitions(), seen_.date);
    if (ender_ && close.run != seen_.run) {
      answer(commit, true, {});
      return;
    }
    auto failures = builtInFailures(commit.db(), definitions(), parts_.books_, close.date);
    if (ender_ && close.date > definitions().site.time_zone.dateAt(commit.now())) {
      failures.push_back({.name = "ahead",
                          .message = fmt::format("{} has not come yet, so ending it needs force",
                                                 close.date.text())});
    }
    failures.insert(failures.end(), refusals_.begin(), refusals_.end());
    const bool ok =
        failures.empty() || (request_.force && findNamed(failures, earlier_day_check) == nullptr);
    if (ender_ && ok) {
      parts_.closing_.begin(commit, close, request_.force, request_.reason);
      for (const protocol::CheckFailure& failure : failures) {
        journal(commit, "passed over a check of", fmt::format("day {}", close.date.text()),
                failure.name + ": " + failure.message);
      }
      failures.clear();
    }
    answer(commit, ok, failures);
  }

  DayCheck& parts_;
  protocol::EndDay request_;
  // Who ends the day; no one for a mere check.
  std::optional<std::string> ender_;
  Done done_;
  Close seen_;
  std::vector<std::string> to_ask_;
  std::size_t asked_ = 0;
  std::vector<protocol::CheckFailure> refusals_;
};

void DayCheck::check(std::optional<Date> date, Done done) {
  std::make_shared<Run>(*this, protocol::EndDay{date}, std::nullopt, std::move(done))->start();
}

void DayCheck::end(protocol::EndDay request, std::string actor, Done done) {
  if (!request.date) {
    fail(ErrorCode::invalid, "date: is required, so that asking twice cannot end two days");
  }
  if (request.force) {
    request.reason = requiredReason(request.reason, "forcing the day");
  }
  std::make_shared<Run>(*this, std::move(request), std::move(actor), std::move(done))->start();
}

}  // namespace daybook
