#include <QTest>

#include "engine/programs/call_limits.h"
#include "tests/polling/chain.h"
#include "tests/support/suite.h"

namespace daybook::test {

class OddRecordsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void whatJsonCannotSpellStopsNoLink() {
    const std::string notes = R"(
CREATE TABLE note (id INTEGER PRIMARY KEY, text TEXT, size REAL, seen INTEGER) STRICT;)";
    ChainSite ho("ho", ChainSite::linkTo("b1"), notes + R"(
INSERT INTO note VALUES (1, printf('%.4s', 'café'), -1e999, 0);)");
    ChainSite b1("b1", ChainSite::linkTo("ho"), notes);
    ho.put("note", "id=1 seen=1");
    ho.call(protocol::CompareLink{"b1"});
    settle({&ho, &b1});
    COMPARE_TEXT(b1.sql("SELECT text, size = -1e308, seen FROM note"), "caf\uFFFD|1|1");
    QCOMPARE(ho.link("b1").differences, 0);
  }

  void largeRecordsAreLoadedAndListedInPacketsThatADialCanCarry() {
    const std::string photos = "CREATE TABLE photo (id INTEGER PRIMARY KEY, jpeg BLOB) STRICT;";
    ChainSite ho("ho", ChainSite::linkTo("b1"), photos + R"(
WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 100)
INSERT INTO photo SELECT i, randomblob(50000) FROM n;)");
    ChainSite b1("b1", ChainSite::linkTo("ho"), photos);
    const auto largest_from_head_office = [&] {
      std::size_t largest = 0;
      for (const PacketFile& packet : pollAndCollect(ho)) {
        largest = std::max(largest, packet.bytes.size());
        deliver(packet, {&b1});
      }
      return largest;
    };
    QCOMPARE(ho.call(protocol::LoadLink{"b1"}).records, 101);
    QVERIFY(largest_from_head_office() < limits::result_bytes);

    b1.call(protocol::CompareLink{"ho"});
    for (const PacketFile& packet : pollAndCollect(b1)) {
      deliver(packet, {&ho});
    }
    QVERIFY(largest_from_head_office() < limits::result_bytes);
    QVERIFY(largest_from_head_office() < limits::result_bytes);
    settle({&ho, &b1});
    COMPARE_TEXT(b1.sql("SELECT count(*), sum(length(jpeg)) FROM photo"), "100|5000000");
    QVERIFY(!b1.link().comparing);
    QCOMPARE(b1.link().differences, 0);
  }
};
DAYBOOK_TEST(OddRecordsTest)

}  // namespace daybook::test

#include "odd_records_test.moc"
