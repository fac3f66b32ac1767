#include "engine/programs/call_limits.h"
#include "engine/programs/call_results.h"
#include "engine/values/text.h"
#include "tests/programs/program_site.h"

namespace daybook::test {

// What an executable and a library do alike.
class CallsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void passesParametersAndInputUntouched_data() { addBothKinds(); }
  void passesParametersAndInputUntouched() {
    ProgramSite site(probeOfRow());
    const Call call{.id = ItemId{9007199254740993},
                    .param1 = "echo/$(touch x) 'é' *",
                    .param2 = "",
                    .input = "\"" + std::string(3 * limits::mebibyte, 'i') + "\"",
                    .wants_result = true};
    const auto results = site.run({call, call});
    QCOMPARE(results.size(), 2U);
    QCOMPARE(results[1].ending, Ending::succeeded);
    QVERIFY(results[1].result == call.input);
    QVERIFY(results[1].took.count() > 0);
    const ProbeCall seen = probeCalls(site.folder()).at(0);
    QCOMPARE(seen.param1, call.param1);
    QCOMPARE(seen.param2, "");
    QCOMPARE(seen.id, 9007199254740993);
  }

  void givesAResultOnlyIfWanted_data() { addBothKinds(); }
  void givesAResultOnlyIfWanted() {
    ProgramSite site(probeOfRow());
    const CallResult result = site.call({.param1 = "echo", .input = "{}"});
    QCOMPARE(result.result, "");
    QCOMPARE(result.output, "{}");
  }

  void tellsFailuresApart_data() { addBothKinds(); }
  void tellsFailuresApart() {
    ProgramSite site(probeOfRow());
    const CallResult refused = site.call(order("refuse:12"));
    QCOMPARE(refused.ending, Ending::refused);
    QCOMPARE(refused.code, 12);
    QCOMPARE(refused.message, "the probe refuses");
    QCOMPARE(site.call(order("later")).ending, Ending::passing);

    const CallResult crashed = site.call(order("crash"));
    QCOMPARE(crashed.ending, Ending::unknown);
    VERIFY_CONTAINS(crashed.message, "signal 11");
    QCOMPARE(crashed.output, "about to crash\n");
  }

  void neverTakesAFailureForSuccess_data() { addBothKinds(); }
  void neverTakesAFailureForSuccess() {
    ProgramSite site(probeOfRow());
    for (const char* action : {"refuse:0", "refuse:256", "refuse:-1"}) {
      const CallResult result = site.call(order(action));
      QCOMPARE(result.ending, Ending::refused);
      QCOMPARE(result.code, 1);
    }
  }

  void endsARunAtItsFirstFailure_data() { addBothKinds(); }
  void endsARunAtItsFirstFailure() {
    for (const char* failure : {"refuse", "later", "crash"}) {
      ProgramSite site(probeOfRow());
      const auto results = site.run(orders({"a", "b", failure, "c"}));
      QCOMPARE(results.size(), 3U);
      QCOMPARE(results[1].ending, Ending::succeeded);
      QVERIFY(results[2].ending != Ending::succeeded);
      QCOMPARE(probeCalls(site.folder()).size(), 3U);
    }
  }

  void answersAnEmptyRun() { QVERIFY(ProgramSite(running("PROBE")).run({}).empty()); }

  void keepsEachCallsOutputApart_data() { addBothKinds(); }
  void keepsEachCallsOutputApart() {
    ProgramSite site(probeOfRow());
    std::vector<Call> calls;
    calls.reserve(300);
    for (int at = 0; at < 300; ++at) {
      calls.push_back(order("print:<" + std::to_string(at) + ">"));
    }
    const auto results = site.run(calls);
    QCOMPARE(results.size(), calls.size());
    for (std::size_t at = 0; at < calls.size(); ++at) {
      VERIFY_CONTAINS(results[at].output, calls[at].param1.substr(6));
      QCOMPARE(std::ranges::count(results[at].output, '<'), 1);
    }
  }

