#include <QTest>

#include "engine/protocol/alarms.h"
#include "engine/protocol/days.h"
#include "engine/protocol/dispatch.h"
#include "tests/polling/chain.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

using protocol::Side;

const Date first_day = Date::parse("2026-03-02");

void endDay(const ChainSite& site) {
  site.call(protocol::EndDay{first_day});
  site.call(protocol::AwaitDay{first_day});
}

std::string checkFailures(const ChainSite& site) {
  std::vector<std::string> messages;
  for (const protocol::CheckFailure& failure : site.call(protocol::CheckDay{}).failures) {
    messages.push_back(failure.message);
  }
  return joined(messages, "; ");
}

bool alarmsOfLostHistory(const ChainSite& site) {
  return std::ranges::count(site.call(protocol::ListAlarms{}), "link_history",
                            &protocol::Alarm::kind) == 1;
}

}  // namespace

class LinksTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void salesGoUpAndPostAgainWhilePricesComeDown() {
    const Chain chain(2);
    chain.b1.sell("1", "A", 3);
    chain.all[2]->sell("1", "A", 4);
    chain.ho.put("item", "code=A price=11.00 on_hand=50");
    chain.settle();
    COMPARE_TEXT(chain.ho.sql("SELECT origin, key, amount, date FROM daybook_register ORDER BY 1"),
                 "b1|1|750|2026-03-02 b2|1|1000|2026-03-02");
    // Stock is local, and nothing is forwarded unasked.
    COMPARE_TEXT(chain.b1.sql("SELECT price, on_hand FROM item"), "1100|-3");
    COMPARE_TEXT(chain.ho.sql("SELECT on_hand FROM item"), "43");
    const protocol::LinkStatus link = chain.b1.link();
    COMPARE_TEXT(
        protocol::toJson(link.counts),
        R"({"logged":1,"filtered":0,"sent":1,"acknowledged":1,"received":1,"dropped":0,"applied":1,"waiting":0})");
    QVERIFY(!link.behind_since);
    COMPARE_TEXT(chain.b1.call(protocol::ShowTransaction{"sale", "1"}).timeline.back().what,
                 "Sent to ho, which acknowledged it");
    COMPARE_TEXT(chain.ho.call(protocol::ShowTransaction{"sale", "1", "b2"}).timeline.front().what,
                 "Accepted from site b2");
    QVERIFY(chain.ho.call(protocol::Verify{}).ok);
  }

  void filtersSelectAndCountWhatTheyDrop() {
    const Chain chain(
        1,
        {{"send", R"({ masters = ["item"], where = { item = ":price > 0" } })"}, {"receive", "{}"}},
        {{"receive", R"({ masters = ["*"], operations = ["add", "alter"] })"}});
    chain.ho.put("item", "code=B price=0");
    chain.ho.put("item", "code=C price=0");
    // Only the after image meets the condition, so it comes as an add.
    chain.ho.put("item", "code=B price=2.00");
    chain.ho.remove("item", "code=A");
    chain.b1.sell("1");
    chain.settle();
    COMPARE_TEXT(chain.b1.masters(), "A|Apple|1000 B|NULL|200");
    QCOMPARE(chain.ho.link("b1").counts.filtered, 2);
    QCOMPARE(chain.ho.link("b1").counts.dropped, 1);
    QCOMPARE(chain.b1.link().counts.dropped, 1);
  }

  void editsAndDeletesEverywhereEndInAgreementAndSilence() {
    const Chain chain(2, {{"forward", "true"}});
    chain.b1.put("item", "code=A name=Pippin");
    chain.all[2]->put("item", "code=A price=12.00");
    chain.all[2]->put("item", "code=B name=Bread");
    chain.ho.put("item", "code=C name=Cheese");
    chain.settle();
    chain.b1.remove("item", "code=C");
    chain.b1.sell("1");
    chain.settle();
    for (const ChainSite* site : chain.all) {
      COMPARE_TEXT(site->masters(), "A|Pippin|1200 B|Bread|NULL");
      COMPARE_TEXT(site->registered(), "b1|1");
    }
  }

  void aPriceChangedThereAndBackAtHeadOfficeEndsTheSameAtBoth() {
    const Chain chain(1);
    chain.ho.put("item", "code=A price=11.00");
    chain.ho.put("item", "code=A price=10.00");
    chain.b1.put("item", "code=A price=11.00");
    chain.settle();
    COMPARE_TEXT(chain.b1.masters(), chain.ho.masters());
    QVERIFY(chain.ho.stuck().empty());
  }

  void aConflictKeepsBothValuesAndHoldsBackOnlyItsRecord_data() {
    QTest::addColumn<bool>("theirs");
    QTest::addColumn<int>("skew_hours");
    QTest::newRow("theirs, from a slow clock") << true << -30;
    QTest::newRow("ours, against a fast clock") << false << 30;
  }
  void aConflictKeepsBothValuesAndHoldsBackOnlyItsRecord() {
    QFETCH(bool, theirs);
    QFETCH(int, skew_hours);
    const Chain chain(1);
    chain.b1.clock().jump(std::chrono::hours(skew_hours));
    chain.ho.put("item", "code=A price=12.00");
    chain.b1.put("item", "code=A price=11.00");
    chain.b1.put("item", "code=A name=Pippin");
    chain.b1.put("item", "code=B name=Bread");
    chain.settle();
    const protocol::ItemInfo stuck = chain.ho.stuck().at(0);
    QCOMPARE(stuck.class_, StuckClass::conflict);
    COMPARE_TEXT(stuck.message.value(),
                 R"(They changed price from "10.00" to "11.00", but here it is "12.00")");
    VERIFY_CONTAINS(chain.ho.call(protocol::ShowConflict{stuck.id}).ours.text,
                    R"("price":"12.00")");
    COMPARE_TEXT(chain.ho.masters(), "A|Apple|1200 B|Bread|NULL");
    chain.ho.call(protocol::ResolveConflict{stuck.id, theirs ? Side::theirs : Side::ours});
    chain.settle();
    COMPARE_TEXT(chain.ho.masters(),
                 theirs ? "A|Pippin|1100 B|Bread|NULL" : "A|Pippin|1200 B|Bread|NULL");
    COMPARE_TEXT(chain.b1.masters(), chain.ho.masters());
  }

  void aDeleteWaitsForTheSaleAheadOfIt() {
    const Chain chain(1);
    chain.ho.call(protocol::CancelMonitor{"sales"});
    chain.b1.sell("1");
    chain.b1.remove("item", "code=A");
    chain.settle();
    QCOMPARE(chain.ho.link("b1").counts.waiting, 1);
    chain.ho.call(protocol::InitiateMonitor{"sales"});
    QVERIFY(chain.ho.call(protocol::Drain{}).idle);
    COMPARE_TEXT(chain.ho.registered(), "b1|1");
    COMPARE_TEXT(chain.ho.masters(), "");
  }

  void aChildWhoseParentWasFilteredOutIsStuck() {
    const Chain chain(1, {{"send", R"({ masters = ["barcode"] })"}});
    chain.ho.put("item", "code=B");
    chain.ho.put("barcode", "digits=500 code=B");
    chain.settle();
    VERIFY_CONTAINS(chain.b1.stuck().at(0).why, "refers to one that does not exist");
    chain.b1.put("item", "code=B");
    chain.b1.call(protocol::RetryStuck{{chain.b1.stuck().at(0).id}});
    chain.settle();
    COMPARE_TEXT(chain.b1.masters(), chain.ho.masters());
  }

  void fieldsMatchByNameAndWhatCannotApplyWaits() {
    ChainSite ho("ho", ChainSite::linkTo("b1"), "ALTER TABLE item ADD COLUMN colour TEXT;");
    ChainSite b1("b1", ChainSite::linkTo("ho"));
    ho.put("item", "code=B price=90071992547409.93 colour=brown");
    ho.put("item", "code=A colour=red");
    settle({&ho, &b1});
    COMPARE_TEXT(b1.masters(), "A|Apple|1000 B|NULL|9007199254740993");
    VERIFY_CONTAINS(b1.stuck().at(0).why, "has no column colour here");
  }

  void numbersArriveExact() {
    const Chain chain(1);
    chain.b1.put("item", "code=0017 price=19.99");
    chain.b1.call(protocol::Submit{protocol::WaitFor::posted,
                                   sale("0017", "0017", 9007199254740993, "0.01")});
    chain.settle();
    COMPARE_TEXT(chain.ho.sql("SELECT code, price, on_hand FROM item WHERE code <> 'A'"),
                 "0017|1999|-9007199254740993");
    COMPARE_TEXT(chain.ho.sql("SELECT key, amount FROM daybook_register"), "0017|9007199254740993");
  }

  void aTransactionThatIsInvalidHereIsStuckAndStopsTheDay() {
    const Chain chain(1);
    std::string toml = chain.ho.files().read("site.toml");
    const std::string original = toml;
    chain.ho.files().write("site.toml", toml.replace(toml.find("[type.sale]"), 11, "[type.sold]"));
    chain.ho.call(protocol::Apply{});
    chain.b1.sell("1");
    chain.settle();
    VERIFY_CONTAINS(chain.ho.stuck().at(0).why, "there is no type \"sale\"");
    VERIFY_CONTAINS(checkFailures(chain.ho),
                    "1 transaction from other sites could not be accepted");
    chain.ho.files().write("site.toml", original);
    chain.ho.call(protocol::Apply{});
    chain.ho.call(protocol::RetryStuck{{chain.ho.stuck().at(0).id}});
    chain.settle();
    COMPARE_TEXT(chain.ho.registered(), "b1|1");
  }

  void headOfficeEndsItsDayOnlyOnceABranchsTotalsAgree() {
    const Chain chain(1, {{"must_report", R"(["mon"])"}}, {{"send", "{}"}});
    chain.b1.sell("filtered");
    chain.settle();
    chain.b1.files().write("site.toml", [&] {
      std::string toml = chain.b1.files().read("site.toml");
      return toml.replace(toml.find("send = {}"), 9, R"(send = { types = ["sale"] })");
    }());
    chain.b1.call(protocol::Apply{});
    chain.b1.sell("sent");
    chain.settle();
    COMPARE_TEXT(checkFailures(chain.ho), "b1 has not reported the end of 2026-03-02");
    endDay(chain.b1);
    chain.settle();
    COMPARE_TEXT(checkFailures(chain.ho),
                 "b1 reported 2 transactions for 5.00, but 1 for 2.50 came");
    const auto differences = chain.ho.call(protocol::ListDifferences{"b1"});
    QCOMPARE(differences.size(), 1);
    COMPARE_TEXT(differences.at(0).key, "sale filtered");
    COMPARE_TEXT(chain.ho.link("b1").peer.value().date.text(), "2026-03-03");
  }

  void aBranchThatDeliversAfterTheCloseIsLate() {
    const Chain chain(1);
    chain.b1.sell("1");
    endDay(chain.b1);
    endDay(chain.ho);
    chain.settle();
    COMPARE_TEXT(chain.ho.sql("SELECT date, own_date FROM daybook_register"),
                 "2026-03-03|2026-03-02");
    QVERIFY(chain.ho.call(protocol::ListBranchDays{first_day}).at(0).agrees);
    QCOMPARE(chain.ho.call(protocol::ShowDay{first_day}).posted, 0);
    QCOMPARE(chain.ho.call(protocol::ShowDay{first_day.plusDays(1)}).late, 1);
  }

  void aNewBranchIsLoadedAndAComparisonResendsWhatDiffers() {
    ChainSite ho("ho", ChainSite::linkTo("b1"),
                 R"(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 600)
                    INSERT INTO item SELECT 'I' || i, 'Item', i, 7 FROM n;
                    INSERT INTO barcode VALUES ('500', 'I600');)");
    ChainSite b1("b1", ChainSite::linkTo("ho", {{"send", "{}"}}));
    QCOMPARE(ho.call(protocol::LoadLink{"b1"}).records, 602);
    settle({&ho, &b1});
    COMPARE_TEXT(b1.masters(), ho.masters());
    COMPARE_TEXT(b1.sql("SELECT sum(on_hand) FROM item"), "0");

    b1.put("item", "code=I300 price=9.99");
    b1.put("item", "code=Z");
    b1.remove("item", "code=I1");
    ho.call(protocol::CompareLink{"b1"});
    settle({&ho, &b1});
    QVERIFY(!ho.link("b1").comparing);
    const auto differences = ho.call(protocol::ListDifferences{"b1"});
    QCOMPARE(differences.size(), 3);
    COMPARE_TEXT(differences.at(1).theirs.text, R"({"code":"I300","name":"Item","price":"9.99"})");
    QCOMPARE(ho.call(protocol::LoadLink{"b1", true}).records, 3);
    settle({&ho, &b1});
    COMPARE_TEXT(b1.masters(), ho.masters());
  }

  void aRestoredBranchLosesNoNewSaleAndRecoversTheOld() {
    const Chain chain(1);
    chain.b1.sell("1");
    const std::string backup = chain.b1.copy();
    chain.b1.sell("2");
    chain.b1.sell("3");
    chain.ho.put("item", "code=A price=11.00");
    chain.settle();
    chain.b1.replaceWith(backup);
    // The till's counter went back too.
    chain.b1.sell("2", "A", 20);
    chain.b1.sell("4");
    chain.settle();
    QVERIFY(chain.b1.link().lost_history);
    QVERIFY(chain.ho.link("b1").peer_lost_history);
    QVERIFY(alarmsOfLostHistory(chain.b1) && alarmsOfLostHistory(chain.ho));
    chain.ho.call(protocol::ResolveConflict{chain.ho.stuck().at(0).id, Side::theirs});
    chain.b1.call(protocol::RecoverLink{"ho"});
    chain.settle();
    chain.b1.call(protocol::ResolveConflict{chain.b1.stuck().at(0).id, Side::theirs});
    chain.settle();
    for (const ChainSite* site : chain.all) {
      COMPARE_TEXT(
          site->sql("SELECT price, on_hand, (SELECT count(*) FROM daybook_register) FROM item"),
          "1100|-24|5");
      QVERIFY(site->stuck().empty());
    }
    QVERIFY(!chain.b1.link().lost_history && !chain.ho.link("b1").peer_lost_history);
  }

  void aBranchThatRunsTwiceLosesAndDoublesNothing() {
    const Chain chain(1);
    chain.b1.sell("both");
    ChainSite twin("b1", ChainSite::linkTo("ho"));
    twin.replaceWith(chain.b1.copy());
    for (int round = 0; round < 3; ++round) {
      chain.b1.sell(fmt::format("one-{}", round));
      chain.settle();
      twin.sell(fmt::format("other-{}", round));
      settle({&chain.ho, &twin});
    }
    COMPARE_TEXT(chain.ho.sql("SELECT on_hand FROM item"), "-7");
    QVERIFY(chain.ho.link("b1").peer_lost_history);
    QVERIFY(alarmsOfLostHistory(chain.ho));
  }

  void aRestoredHeadOfficeGetsItsBranchsSalesAgain() {
    const Chain chain(1);
    const std::string backup = chain.ho.copy();
    chain.b1.sell("1");
    chain.ho.put("item", "code=A name=Lost");
    chain.settle();
    chain.ho.replaceWith(backup);
    chain.ho.put("item", "code=A price=11.00");
    chain.settle();
    COMPARE_TEXT(chain.ho.registered(), "b1|1");
    COMPARE_TEXT(chain.b1.sql("SELECT price FROM item"), "1100");
    QVERIFY(chain.ho.link("b1").lost_history);
  }

  void aRemoteQueuesEventsAreDispatchedThereInOrder() {
    ChainSite ho("ho", ChainSite::linkTo("b1", {{"receive", "{}"}}) + R"([dispatch.FROM]
[event.note]
queue = "FROM"
adapters = [{ program = "file" }]
[program.file]
file = "events.jsonl")");
    ChainSite b1("b1", ChainSite::linkTo("ho", {{"send", "{}"}}) +
                           "[dispatch.UP]\nremote = \"ho\"\n[event.note]\nqueue = \"UP\"");
    for (const char* data : {R"({"n":1})", R"({"n":2})"}) {
      b1.call(protocol::SignalEvent{"note", data});
    }
    settle({&ho, &b1});
    const std::string lines = ho.files().read("events.jsonl");
    QCOMPARE(split(lines, '\n').size(), 3);
    VERIFY_CONTAINS(split(lines, '\n').at(1), R"({"n":2})");
    VERIFY_CONTAINS(lines, R"("site":"b1")");
  }

  void aPacketIsSecretAndAnotherSecretIsAFault() {
    const Chain chain(1);
    chain.b1.sell("plain-key");
    const PacketFile packet = pollAndCollect(chain.b1).at(0);
    QVERIFY(packet.bytes.find("plain-key") == std::string::npos);
    chain.ho.files().write("secret", std::string(32, 'x'));
    deliver(packet, chain.all);
    VERIFY_CONTAINS(chain.ho.call(protocol::Poll{}).at(0).fault.value(),
                    "the same link and secret");
    // What an editor adds is no part of it.
    chain.ho.files().write("secret", "short" + std::string(32, '\n'));
    VERIFY_CONTAINS(chain.ho.call(protocol::Poll{}).at(0).fault.value(), "from 32 characters");
    chain.ho.files().write("secret", "\xef\xbb\xbf" + std::string(32, 's') + " \r\n");
    chain.settle();
    COMPARE_TEXT(chain.ho.registered(), "b1|plain-key");
  }

  void aLinkIsCheckedAtApply() {
    const auto refusal = [](const std::map<std::string, std::string>& keys) {
      return errorOf([&] { const ChainSite site("ho", ChainSite::linkTo("b1", keys)); });
    };
    VERIFY_CONTAINS(refusal({{"send", R"({ masters = ["items"] })"}}),
                    "link.b1.send: \"items\" is not a master file");
    VERIFY_CONTAINS(
        refusal({{"send", R"({ masters = ["item"], where = { item = ":on_hand > 0" } })"}}),
        "not a shared column");
    VERIFY_CONTAINS(refusal({{"secret_file", "\"post.sql.gone\""}}),
                    "link.b1.secret_file: cannot open");
    VERIFY_CONTAINS(refusal({{"url", "\"https://a\""}}), "one carrier");
    VERIFY_CONTAINS(refusal({{"must_report", R"(["monday"])"}}), "is not one of mon");
  }
};
DAYBOOK_TEST(LinksTest)

}  // namespace daybook::test

#include "links_test.moc"
