#include "engine/days/target_calls.h"

#include "engine/programs/call_limits.h"
#include "engine/values/utf8.h"

namespace daybook {
namespace {

struct DayMessage {
  std::string id;
  std::int64_t run = 0;
  std::string action;
  std::string site;
  Date date;
  bool force = false;
  bool response_required = true;
};
BOOST_DESCRIBE_STRUCT(DayMessage, (), (id, run, action, site, date, force, response_required))

struct AnswerBody {
  std::optional<std::int64_t> code;
  std::optional<std::string> message;
};
BOOST_DESCRIBE_STRUCT(AnswerBody, (), (code, message))

std::string_view wordFor(DayAction action) {
  return action == DayAction::query ? "QUERY" : "EXECUTE";
}

// A page that merely says 200, such as a proxy's, must not end a day.
TargetAnswer answerInBody(const CallResult& result) {
  AnswerBody body;
  try {
    body = protocol::fromJson<AnswerBody>(result.result);
  } catch (const Error&) {
    body = {};
  }
  if (!body.code) {
    return {.message = R"(Its answer is not {"code": …, "message": …})"};
  }
  return {TargetAnswer::Kind::answered, *body.code,
          printable(startOf(body.message.value_or(""), limits::message_bytes)), result.result};
}

TargetAnswer answerOf(ProgramKind kind, const std::vector<CallResult>& results) {
  if (results.empty()) {
    return {TargetAnswer::Kind::answered, 1, "It was stopped before it began"};
  }
  const CallResult& result = results.front();
  if (result.ending == Ending::unknown) {
    return {.message = result.message};
  }
  if (result.ending == Ending::deferred) {
    return {.kind = TargetAnswer::Kind::taken};
  }
  if (result.ending != Ending::succeeded) {
    return {TargetAnswer::Kind::answered, result.code != 0 ? result.code : 1, result.message};
  }
  if (kind != ProgramKind::http) {
    return {.kind = TargetAnswer::Kind::answered, .result = result.result};
  }
  return result.code == 202 ? TargetAnswer{TargetAnswer::Kind::taken, 0, "It answered 202"}
                            : answerInBody(result);
}

}  // namespace

TargetCalls::TargetCalls(Catalog& catalog, Books& books, Sandbox& sandbox,
                         OutsidePrograms& programs)
    : catalog_(catalog), books_(books), sandbox_(sandbox), programs_(programs) {
  catalog.onApply([this](Commit& /*commit*/, const Definitions& /*previous*/, auto& /*changes*/) {
    for (const TargetDefinition& target : catalog_.current()->part<DayDefinition>().targets) {
      scriptOf(target);
    }
  });
}

std::string TargetCalls::messageId(Date date, DayAction action, std::string_view target) const {
  return books_.log.outgoingId(
      catalog_.current()->site.id,
      fmt::format("{}-{}-{}", date.text(), lowerCase(wordFor(action)), target));
}

OutsideProgram::Stop TargetCalls::call(const Close& close, const Target& target, DayAction action,
                                       std::function<void(TargetAnswer)> done) {
  const Definitions& definitions = *catalog_.current();
  const TargetDefinition& defined =
      *findNamed(definitions.part<DayDefinition>().targets, target.name);
  const ProgramDefinition& program = *findNamed(definitions.programs, defined.program);
  const bool awaited = action == DayAction::query || close.mode == CloseMode::sync;
  const DayMessage message{
      target.message_id, close.run, std::string(wordFor(action)), definitions.site.id, close.date,
      close.forced,      awaited};
  // Only a definite failure is answered, so that is when the key changes. No query is the same as
  // an earlier one.
  const std::string turn = action == DayAction::query ? hexadecimal(randomBytes(8))
                                                      : std::to_string(target.answered_runs.size());
  Call call{.param1 = message.action,
            .param2 = std::string(close.date.text()),
            .input = protocol::toJson(message),
            .idempotency_key = fmt::format("{}-{}", message.id, turn),
            .wants_result = program.kind == ProgramKind::http || program.script,
            .timeout = awaited ? defined.reply_timeout : program.timeout};
  call.id = ItemId{close.run};
  call.awaiting = awaited ? Awaiting::prompt_reply : Awaiting::later_reply;
  // A reply through a broker finds its target by this, even in a later run.
  if (program.kind == ProgramKind::amqp && action == DayAction::execute) {
    call.idempotency_key = message.id;
  }
  return programs_.find(program.name)
      ->run({call},
            [kind = program.kind, answered = std::move(done)](
                const std::vector<CallResult>& results) { answered(answerOf(kind, results)); });
}

Script& TargetCalls::scriptOf(const TargetDefinition& target) {
  return sandbox_.script(&target, *findNamed(catalog_.current()->programs, target.program), [] {
    return Vocabulary{{"$action", "$date"}};
  });
}

std::optional<std::string> TargetCalls::runScript(Commit& commit, Date date,
                                                  std::string_view target, DayAction action,
                                                  std::string_view result) {
  const Definitions& definitions = *catalog_.current();
  const ProgramDefinition* program = programOfTarget(definitions, target);
  if (program == nullptr || !program->script) {
    return std::nullopt;
  }
  const TargetDefinition& defined = *findNamed(definitions.part<DayDefinition>().targets, target);
  const auto mode =
      action == DayAction::query ? Sandbox::Terms::Mode::trial : Sandbox::Terms::Mode::final;
  std::optional<std::string> failure = sandbox_.attempt(
      commit, {ItemId{}, std::min(scriptTimeout(*program), defined.reply_timeout), mode}, [&] {
        std::vector values{toValue(wordFor(action)), toValue(date)};
        Arena text;
        scriptOf(defined).appendResult(result, values, text);
        scriptOf(defined).run(values);
      });
  if (!failure && action == DayAction::execute) {
    sandbox_.record(commit, LogEntryKind::scripted,
                    {.type = "day target",
                     .key = target,
                     .origin = definitions.site.id,
                     .date = date,
                     .own_date = date,
                     .sender = commit.actor(),
                     .accepted_at = commit.now(),
                     .data = "{}"});
  }
  return failure;
}

void TargetCalls::query(Commit& commit, const Close& close, const std::string& target,
                        const std::function<void(TargetAnswer)>& done) {
  const ProgramDefinition* program = programOfTarget(*catalog_.current(), target);
  if (program != nullptr && program->kind != ProgramKind::sql) {
    const Target asked{target, messageId(close.date, DayAction::query, target)};
    commit.whenDurable([this, close, asked, done] { call(close, asked, DayAction::query, done); });
    return;
  }
  const auto failure = runScript(commit, close.date, target, DayAction::query, "");
  commit.afterwards([done, failure] {
    done({TargetAnswer::Kind::answered, failure ? 1 : 0, failure.value_or("")});
  });
}

}  // namespace daybook
