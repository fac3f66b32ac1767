// Two sites that share nothing but a broker.
#include <csignal>

#include "tests/broker/rabbit.h"
#include "tests/support/suite.h"

namespace daybook::test {

class BrokerLinksTest : public QObject {
  Q_OBJECT

  Shop siteOf(const std::string& id, const std::string& link) const {
    Shop shop{.more = rabbit_->section(
                          fmt::format("link_prefix = '/queue/{}.'", QTest::currentTestFunction())) +
                      link + "\nbroker = 'main'\nsecret_file = 'secret'\n",
              .extra = {{"secret", std::string(32, 's')},
                        {"post.sql", "UPDATE item SET on_hand = on_hand - :quantity;"}}};
    std::string text = shop.files().at("site.toml");
    // Stock is local, so a record that comes over the link has none.
    std::string& schema = shop.extra["schema.sql"] = shop.files().at("schema.sql");
    schema.insert(schema.find(", sales INTEGER"), " DEFAULT 0");
    const std::string usual = R"(id = "shop-1")";
    shop.extra["site.toml"] = text.replace(text.find(usual), usual.size(), id);
    return shop;
  }

  Shop branch() const {
    return siteOf("id = 'shop-1'\nparent = 'ho'",
                  R"(
[dispatch."TO.HO"]
remote = "ho"
[event.robbed]
queue = "TO.HO"
[link.ho]
send = { types = ["sale"] }
receive = { masters = ["item"] })");
  }

  Shop headOffice() const {
    return siteOf("id = 'ho'", R"(
[program.police]
broker = "main"
address = "/queue/police"
[event.robbed]
adapters = [{ program = "police", format = "xml" }]
[link.shop-1]
send = { masters = ["item"] }
receive = { types = ["sale"] })");
  }

  static std::string sales(const std::string& prefix, int count) {
    std::string lines;
    for (int number = 0; number < count; ++number) {
      lines += sale(prefix + std::to_string(number));
    }
    return lines;
  }

  static QString codes(const BrokerSite& site) {
    return site.query("SELECT group_concat(code) FROM item");
  }

  std::optional<Rabbit> rabbit_;

 private Q_SLOTS:
  void initTestCase() { rabbit_.emplace(); }

  void sitesThatNeverRunTogetherExchange() {
    const BrokerSite shop(branch());
    const BrokerSite office(headOffice());
    shop.submit(sales("s", 3));
    shop.ask({"drain"});
    office.ask({"record", "put", "item", "code=C", "on_hand=0", "sales=0"});
    shop.ask({"poll"});
    office.ask({"poll"});
    shop.ask({"poll"});
    QCOMPARE(office.total("posted"), 3);
    QCOMPARE(codes(shop), "A,B,C");
  }

  void aRemoteEventReachesAnAdapterBehindTheBroker() {
    const BrokerSite shop(branch());
    const BrokerSite office(headOffice());
    const auto shop_engine = shop.serve();
    const auto office_engine = office.serve();
    shop.ask({"event", "signal", "robbed", R"({"till": 3})"});
    const QJsonValue message = rabbit_->take("/queue/police", 1).first();
    QCOMPARE(message["properties"]["param1"], "robbed");
    VERIFY_CONTAINS(message["content_type"].toString().toStdString(), "xml");
    VERIFY_CONTAINS(message["body"].toString().toStdString(), "shop-1");
  }

  void damageAndKillsLoseAndDoubleNothing() {
    const BrokerSite shop(branch());
    const BrokerSite office(headOffice());
    const auto shop_engine = shop.serve();
    auto office_engine = office.serve();
    rabbit_->send(QString("/queue/%1.shop-1@ho").arg(QTest::currentTestFunction()),
                  {{{"text", "no packet"}}});
    shop.submit(sales("a", 5000));
    office_engine->endWith(SIGKILL);
    office_engine = office.serve();
    shop.submit(sales("b", 5000));
    rabbit_->kill();
    shop.submit(sales("c", 5000));
    office.ask({"record", "put", "item", "code=C", "on_hand=0", "sales=0"});
    EVENTUALLY(shop.run({"--json", "link", "status"}).out.contains("the broker main"), true);
    rabbit_->start();

    EVENTUALLY(office.total("posted"), 15'000);
    EVENTUALLY(codes(shop), "A,B,C");
    QCOMPARE(office.onHand(), "-14900");
    QCOMPARE(office.ask({"verify"})["ok"], true);
    EVENTUALLY(shop.run({"--json", "link", "status"}).out.contains("the broker main"), false);
  }
};
DAYBOOK_TEST(BrokerLinksTest)

}  // namespace daybook::test

#include "links_test.moc"
