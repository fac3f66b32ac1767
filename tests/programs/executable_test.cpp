#include <fmt/core.h>

#include "engine/programs/call_limits.h"
#include "tests/programs/program_site.h"

namespace daybook::test {

class ExecutableTest : public QObject {
  Q_OBJECT

  static CallResult callScript(const std::string& body, Call call = order("key")) {
    ProgramSite site(running("post-sale"));
    site.writeScript("post-sale", "#!/bin/bash\n" + body);
    return site.call(std::move(call));
  }

 private Q_SLOTS:
  void startsAfreshForEveryCall() {
    ProgramSite site(running("PROBE"));
    const auto results = site.run(orders({"a", "b"}));
    QCOMPARE(results.at(1).result, R"({"calls":1})");
    QVERIFY(site.programs().hosts().empty());
  }

  void isNamedWithOrWithoutExe() {
    for (const char* file : {"HFSOU2", "HFSOU2.EXE", "HFSOU2.exe"}) {
      ProgramSite site;
      site.writeScript(file, "#!/bin/sh\necho found");
      for (const char* name : {"HFSOU2", "HFSOU2.EXE", "HFSOU2.exe", "programs/HFSOU2.EXE"}) {
        site.define(running(name));
        QCOMPARE(site.call({}).output, "found\n");
      }
    }
  }

  void bothNamesAreOneProgramEvenIfBothFilesExist() {
    ProgramSite site(running("HFSOU2.EXE"));
    site.writeScript("HFSOU2", "#!/bin/sh\necho plain");
    site.writeScript("HFSOU2.EXE", "#!/bin/sh\necho suffixed");
    QCOMPARE(site.call({}).output, "plain\n");
  }

  void isLookedForInProgramsAndThenOnPath() {
    ProgramSite site({.kind = ProgramKind::executable, .command = {"echo", "its own", "-x"}});
    QCOMPARE(site.call(order("key")).result, "its own -x key sale 7\n");
    site.writeScript("echo", "#!/bin/sh\necho the site has one");
    QCOMPARE(site.call(order("key")).result, "the site has one\n");
  }

  void runsInTheSitesFolder() {
    ProgramSite site(running("post-sale"));
    site.writeScript("post-sale", "#!/bin/sh\npwd -P; echo \"$DAYBOOK_SITE\"");
    QCOMPARE(site.call({}).output, fmt::format("{0}\n{0}\n", site.folder().string()));
  }

  void saysWhyItCannotStart() {
    ProgramSite site(running("post-sale"));
    const auto why = [&site] {
      const CallResult result = site.call({});
      return result.ending == Ending::cannot_start ? result.message : "it started";
    };
    VERIFY_CONTAINS(why(), "cannot find post-sale in " + (site.folder() / "programs").string());
    site.write("programs/post-sale", "#!/bin/sh\n");
    VERIFY_CONTAINS(why(), "chmod +x");
    site.writeScript("post-sale", "#!/bin/sh\r\ntrue\r\n");
    VERIFY_CONTAINS(why(), "CR LF");
    site.writeScript("post-sale", "true\n");
    VERIFY_CONTAINS(why(), "starts with #!");
    site.writeScript("post-sale", "#!/bin/sh\n");
    QCOMPARE(site.call({}).ending, Ending::succeeded);
  }

  void blamesTheItemForAParameterThatIsTooLong() {
    QCOMPARE(callScript("", order(std::string(3 * limits::mebibyte, 'k'))).ending, Ending::refused);
  }

  void givesTheLastLineOfStderrAsItsMessage() {
    QCOMPARE(callScript(R"(printf 'first\nno such item\r\n\n \n' >&2; echo out; exit 3)").message,
             "no such item");
    QCOMPARE(callScript(R"(seq 100000 >&2; printf 'no \033[31mend' >&2; exit 3)").message,
             R"(no \x1b[31mend)");
    QCOMPARE(callScript("exit 3").message, "the program failed with code 3, and gave no message");
    QCOMPARE(callScript("printf '%9000d' 1 | tr ' ' x >&2; exit 3").message.size(),
             limits::message_bytes);
  }

  void keepsStderrOutOfItsResult() {
    const CallResult result = callScript("echo note >&2; echo '{}'");
    QCOMPARE(result.result, "{}\n");
    QCOMPARE(result.message, "");
    VERIFY_CONTAINS(result.output, "note\n");
  }

  void keepsWhatItPrintedBeforeATimeOut() {
    const CallResult result =
        callScript("echo dialling; sleep 600", {.timeout = std::chrono::seconds(1)});
    QCOMPARE(result.ending, Ending::unknown);
    QCOMPARE(result.output, "dialling\n");
  }

  void findsItsSignalsAsFromAShell() {
    QCOMPARE(callScript("yes | head -1; echo \"${PIPESTATUS[0]}\"").output, "y\n141\n");
    QCOMPARE(callScript("trap '' TERM; kill 0; echo spared").result, "spared\n");
  }
};
DAYBOOK_TEST(ExecutableTest)

}  // namespace daybook::test

#include "executable_test.moc"
