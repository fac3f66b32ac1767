#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "engine/values/text.h"
#include "tests/programs/program_site.h"

namespace daybook::test {

class FileTest : public QObject {
  Q_OBJECT

  static ProgramDefinition appending(std::string file = "events.jsonl") {
    return {.kind = ProgramKind::file, .file = std::move(file)};
  }

 private Q_SLOTS:
  void appendsALineForEachCall() {
    ProgramSite site(appending());
    const auto results = site.run({{.input = R"({"id":1})"}, {.input = "{\r\n\"id\":2\n}\n"}});
    QCOMPARE(results.size(), 2U);
    QCOMPARE(results[1].ending, Ending::succeeded);
    site.call({.input = "<a>x\ny</a>\n", .content_type = "application/xml"});
    QCOMPARE(site.read("events.jsonl"), "{\"id\":1}\n{  \"id\":2 }\n<a>x&#10;y</a>\n");
  }

  void startsANewLineAfterATornOne() {
    ProgramSite site(appending());
    site.write("events.jsonl", "{}\n{\"id");
    site.call({.input = "[1]"});
    site.call({.input = "[2]"});
    QCOMPARE(site.read("events.jsonl"), "{}\n{\"id\n[1]\n[2]\n");
  }

  void startsAgainWhenTheFileIsMovedAway() {
    ProgramSite site(appending());
    site.call({.input = "[1]"});
    std::filesystem::rename(site.folder() / "events.jsonl", site.folder() / "taken");
    site.call({.input = "[2]"});
    QCOMPARE(site.read("taken"), "[1]\n");
    QCOMPARE(site.read("events.jsonl"), "[2]\n");
  }

  void neverMixesTheLinesOfOverlappingRuns() {
    ProgramSite site(appending());
    const std::string line(5000, 'x');
    std::vector<Running> runs(8);
    std::ranges::generate(runs, [&] { return site.start(std::vector(50, Call{.input = line})); });
    for (Running& run : runs) {
      QCOMPARE(run.results().size(), 50U);
    }
    const std::string text = site.read("events.jsonl");
    QCOMPARE(std::ranges::count(split(text, '\n'), line), 400);
  }

  void triesLaterWhenThereIsNoRoom() {
    ProgramSite site(appending());
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{.rlim_cur = 3, .rlim_max = usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const auto results = site.run({{.input = "[1234]"}, {.input = "[5]"}});
    setrlimit(RLIMIT_FSIZE, &usual);
    QCOMPARE(results.size(), 1U);
    QCOMPARE(results[0].ending, Ending::passing);
    QCOMPARE(site.call({.input = "[1234]"}).ending, Ending::succeeded);
    QCOMPARE(site.read("events.jsonl"), "[12\n[1234]\n");
  }

  void cannotStartWithoutAnOrdinaryFile() {
    ProgramSite site;
    QCOMPARE(mkfifo((site.folder() / "pipe").c_str(), S_IRWXU), 0);
    for (const char* file : {"missing/events.jsonl", "programs", "pipe"}) {
      site.define(appending(file));
      const CallResult result = site.call({.input = "{}"});
      QCOMPARE(result.ending, Ending::cannot_start);
      VERIFY_CONTAINS(result.message, file);
    }
  }
};
DAYBOOK_TEST(FileTest)

}  // namespace daybook::test

#include "file_test.moc"
