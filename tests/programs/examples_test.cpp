#include <fmt/core.h>

#include "tests/programs/program_site.h"

namespace daybook::test {

class ExamplesTest : public QObject {
  Q_OBJECT

  static Call sale(int quantity) {
    Call call = order("536365");
    call.input = fmt::format(
        R"({{"id":7,"type":"sale","key":"536365","data":{{"quantity":{},"price":"2.55"}}}})",
        quantity);
    return call;
  }

 private Q_SLOTS:
  void oneCSourceIsBothKinds() {
    ProgramSite site;
    installFixture(site.folder(), "LOYALTY");
    installFixture(site.folder(), "LOYALTY.so");
    const std::map<std::string, std::string> second_results{
        {"LOYALTY.EXE", R"({"points":6,"calls":1})"}, {"LOYALTY.DLL", R"({"points":6,"calls":2})"}};
    for (const auto& [name, second] : second_results) {
      site.define(running(name));
      const auto results = site.run({sale(1), sale(6), sale(0)});
      QCOMPARE(results.at(1).result, second);
      VERIFY_CONTAINS(results.at(1).output, "item 7 is sale 536365");
      QCOMPARE(results.at(2).ending, Ending::refused);
      QCOMPARE(results.at(2).message, "points need a quantity above zero");
    }
  }

  void theShellScriptSpools() {
    ProgramSite site(running("spool.sh"));
    installFixture(site.folder(), "spool.sh");
    QCOMPARE(site.call(sale(6)).ending, Ending::passing);
    std::filesystem::create_directory(site.folder() / "spool");
    QCOMPARE(site.call(sale(6)).ending, Ending::succeeded);
    QCOMPARE(site.read("spool/7.json"), sale(6).input);
  }

  void thePythonScriptWorksOutVat() {
    ProgramSite site(
        {.kind = ProgramKind::executable, .command = {"python3", "programs/vat.py", "20"}});
    installFixture(site.folder(), "vat.py");
    const auto results = site.run({sale(7), sale(-1)});
    QCOMPARE(results.at(0).result, R"({"vat": "2.98"})");
    QCOMPARE(results.at(1).ending, Ending::refused);
    QCOMPARE(results.at(1).message, "sale 536365 is a refund, which needs a credit note");
  }
};
DAYBOOK_TEST(ExamplesTest)

}  // namespace daybook::test

#include "examples_test.moc"
