#include <QFileInfo>
#include <QRegularExpression>
#include <QTest>

#include <csignal>

#include "tests/support/command_site.h"
#include "tests/support/suite.h"

namespace daybook::test {
namespace {

// The retail template under another id, on the first real day.
void makeSite(const CommandSite& site, const QString& id, const QString& links) {
  const CommandSite model;
  model.init();
  for (const char* file : {"schema.sql", "post_invoice.sql"}) {
    site.write(file, model.read(file));
  }
  QString toml = model.read("site.toml");
  toml.replace(QRegularExpression("(?m)^id = .*$"),
               QString("id = \"%1\"\nfirst_day = 2010-12-01%2")
                   .arg(id, id == "ho" ? "" : "\nparent = \"ho\""));
  site.write("site.toml", (toml + '\n' + links).toUtf8());
  site.write("secret", QByteArray(32, 's'));
  site.run({"apply"}).succeeded();
}

QString link(const QString& peer, const QString& keys) {
  return QString(R"([link.%1]
secret_file = "secret"
send = { types = ["*"], masters = ["*"] }
receive = { types = ["*"], masters = ["*"] }
%2
)")
      .arg(peer, keys);
}

// Three `serve` processes.
struct ServedChain {
  explicit ServedChain(const QString& carrier) {
    const bool dials = carrier == "https";
    const QString folder = QString("folder = \"%1\"").arg(packets.path());
    const QString down = "must_report = true\n" + (dials ? "" : folder);
    makeSite(ho, "ho",
             link("leeds", down) + link("york", down) +
                 (dials ? "[api]\nlisten = \"127.0.0.1:0\"\ntls = true" : ""));
    engines.push_back(ho.serve());
    const QString up =
        QString("url = \"https://%1\"\nca_file = \"%2\"")
            .arg(ho.ask({"status"})["engine"]["listen"].toString(), ho.folder() + "/site.crt");
    makeSite(leeds, "leeds", link("ho", dials ? up : folder));
    makeSite(york, "york", link("ho", dials ? up : folder));
    engines.push_back(leeds.serve());
    engines.push_back(york.serve());
  }

  QTemporaryDir packets;
  CommandSite ho;
  CommandSite leeds;
  CommandSite york;
  std::vector<std::unique_ptr<Program>> engines;
};

}  // namespace

class PollingTest : public QObject {
  Q_OBJECT

  static void addCarriers() {
    QTest::addColumn<QString>("carrier");
    QTest::newRow("https") << "https";
    QTest::newRow("folder") << "folder";
  }

 private Q_SLOTS:
  void newsFlowsBothWaysUnaskedAndSurvivesAKill_data() { addCarriers(); }
  void newsFlowsBothWaysUnaskedAndSurvivesAKill() {
    QFETCH(QString, carrier);
    ServedChain chain(carrier);
    chain.leeds.ask({"submit", "-"}, invoiceLine("1"));
    QTRY_COMPARE(chain.ho.total("posted"), 1);
    chain.ho.ask({"record", "put", "item", "stock_code=TEA", "price=1.50"});
    QTRY_COMPARE(chain.york.query("SELECT price FROM item WHERE stock_code = 'TEA'").trimmed(),
                 "1500");

    chain.engines[1]->endWith(SIGKILL);
    chain.ho.ask({"record", "put", "item", "stock_code=TEA", "price=1.75"});
    chain.leeds.ask({"submit", "-", "--wait"}, invoiceLine("2"));
    chain.engines[1] = chain.leeds.serve();
    QTRY_COMPARE(chain.ho.total("posted"), 2);
    QTRY_COMPARE(chain.leeds.query("SELECT price FROM item WHERE stock_code = 'TEA'").trimmed(),
                 "1750");
    QTRY_COMPARE(chain.leeds.ask({"poll"})[0]["counts"]["acknowledged"].toInteger(), 2);

    chain.ho.ask({"link", "compare", "leeds"});
    QTRY_VERIFY(chain.ho.ask({"link", "compare", "leeds", "--last"})["answered"].toBool());
    QVERIFY(chain.ho.run({"link", "status"}).succeeded().out.contains("york"));
  }

  void aBranchIsAddedInOneStepAtEachEnd() {
    const CommandSite ho;
    makeSite(ho, "ho", "[api]\nlisten = \"127.0.0.1:0\"\ntls = true");
    ho.ask({"record", "put", "item", "stock_code=TEA", "price=1.50"});
    const auto engine = ho.serve();
    const CommandSite branch;
    const QStringList add{"link",  "add",
                          "bath",  branch.folder(),
                          "--url", "https://" + ho.ask({"status"})["engine"]["listen"].toString()};
    QCOMPARE(ho.ask(add)["records"].toInt(), 1);
    QCOMPARE(ho.run(add).status, 1);
    branch.run({"apply"}).succeeded();
    branch.ask({"submit", "-", "--wait"}, invoiceLine("1"));
    branch.ask({"poll"});
    QCOMPARE(branch.query("SELECT price FROM item WHERE stock_code = 'TEA'").trimmed(), "1500");
    QCOMPARE(ho.total("posted"), 1);
  }

  void aBranchGetsIncludedDefinitionsInTheirOrder() {
    const CommandSite ho;
    ho.init();
    ho.write("shared.toml", ho.read("site.toml").replace('\n', '\r'));
    ho.write("site.toml", "include = \"shared.toml\"");
    ho.ask({"apply"});
    const CommandSite branch;
    ho.ask({"link", "add", "bath", branch.folder(), "--folder", ho.folder()});
    branch.ask({"apply"});
    for (const CommandSite* site : {&ho, &branch}) {
      site->ask({"submit", "-", "--wait"}, invoiceLine("1"));
    }
    const QString data = "SELECT data FROM daybook_register";
    QVERIFY(ho.query(data).startsWith(R"({"invoice_no":)"));
    QCOMPARE(branch.query(data), ho.query(data));
  }

  void twoRealDaysReachHeadOfficeWhichWaitsForBothReports_data() { addCarriers(); }
  void twoRealDaysReachHeadOfficeWhichWaitsForBothReports() {
    QFETCH(QString, carrier);
    const QString data = sourceFolder() + "/../shared/data/retail/";
    if (!QFileInfo::exists(data)) {
      QSKIP("The real days are not here.");
    }
    const ServedChain chain(carrier);
    chain.leeds.ask({"submit", data + "2010-12-01.csv", "--group-by", "InvoiceNo", "--wait"});
    chain.york.ask({"submit", data + "2010-12-02.csv", "--group-by", "InvoiceNo", "--wait"});
    chain.leeds.ask({"day", "end", "2010-12-01"});
    QTRY_COMPARE(chain.ho.total("posted"), 143 + 167);
    QTRY_COMPARE(chain.ho.run({"day", "check", "--json"}).json()["failures"].toArray().size(), 1);
    QCOMPARE(chain.ho.run({"day", "end", "2010-12-01"}).status, 1);
    chain.york.ask({"day", "end", "2010-12-01"});
    QTRY_COMPARE(chain.ho.run({"day", "check"}).status, 0);
    QCOMPARE(chain.ho.ask({"day", "end", "2010-12-01"})["amount"].toString(), "104842.840");
    QCOMPARE(chain.ho.query("SELECT sum(on_hand) FROM item").trimmed(), "-47837");
    chain.ho.ask({"verify"});
  }
};
DAYBOOK_TEST(PollingTest)

}  // namespace daybook::test

#include "polling_test.moc"
