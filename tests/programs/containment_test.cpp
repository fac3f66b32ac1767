#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/wait.h>

#include <csignal>

#include "engine/programs/call_limits.h"
#include "engine/values/descriptor.h"
#include "tests/programs/program_site.h"

namespace daybook::test {

// Whatever a program does, it harms neither the engine nor the next call.
class ContainmentTest : public QObject {
  Q_OBJECT

  // A number from /proc/PID/status; 0 if there is no such process.
  static long statusOf(const ProgramSite& site, const std::string& pid, const std::string& field) {
    const std::string status = site.read("/proc/" + pid + "/status");
    const std::size_t at = status.find(field + ":");
    return at == std::string::npos ? 0 : std::stol(status.substr(at + field.size() + 1));
  }

  // Zombies too.
  static std::vector<std::string> descendantsOf(const ProgramSite& site, const std::string& pid) {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
      const std::string name = entry.path().filename();
      if (std::isdigit(name[0]) != 0 && std::to_string(statusOf(site, name, "PPid")) == pid) {
        found.push_back(name);
        std::ranges::copy(descendantsOf(site, name), std::back_inserter(found));
      }
    }
    return found;
  }

  static std::vector<std::string> ourProcesses(const ProgramSite& site) {
    std::vector<std::string> all = descendantsOf(site, std::to_string(getpid()));
    all.push_back(std::to_string(getpid()));
    return all;
  }

  static long ourDescriptors(const ProgramSite& site) {
    long count = 0;
    for (const std::string& pid : ourProcesses(site)) {
      count += std::distance(std::filesystem::directory_iterator("/proc/" + pid + "/fd"), {});
    }
    return count;
  }

  static bool probeSurvives(const std::filesystem::path& folder) {
    return isRunning(probeCalls(folder).at(0).pid) || isRunning(probeDescendants(folder).at(0));
  }

