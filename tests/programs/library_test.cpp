#include <csignal>

#include "tests/programs/program_site.h"

namespace daybook::test {

class LibraryTest : public QObject {
  Q_OBJECT

  // The probe's own count of its calls, for each of these.
  static std::string counts(ProgramSite& site, std::size_t calls = 1) {
    std::string digits;
    for (const CallResult& result : site.run(std::vector(calls, order("count")))) {
      digits += result.result.empty() ? result.message : result.result.substr(9, 1);
    }
    return digits;
  }

  static std::int64_t onlyHost(ProgramSite& site) {
    const auto hosts = site.programs().hosts();
    return hosts.size() == 1 ? hosts[0].pid : 0;
  }

 private Q_SLOTS:
  void keepsItsGlobalsInAProcessOfItsOwn() {
    ProgramSite site(running("PROBE.DLL"));
    QCOMPARE(counts(site, 2), "12");
    QCOMPARE(counts(site), "3");

    const HostInfo host = site.programs().hosts().at(0);
    QCOMPARE(host.program, "under-test");
    QCOMPARE(host.library, (site.folder() / "programs/PROBE.so").string());
    QCOMPARE(host.calls, 3);
    QVERIFY(!host.busy);
    QCOMPARE(host.pid, probeCalls(site.folder()).back().pid);
    QVERIFY(host.pid != getpid());

    const std::string maps = site.read("/proc/" + std::to_string(host.pid) + "/maps");
    VERIFY_CONTAINS(maps, "PROBE.so");
    QVERIFY(maps.find("libQt") == std::string::npos && maps.find("libcurl") == std::string::npos);
  }

  void isNamedDllOrSo() {
    for (const char* file : {"HFSOU2.DLL", "HFSOU2.dll", "HFSOU2.so"}) {
      ProgramSite site;
      std::filesystem::rename(site.folder() / "programs/PROBE.so",
                              site.folder() / "programs" / file);
      for (const char* name : {"HFSOU2.DLL", "HFSOU2.Dll", "HFSOU2.so"}) {
        site.define(running(name));
        QCOMPARE(counts(site, 2), "12");
      }
      site.define(running("HFSOU2"));
      QCOMPARE(site.call({}).ending, Ending::cannot_start);
    }
  }

  void saysWhyItCannotBeLoaded() {
    ProgramSite site;
    const auto why = [&site](const char* name) {
      site.define(running(name));
      const auto results = site.run(orders({"a", "b"}));
      return results.size() == 1 && results[0].ending == Ending::cannot_start ? results[0].message
                                                                              : "it started";
    };
    VERIFY_CONTAINS(why("MISSING.DLL"), "cannot find MISSING.DLL");
    installFixture(site.folder(), "NOENTRY.so");
    VERIFY_CONTAINS(why("NOENTRY.DLL"), "NOENTRY.so does not export VA_Main");
    site.write("programs/WINDOWS.DLL", "MZ" + std::string(200, ' '));
    VERIFY_CONTAINS(why("WINDOWS.DLL"), "WINDOWS.DLL: invalid ELF header");
    site.write("probe.crash-on-load", "");
    VERIFY_CONTAINS(why("PROBE.DLL"), "while it was being loaded");
  }

  void getsANewHostAfterAnyFailure() {
    ProgramSite site(running("PROBE.DLL"));
    for (const char* action : {"refuse", "later", "crash", "exit:0", "hang"}) {
      QCOMPARE(counts(site, 2), "12");
      const std::int64_t pid = onlyHost(site);
      QVERIFY(site.call({.param1 = action, .timeout = Duration(300)}).ending != Ending::succeeded);
      QVERIFY(!isRunning(pid));
    }
  }

  void runsExitHandlersOnlyAfterSuccess() {
    ProgramSite site(running("PROBE.DLL"));
    site.call(order("refuse"));
    QCOMPARE(site.read("probe.exits"), "");
    QCOMPARE(counts(site), "1");
    site.close();
    QCOMPARE(site.read("probe.exits"), "exit\n");
  }

  void getsANewHostAfterSoManyCalls() {
    ProgramDefinition program = running("PROBE.DLL");
    program.recycle_after = 3;
    ProgramSite site(program);
    QCOMPARE(counts(site, 8), "12312312");
    QCOMPARE(counts(site), "3");
    QCOMPARE(counts(site), "1");
    // Each had left before the next began.
    QCOMPARE(site.read("probe.exits"), "exit\nexit\nexit\n");
  }

  void getsANewHostWhenItsFileChanges() {
    ProgramSite site(running("PROBE.DLL"));
    QCOMPARE(counts(site, 2), "12");
    installFixture(site.folder(), "PROBE.so");
    QCOMPARE(counts(site, 2), "12");
  }

  void getsANewHostOnlyIfItsDefinitionChanges() {
    ProgramDefinition program = running("PROBE.DLL");
    ProgramSite site(program);
    QCOMPARE(counts(site), "1");
    site.define(program);
    QCOMPARE(counts(site), "2");
    program.attempts = 2;
    site.define(program);
    QCOMPARE(counts(site), "1");

    const std::int64_t pid = onlyHost(site);
    site.define({.kind = ProgramKind::sql});
    QVERIFY(!site.programs().find("under-test"));
    QTRY_VERIFY(!isRunning(pid));
  }

  void finishesItsRunBeforeItIsRecycled() {
    ProgramSite site(running("PROBE.DLL"));
    Running run = site.start(orders({"wait:go", "count"}));
    QTRY_VERIFY(onlyHost(site) != 0);
    QVERIFY(site.programs().hosts().at(0).busy);
    site.programs().recycle("under-test");
    site.write("go", "");
    QCOMPARE(run.results().at(1).result, R"({"calls":2})");
    QCOMPARE(counts(site), "1");
    site.programs().recycle("another");
    QCOMPARE(counts(site), "2");
    site.programs().recycle("under-test");
    QCOMPARE(counts(site), "1");
  }

  void chargesNoCallForAHostThatDiedIdle() {
    ProgramSite site(running("PROBE.DLL"));
    QCOMPARE(counts(site), "1");
    for (int round = 0; round < 20; ++round) {
      const auto pid = static_cast<pid_t>(onlyHost(site));
      QVERIFY(pid > 0);
      kill(pid, SIGKILL);
      QCOMPARE(counts(site), "1");
    }
  }

  void isPreloadedAndKeptSo() {
    ProgramDefinition program = running("PROBE.DLL");
    program.preload = true;
    ProgramSite site(program);
    site.programs().preload();
    QTRY_VERIFY(onlyHost(site) != 0);
    std::int64_t pid = onlyHost(site);
    QCOMPARE(counts(site), "1");
    QCOMPARE(probeCalls(site.folder()).at(0).pid, pid);

    program.attempts = 2;
    const std::vector<std::function<void()>> upsets{[&] { site.call(order("crash")); },
                                                    [&] { site.programs().recycle("under-test"); },
                                                    [&] { site.define(program); }};
    for (const auto& upset : upsets) {
      upset();
      QTRY_VERIFY(onlyHost(site) != 0 && onlyHost(site) != pid);
      pid = onlyHost(site);
    }
  }
};
DAYBOOK_TEST(LibraryTest)

}  // namespace daybook::test

#include "library_test.moc"
