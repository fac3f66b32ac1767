#include "engine/keys/keys.h"

#include <QTest>

#include <future>
#include <random>

#include "engine/store/store.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

using KeyModel = std::map<std::string, std::int64_t>;

KeyName saleNamed(std::string_view key) {
  return {"shop", "sale", key};
}

// The writer's keys on a real store, with nothing above them.
class KeyStore {
 public:
  explicit KeyStore(const TestFolder& folder) : store_(folder.path(), systemClock()) {
    store_.writer.join(keys_);
  }
  KeyStore(const KeyStore&) = delete;
  KeyStore& operator=(const KeyStore&) = delete;
  ~KeyStore() { store_.loop.stop(); }

  // A dry run is rolled back after its merges.
  std::string commit(const std::function<void(Keys&)>& work,
                     Command::Mode mode = Command::Mode::shared) {
    std::promise<std::string> outcome;
    store_.writer.submit(
        {.run = [&](Commit& /*commit*/) { work(keys_); },
         .done = [&](const auto& error) { outcome.set_value(error ? error->what() : ""); },
         .mode = mode});
    return outcome.get_future().get();
  }

  Readers::Snapshot snapshot() { return store_.readers.snapshot(); }
  std::int64_t runs() {
    return *snapshot().db().value<std::int64_t>("SELECT count(*) FROM daybook_key_runs");
  }

 private:
  Store store_;
  Keys keys_;
};

// Adds those that it does not find, and fails unless it finds just what the model has.
void addNewKeys(Keys& keys, const std::vector<std::string>& sent, const KeyModel& model,
                KeyModel& added) {
  for (const std::string& key : sent) {
    const KeyModel& holder = model.contains(key) ? model : added;
    const std::int64_t expected = holder.contains(key) ? holder.at(key) : 0;
    if (number(keys.find(saleNamed(key)).value_or(KeyEntry()).id) != expected) {
      fail(ErrorCode::internal, "{} should have the id {}", key, expected);
    }
    if (expected == 0) {
      const std::int64_t id = added[key] = std::ssize(model) + std::ssize(added) + 1;
      keys.add(saleNamed(key), {ItemId{id}, -id, Date(), LogPosition{id}});
    }
  }
}

std::string idsOf(const std::vector<KeyEntry>& entries) {
  std::string ids;
  for (const KeyEntry& entry : entries) {
    ids += std::to_string(number(entry.id)) + ' ';
  }
  return ids;
}

std::string idsStartingWith(const KeyModel& model, const std::string& start, int most) {
  std::string ids;
  for (auto it = model.lower_bound(start);
       it != model.end() && it->first.starts_with(start) && most-- > 0; ++it) {
    ids += std::to_string(it->second) + ' ';
  }
  return ids;
}

}  // namespace

class KeysTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void keysAreFoundThroughMergesRollbacksAndRestarts_data() {
    QTest::addColumn<int>("seed");
    QTest::newRow("1") << 1;
    QTest::newRow("2") << 2;
  }
  void keysAreFoundThroughMergesRollbacksAndRestarts() {
    QFETCH(int, seed);
    std::mt19937 random(static_cast<unsigned>(seed));
    const TestFolder folder;
    folder.write("daybook.db", "");
    std::optional<KeyStore> store(std::in_place, folder);
    KeyModel model;
    int rising = 0;
    for (int step = 0; step < 250; ++step) {
      constexpr std::array sizes{1, 40, 700, 1000, 1000, 2500};
      std::vector<std::string> sent(static_cast<std::size_t>(sizes.at(random() % sizes.size())));
      const bool ordered = random() % 5 == 0;
      for (std::string& key : sent) {
        // About a fifth come again, and a few are as long as a key can be.
        const auto drawn = random() % 400'000;
        key = ordered ? fmt::format("5{:07}", ++rising)
                      : std::to_string(drawn) + std::string(drawn % 100 == 0 ? 240 : 0, '\xc3');
      }
      KeyModel added;
      const bool dry = random() % 6 == 0;
      COMPARE_TEXT(store->commit([&](Keys& keys) { addNewKeys(keys, sent, model, added); },
                                 dry ? Command::Mode::dry_run : Command::Mode::shared),
                   "");
      if (!dry) {
        model.merge(added);
      }
      if (random() % 40 == 0) {
        store.emplace(folder);
      }
      const Readers::Snapshot snapshot = store->snapshot();
      Keys reader(snapshot.db());
      const std::string start = std::to_string(random() % 3000);
      COMPARE_TEXT(idsOf(reader.findByStart(start, 30)), idsStartingWith(model, start, 30));
    }
    const Readers::Snapshot snapshot = store->snapshot();
    Keys reader(snapshot.db());
    QCOMPARE(reader.recount(), std::ssize(model));
    for (const auto& [key, id] : model) {
      QCOMPARE(reader.find(saleNamed(key)).value_or(KeyEntry()).digest, -id);
    }
    QVERIFY(model.size() > 100'000);
    QVERIFY(store->runs() < 30);
  }

  void keysThatRiseStayInOneRun() {
    const TestFolder folder;
    folder.write("daybook.db", "");
    KeyStore store(folder);
    for (int id = 1; id < 20'000;) {
      const auto add_many = [&](Keys& keys) {
        for (const int end = id + 1000; id < end; ++id) {
          keys.add(saleNamed(fmt::format("{:08}", id)), {ItemId{id}});
        }
      };
      COMPARE_TEXT(store.commit(add_many), "");
    }
    QCOMPARE(store.runs(), 1);
  }

  void aKeyIsOneTransactionsOnlyWithItsTypeAndOrigin() {
    const TestFolder folder;
    folder.write("daybook.db", "");
    KeyStore store(folder);
    const Date date = Date::parse("1969-12-31");
    COMPARE_TEXT(store.commit([&](Keys& keys) {
      keys.add({"ab", "c", "k"}, {ItemId{1}, 0, date});
      keys.add({"b", "ca", "k"}, {ItemId{2}});
      keys.setPosition(ItemId{1}, LogPosition{7});
    }),
                 "");
    const Readers::Snapshot snapshot = store.snapshot();
    Keys reader(snapshot.db());
    const KeyEntry first = reader.find({"ab", "c", "k"}).value();
    QCOMPARE(number(first.position), 7);
    COMPARE_TEXT(first.own_date.text(), date.text());
    QCOMPARE(number(reader.find({"b", "ca", "k"}).value().position), 0);
    QVERIFY(!reader.find({"ab", "", "kc"}));
    COMPARE_TEXT(idsOf(reader.findByStart("k", 5)), "1 2 ");
  }

  void keysThatAreCutShortAreReportedAsDamage() {
    TestSite site;
    site.submit(sale("1"));
    site.stop();
    site.tamper("UPDATE daybook_recent_keys SET records = substr(records, 1, 30)");
    VERIFY_CONTAINS(errorOf([&] { site.start(); }), "daybook.db is damaged");
  }
};
DAYBOOK_TEST(KeysTest)

}  // namespace daybook::test

#include "keys_test.moc"