 private Q_SLOTS:
  // It comes first, while this process has used little memory.
  void aFloodOfOutputIsCapped_data() { addBothKinds(); }
  void aFloodOfOutputIsCapped() {
    ProgramSite site(probeOfRow());
    site.call({});
    const auto peak = [&site] {
      long kibibytes = 0;
      for (const std::string& pid : ourProcesses(site)) {
        kibibytes += statusOf(site, pid, "VmHWM");
      }
      return kibibytes;
    };
    const long before = peak();
    const CallResult result = site.call({.param1 = "noisy:100"});
    QCOMPARE(result.ending, Ending::succeeded);
    QCOMPARE(result.output.size(), limits::output_bytes);
    QVERIFY(result.output.ends_with("[the rest was cut]\n"));
    QVERIFY(peak() - before < 30'000);
    QVERIFY(site.call({}).output.starts_with("{"));
  }

  void inputThatIsNeverReadHoldsNothingUp_data() { addBothKinds(); }
  void inputThatIsNeverReadHoldsNothingUp() {
    ProgramSite site(probeOfRow());
    const Call call{.param1 = "noisy:1", .input = std::string(limits::transaction_bytes, ' ')};
    QCOMPARE(site.run({call, call}).at(1).ending, Ending::succeeded);
  }

  void aSlowCallIsMadeOnce_data() { addBothKinds(); }
  void aSlowCallIsMadeOnce() {
    ProgramSite site(probeOfRow());
    Running slow = site.start(orders({"wait:go", "after"}));
    QTRY_COMPARE(probeCalls(site.folder()).size(), 1U);
    QCOMPARE(site.run(std::vector(200, order("usual"))).size(), 200U);
    QVERIFY(!slow.finished());
    site.write("go", "");
    QCOMPARE(slow.results().size(), 2U);
    QCOMPARE(std::ranges::count(probeCalls(site.folder()), "wait:go", &ProbeCall::param1), 1);
  }

  void aLibraryThatKeepsCrashingLetsOtherCallsRun() {
    ProgramSite site(running("PROBE.DLL"));
    site.call({});
    const long descriptors = ourDescriptors(site);
    for (int round = 0; round < 50; ++round) {
      QCOMPARE(site.call(order("crash")).ending, Ending::unknown);
      QCOMPARE(site.call(order("other")).ending, Ending::succeeded);
    }
    QCOMPARE(ourDescriptors(site), descriptors);
  }

  void noDescendantSurvivesATimeOut_data() { addBothKinds(); }
  void noDescendantSurvivesATimeOut() {
    ProgramSite site(probeOfRow());
    const CallResult result = site.call({.param1 = "fork", .timeout = std::chrono::seconds(1)});
    QCOMPARE(result.ending, Ending::unknown);
    QVERIFY(!probeSurvives(site.folder()));
  }

  void noDescendantSurvivesAStop_data() { addBothKinds(); }
  void noDescendantSurvivesAStop() {
    ProgramSite site(probeOfRow());
    Running run = site.start(orders({"fork", "never"}));
    QTRY_COMPARE(probeDescendants(site.folder()).size(), 1U);
    QVERIFY(probeSurvives(site.folder()));
    run.stop();
    const auto results = run.results();
    QVERIFY(!probeSurvives(site.folder()));
    QCOMPARE(results.size(), 1U);
    QCOMPARE(results[0].ending, Ending::unknown);
    QCOMPARE(results[0].message, "the program was stopped");
  }

  void noDescendantSurvivesTheEnginesEnd_data() { addBothKinds(); }
  void noDescendantSurvivesTheEnginesEnd() {
    ProgramSite site(probeOfRow());
    site.start({order("fork")});
    QTRY_COMPARE(probeDescendants(site.folder()).size(), 1U);
    site.close();
    QVERIFY(!probeSurvives(site.folder()));
    QCOMPARE(ourProcesses(site).size(), 1U);
  }

  void noDescendantSurvivesTheEnginesDeath_data() { addBothKinds(); }
  void noDescendantSurvivesTheEnginesDeath() {
    // Its threads end here, so that this process is safe to fork.
    ProgramSite site;
    site.close();
    ProgramDefinition program = probeOfRow();
    program.timeout = std::chrono::minutes(1);
    const pid_t engine = fork();
    QVERIFY(engine >= 0);
    if (engine == 0) {
      setpgid(0, 0);
      EventLoop loop(1);
      OutsidePrograms programs(loop, site.folder(), systemClock());
      programs.define({program});
      programs.find("")->run({order("fork")}, [](const auto&) {});
      sleep(60);
      _exit(1);
    }
    QTRY_COMPARE(probeDescendants(site.folder()).size(), 1U);
    const auto started = descendantsOf(site, std::to_string(engine));
    QVERIFY(started.size() >= 3);
    kill(-engine, SIGKILL);
    waitpid(engine, nullptr, 0);
    for (const std::string& pid : started) {
      QTRY_VERIFY(!isRunning(std::stoi(pid)));
    }
  }

  void aKilledHostTakesItsProgramAlong_data() { addBothKinds(); }
  void aKilledHostTakesItsProgramAlong() {
    ProgramSite site(probeOfRow());
    Running run = site.start({order("hang")});
    QTRY_COMPARE(probeCalls(site.folder()).size(), 1U);
    kill(std::stoi(ourProcesses(site).front()), SIGKILL);
    QCOMPARE(run.results().at(0).ending, Ending::unknown);
    QTRY_VERIFY(!isRunning(probeCalls(site.folder()).at(0).pid));
    QCOMPARE(site.call({}).ending, Ending::succeeded);
  }

  void aProcessLeftHoldingThePipesDelaysNoResult_data() { addBothKinds(); }
  void aProcessLeftHoldingThePipesDelaysNoResult() {
    const ProgramDefinition program = probeOfRow();
    ProgramSite site(program);
    QCOMPARE(site.call(order("linger")).result, R"({"calls":1})");
    // A library may want it for its next call.
    const int left = probeDescendants(site.folder()).at(0);
    QCOMPARE(isRunning(left), program.kind == ProgramKind::library);
    site.close();
    QVERIFY(!isRunning(left));
  }

  void tenThousandCallsLeaveNothingBehind_data() { addBothKinds(); }
  void tenThousandCallsLeaveNothingBehind() {
    ProgramSite site(probeOfRow());
    site.call({});
    const auto processes = ourProcesses(site);
    const long descriptors = ourDescriptors(site);
    for (int round = 0; round < 100; ++round) {
      QCOMPARE(site.run(std::vector(100, order("a"))).at(99).ending, Ending::succeeded);
    }
    QCOMPARE(ourProcesses(site), processes);
    QCOMPARE(ourDescriptors(site), descriptors);
  }

  void childrenInheritNoSocketOrLock_data() { addBothKinds(); }
  void childrenInheritNoSocketOrLock() {
    const ProgramDefinition program = probeOfRow();
    ProgramSite site(program);
    // Without O_CLOEXEC, as some library of the engine might open it.
    const auto path = site.folder() / "lock";
    Descriptor lock(open(path.c_str(), O_CREAT | O_RDWR, S_IRWXU));
    QCOMPARE(flock(lock.get(), LOCK_EX), 0);
    site.start({order("hang")});
    QTRY_COMPARE(probeCalls(site.folder()).size(), 1U);
    lock = {};
    QCOMPARE(flock(Descriptor::open(path, O_RDWR).get(), LOCK_EX | LOCK_NB), 0);

    const auto sockets = [&site] {
      const auto folder = fmt::format("/proc/{}/fd", probeCalls(site.folder()).at(0).pid);
      return std::ranges::count_if(std::filesystem::directory_iterator(folder),
                                   [](const auto& entry) { return entry.is_socket(); });
    };
    // A library's host has the one on which it is called.
    QCOMPARE(sockets(), program.kind == ProgramKind::library ? 1 : 0);
  }
};
DAYBOOK_TEST(ContainmentTest)

}  // namespace daybook::test

#include "containment_test.moc"