  void storesOnlyText_data() { addBothKinds(); }
  void storesOnlyText() {
    ProgramSite site(probeOfRow());
    VERIFY_CONTAINS(site.call(order("print:caf\xe9!")).output, "caf\uFFFD!");
    const CallResult wide = site.call({.param1 = "echo", .input = std::string(60'000, '\xff')});
    QVERIFY(isUtf8(wide.output));
    QVERIFY(wide.output.size() <= limits::output_bytes);
  }

  void aGarbledAnswerIsOutcomeUnknown() {
    for (const Ending ending : {Ending::deferred, Ending{-1}, Ending{99}}) {
      QCOMPARE(resultOf({{ending}}).ending, Ending::unknown);
    }
    QCOMPARE(resultOf({{Ending::succeeded}, {"\xff"}}).message, "");
  }

  void neverCutsAResult_data() { addBothKinds(); }
  void neverCutsAResult() {
    ProgramSite site(probeOfRow());
    QCOMPARE(site.call(order("large:4096")).result.size(), limits::result_bytes);
    const CallResult over = site.call(order("large:4097"));
    QCOMPARE(over.ending, Ending::unknown);
    VERIFY_CONTAINS(over.message, "4 MiB");
    QCOMPARE(over.result, "");

    const auto results = site.run(orders({"large:4097", "next"}));
    QCOMPARE(results.size(), 1U);
    QCOMPARE(probeCalls(site.folder()).back().param1, "large:4097");
  }

  void refusesAParameterThatCannotBePassed_data() { addBothKinds(); }
  void refusesAParameterThatCannotBePassed() {
    ProgramSite site(probeOfRow());
    QCOMPARE(site.call(order(std::string("a\0b", 3))).ending, Ending::refused);
    QVERIFY(probeCalls(site.folder()).empty());
  }

  void timesEachCallAndNotTheRun_data() { addBothKinds(); }
  void timesEachCallAndNotTheRun() {
    ProgramSite site(probeOfRow());
    std::vector calls(15, Call{.param1 = "sleep:100", .timeout = std::chrono::seconds(1)});
    calls.insert(calls.begin(), order("with the long default"));
    calls.push_back({.param1 = "hang", .timeout = Duration(200)});
    const auto results = site.run(calls);
    QCOMPARE(results.size(), calls.size());
    QCOMPARE(results.back().ending, Ending::unknown);
    QCOMPARE(results.back().message, "the program timed out after 200 ms");
  }

  void runsOverlappingRunsInParallel_data() { addBothKinds(); }
  void runsOverlappingRunsInParallel() {
    ProgramSite site(probeOfRow());
    Running first = site.start({order("wait:go")});
    Running second = site.start({order("wait:go")});
    QTRY_COMPARE(probeCalls(site.folder()).size(), 2U);
    site.write("go", "");
    QCOMPARE(first.results().at(0).ending, Ending::succeeded);
    QCOMPARE(second.results().at(0).ending, Ending::succeeded);
  }

  void aLateStopHarmsNoOtherRun_data() { addBothKinds(); }
  void aLateStopHarmsNoOtherRun() {
    ProgramSite site(probeOfRow());
    Running first = site.start({order("a")});
    first.results();
    Running second = site.start({order("wait:go")});
    first.stop();
    site.write("go", "");
    QCOMPARE(second.results().at(0).ending, Ending::succeeded);
    site.close();
    second.stop();
  }

  // Whenever the stop comes, no call is made that has no result, and none is wrongly a success.
  void accountsForEveryCallWhenStopped_data() { addBothKinds(); }
  void accountsForEveryCallWhenStopped() {
    ProgramSite site(probeOfRow());
    for (int round = 0; round < 40; ++round) {
      site.write("probe.log", "");
      Running run = site.start(std::vector(400, order("a")));
      std::this_thread::sleep_for(std::chrono::microseconds(round * 200));
      run.stop();
      const auto results = run.results();
      const auto made = std::ssize(probeCalls(site.folder()));
      const auto succeeded = std::ranges::count(results, Ending::succeeded, &CallResult::ending);
      const auto unknown = std::ranges::count(results, Ending::unknown, &CallResult::ending);
      QCOMPARE(succeeded + unknown, std::ssize(results));
      QVERIFY(unknown <= 1 && succeeded <= made && made <= succeeded + unknown);
    }
  }
};
DAYBOOK_TEST(CallsTest)

}  // namespace daybook::test

#include "calls_test.moc"
