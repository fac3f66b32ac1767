#include "engine/protocol/stuck.h"

#include <QTest>

#include <random>

#include "engine/client/book_export.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

using protocol::EditStuck;
using protocol::TryStuck;

std::vector<ItemId> stuckIds(const TestSite& site) {
  return site.call(protocol::SelectStuck{}).ids;
}

std::string causesOf(const TestSite& site) {
  std::vector<std::string> lines;
  for (const protocol::Cause& cause : site.call(protocol::ListCauses{})) {
    lines.push_back(
        fmt::format("{}|{}|{}|{}", cause.cause, cause.count, cause.amount.text, cause.holding));
  }
  return joined(lines, "\n");
}

std::string exported(const TestSite& site, const protocol::ExportBook& request) {
  std::string text;
  writeExport(site.client(), request, ExportFormat::csv,
              [&](std::string_view part) { text += part; });
  return text;
}

}  // namespace

class StuckTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void causesSumWhatIsStuckAndWhatItHoldsUp() {
    const TestSite site(Shop{.queue = R"(order = "keyed")"}.files());
    site.submit(sale("1", "X1", 1, "-1.00") + sale("2", "Y2") + sale("3", "A", 101) + sale("4") +
                sale("5"));
    site.drain();
    COMPARE_TEXT(causesOf(site), "Too few of …|1|252.50|2\nThere is no item …|2|1.50|0");
    QCOMPARE(site.call(protocol::ShowStuck{site.show("3").id}).holding, 2);
    QCOMPARE(site.call(protocol::SelectStuck{.search = "y2"}).ids, std::vector{site.show("2").id});
  }

  void aCauseMaySumToMoreThan64Bits() {
    const TestSite site;
    site.submit(sale("1", "X1", 1, "90000000000000000") +
                sale("2", "X2", 1, "90000000000000000.01", R"("date":"2026-03-03")"));
    COMPARE_TEXT(causesOf(site), "There is no item …|2|180000000000000000.01|0");
  }

  void aDryRunShowsTheChangeAndLeavesNoTrace() {
    const TestSite site;
    site.submit(sale("1", "X1", 2));
    const ItemId id = site.show("1").id;
    const auto everything = [&] {
      return protocol::toJson(site.show("1")) + protocol::toJson(site.status().amounts) +
             site.sql("SELECT * FROM item") + site.sql("SELECT count(*) FROM daybook_journal");
    };
    const std::string before = everything();
    COMPARE_TEXT(site.call(TryStuck{id}).message, "There is no item X1");
    COMPARE_TEXT(protocol::toJson(site.call(TryStuck{id, {{"item", "A"}, {"price", "19.99"}}})),
                 R"({"ok":true,"message":"","amount":"39.98","audit":[{"master":"item","key":"A",)"
                 R"("operation":"alter","before":{"on_hand":100,"sales":"0.00"},)"
                 R"("after":{"on_hand":98,"sales":"39.98"}}]})");
    COMPARE_TEXT(everything(), before);
  }

  void aTrialCountsWhatARetryThenDoes() {
    const TestSite site;
    site.submit(sale("1", "X1", 60) + sale("2", "X2", 60) + sale("3", "X3", 40));
    const std::vector<ItemId> ids = stuckIds(site);
    const protocol::Trial trial = site.call(protocol::TrialOfStuck{ids, {{"item", "A"}}});
    QCOMPARE(trial.would_post, std::vector({ids[0], ids[2]}));
    COMPARE_TEXT(trial.would_fail.at(0).message, "Too few of A");
    QCOMPARE(stuckIds(site), ids);
    site.call(EditStuck{ids, {{"item", "A"}}});
    site.drain();
    QCOMPARE(stuckIds(site), std::vector{ids[1]});
    COMPARE_TEXT(site.problems(), "");
  }

  void anEditKeepsTheOriginalItsKeyAndTheTotals() {
    const TestSite site;
    const std::string sent = sale("0017", "X1", 9007199254740993, "0.01");
    site.submit(sent);
    const ItemId id = site.show("0017").id;
    const auto edit = [&](const protocol::FieldEdit& change, std::int64_t seen) {
      return errorOf([&] { site.call(EditStuck{{id}, {change}, "typo", seen}); });
    };
    VERIFY_CONTAINS(edit({"price", "1.001"}, 0), "invalid: sale 0017: price: ");
    VERIFY_CONTAINS(edit({"price", "19.99"}, 0), "amount");
    VERIFY_CONTAINS(edit({"item", ""}, 0), "item: is required");
    VERIFY_CONTAINS(edit({"colour", "red"}, 0), "is not a field of sale");
    COMPARE_TEXT(edit({"note", "0017"}, 0), "no error");
    site.drain();
    COMPARE_TEXT(site.call(protocol::ShowStuck{id}).data.text,
                 R"({"item":"X1","quantity":9007199254740993,"price":"0.01","note":"0017"})");
    VERIFY_CONTAINS(edit({"item", "A"}, 0), "conflict: somebody has edited");
    site.call(EditStuck{{id}, {{"item", "A"}, {"quantity", "3"}}});
    const protocol::Status status = site.drain();
    COMPARE_TEXT(status.amounts.posted.text, "0.03");
    COMPARE_TEXT(status.amounts.adjusted.text, "-90071992547409.90");
    COMPARE_TEXT(site.problems(), "");
    QCOMPARE(site.submit(sent).duplicates, 1);
    VERIFY_CONTAINS(exported(site, {}),
                    R"(""quantity"":9007199254740993,""price"":""0.01"",""note"":null)");
  }

  void aGroupNeedsItsLine() {
    const TestSite site;
    site.submit(R"({"type":"sale","key":"G","data":[{"item":"A","quantity":1,"price":1},)"
                R"({"item":"X1","quantity":1,"price":1}]})");
    const ItemId id = site.show("G").id;
    VERIFY_CONTAINS(errorOf([&] { site.call(TryStuck{id, {{"item", "B"}}}); }), "say on which");
    VERIFY_CONTAINS(errorOf([&] { site.call(TryStuck{id, {{"item", "B", 3}}}); }), "no line 3");
    VERIFY_CONTAINS(errorOf([&] {
                      site.call(TryStuck{id, {{"item", "", 2}}});
                    }),
                    "sale G: line 2: item: is required");
    QCOMPARE(site.call(TryStuck{id, {{"item", "B", 2}}}).audit.size(), 2);
  }

  void anEditedOrderKeyMovesItToThatLane() {
    const TestSite site(Shop{.queue = R"(order = "keyed")"}.files());
    site.submit(sale("1", "A", 101) + sale("2", "A") + sale("3", "B", 101));
    site.call(EditStuck{{site.show("1").id}, {{"item", "B"}, {"quantity", "1"}}});
    site.drain();
    QCOMPARE(site.show("2").state, WorkState::posted);
    VERIFY_CONTAINS(site.show("1").why, "It waits behind sale 3");
    site.call(protocol::DiscardStuck{{site.show("3").id}, "test"});
    site.drain();
    QCOMPARE(site.show("1").state, WorkState::posted);
    COMPARE_TEXT(site.problems(), "");
  }

  void whatAProgramMayHaveSeenIsNeitherEditedNorTried() {
    const TestSite site(
        Shop{.program = R"(run = ["sh", "-c", "echo dying >&2; kill -9 $$"])"}.files());
    site.submit(sale("1"), protocol::WaitFor::posted);
    const ItemId id = site.show("1").id;
    VERIFY_CONTAINS(protocol::toJson(site.call(protocol::ShowStuck{id}).timeline), "dying");
    VERIFY_CONTAINS(errorOf([&] { site.call(EditStuck{{id}, {{"item", "B"}}}); }), "may already");
    VERIFY_CONTAINS(errorOf([&] { site.call(TryStuck{id}); }), "outside program");
    QCOMPARE(site.call(protocol::TrialOfStuck{{id}}).untried, 1);
  }

  void everyCountEqualsItsListAfterRandomActions() {
    TestSite site(Shop{.queue = R"(order = "keyed")"}.files());
    std::mt19937 random(5);
    const std::array<std::string, 4> items{"A", "B", "X1", "Y2"};
    for (int round = 0; round < 80; ++round) {
      site.submit(sale(std::to_string(round), items.at(random() % 4), 7));
      std::vector<ItemId> ids = stuckIds(site);
      std::erase_if(ids, [&](ItemId /*id*/) { return random() % 2 == 0; });
      switch (random() % 7) {
        case 0:
          site.restart();
          break;
        case 1:
          site.call(protocol::DiscardStuck{ids, "test"});
          break;
        case 2:
          site.call(protocol::RetryStuck{ids});
          break;
        default:
          site.call(EditStuck{ids, {{"item", items.at(random() % 4)}, {"price", "1.10"}}});
      }
      const protocol::Status status = site.drain();
      std::int64_t stuck = 0;
      std::int64_t held = 0;
      for (const protocol::Cause& cause : site.call(protocol::ListCauses{})) {
        QCOMPARE(std::ssize(site.call(protocol::ListStuck{.cause = cause.cause})), cause.count);
        stuck += cause.count;
        held += cause.holding;
      }
      QCOMPARE(stuck, status.totals.stuck);
      QCOMPARE(held, status.totals.waiting);
      COMPARE_TEXT(site.problems(), "");
    }
  }

  void aSearchFindsAValueInEveryState() {
    const TestSite site(Shop{.queue = R"(order = "keyed")"}.files());
    site.submit(sale("1", "A", 1, "7.77") + sale("2", "X1", 1, "7.77") + sale("3", "B") +
                sale("4", "Y2", 1, "7.77") + sale("5", "Y2", 1, "7.77"));
    site.call(protocol::DiscardStuck{{site.show("2").id}, "test"});
    protocol::SearchTransactions request{.text = "7.77", .limit = 1};
    std::vector<std::string> found;
    do {
      const protocol::Matches page = site.call(request);
      for (const protocol::Match& match : page.matches) {
        found.push_back(fmt::format("{} {}", match.key, nameOf(match.state)));
      }
      request.after = page.next;
    } while (request.after);
    COMPARE_TEXT(joined(found), "4 stuck, 5 waiting, 2 discarded, 1 posted");
  }

  void exportedTextCannotBecomeAFormula() {
    const TestSite site;
    site.submit(sale("=1+1", "A", 1, "-2.50") + sale("2", "X1") +
                sale("later", "A", 1, "1", R"("date":"2026-03-03")"));
    site.call(protocol::DiscardStuck{stuckIds(site), "@SUM(A1)"});
    const std::string first_day = exported(site, {.to = Date::parse("2026-03-02")});
    VERIFY_CONTAINS(first_day, ",sale,'=1+1,shop-1,2026-03-02,2026-03-02,-2.50,1,");
    QCOMPARE(std::ranges::count(first_day, '\n'), 2);
    VERIFY_CONTAINS(exported(site, {protocol::Book::journal}), ",discarded,sale 2,'@SUM(A1)\n");
    COMPARE_TEXT(exported(site, {.book = protocol::Book::journal, .to = Date::parse("2020-01-01")}),
                 "id,at,actor,action,subject,detail\n");
  }
};
DAYBOOK_TEST(StuckTest)

}  // namespace daybook::test

#include "stuck_test.moc"
