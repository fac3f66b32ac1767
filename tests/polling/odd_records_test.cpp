#include <QTest>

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
};
DAYBOOK_TEST(OddRecordsTest)

}  // namespace daybook::test

#include "odd_records_test.moc"
