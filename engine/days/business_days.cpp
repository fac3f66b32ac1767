#include "engine/days/business_days.h"

#include "engine/days/close_table.h"
#include "engine/days/day_view.h"
#include "engine/days/seal.h"

namespace daybook {
namespace {

using DayReply = Reply<protocol::DayInfo>;

constexpr Duration longest_day_wait = std::chrono::seconds(30);

// Answers with a day as it stands by then.
struct DayAnswers {
  void send(const DayReply& reply, Date date,
            const std::vector<protocol::CheckFailure>& failures = {}) const {
    operations.inSnapshot(
        [&all = books, date, failures](const Reading& reading) {
          protocol::DayInfo day = describeDay(reading, all, date);
          day.failures = failures.empty() ? day.failures : failures;
          return protocol::toJson(day);
        },
        reply.shared());
  }

  // change(request, commit) gives the date that it acted on.
  template <class Operation, class Change>
  void afterChange(Change change) const {
    operations.serve<Operation>(
        [self = *this, change](const Operation& request, const DayReply& reply) {
          self.store.writer.submit({.run =
                                        [self, change, request, reply](Commit& commit) {
                                          const Date date = change(request, commit);
                                          commit.afterwards(
                                              [self, reply, date] { self.send(reply, date); });
                                        },
                                    .done = refuseOnError(reply),
                                    .actor = reply.caller().name,
                                    .mode = Command::Mode::alone});
        });
  }

  Store& store;
  Operations& operations;
  const Books& books;
};

void serveViews(Operations& operations, const Books& books) {
  operations.read<protocol::ShowDay>([&](const protocol::ShowDay& request, const Reading& reading) {
    const Date usual = request.next_to_end ? nextDayToEnd(reading.db) : currentDate(reading.db);
    return describeDay(reading, books, request.date.value_or(usual));
  });
  operations.read<protocol::ListDays>(listDays);
  operations.read<protocol::ReportDay>([&](const auto& request, const Reading& reading) {
    return reportDay(reading, books, request.date);
  });
}

}  // namespace

BusinessDays::BusinessDays(Store& store, Catalog& catalog, Operations& operations, Books& books,
                           Sandbox& sandbox, OutsidePrograms& programs, const Monitors& monitors,
                           Verifier& verifier)
    : calls(catalog, books, sandbox, programs),
      closing(store, catalog, books, monitors, calls),
      check(store, catalog, books, calls, closing),
      timetable(store, catalog, books, check) {
  catalog.addReader(readDay);
  verifier.addCheck(checkSeals);
  serveViews(operations, books);

  const DayAnswers answers{store, operations, books};
  operations.serve<protocol::CheckDay>(
      [this](const protocol::CheckDay& request, const auto& reply) {
        check.check(request.date, [reply](const std::optional<Error>& error, const auto& result) {
          error ? reply.refuse(*error) : reply(result);
        });
      });
  operations.serve<protocol::EndDay>([this, answers](const auto& request, const DayReply& reply) {
    check.end(request, reply.caller().name,
              [answers, reply](const std::optional<Error>& error, const auto& result) {
                error ? reply.refuse(*error) : answers.send(reply, result.date, result.failures);
              });
  });
  operations.serve<protocol::AwaitDay>(
      [this, answers](const protocol::AwaitDay& request, const DayReply& reply) {
        const auto wait = [this, answers, request, reply](Commit& commit) {
          closing.whenLeaves(commit, request.date, request.state, longest_day_wait,
                             [answers, reply, date = request.date] { answers.send(reply, date); });
        };
        answers.store.writer.submit({.run = wait, .done = refuseOnError(reply)});
      });
  operations.write<protocol::ReplyToDay>(
      [this](const auto& request, Commit& commit) { return closing.reply(commit, request); },
      Command::Mode::alone);
  answers.afterChange<protocol::DecideTarget>(
      [this](const auto& request, Commit& commit) { return closing.decide(commit, request); });
  answers.afterChange<protocol::StopWaiting>([this](const auto& request, Commit& commit) {
    return closing.stopWaiting(commit, request.reason);
  });
}

}  // namespace daybook
