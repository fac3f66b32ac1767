#include "tests/scenarios/closing_site.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QThread>

namespace daybook::test {
namespace {

// Looks far more often than QTRY_VERIFY, so that a kill lands right behind what it waits for.
void awaitClosely(const std::function<bool()>& holds, const QString& what) {
  for (const QDeadlineTimer patience(30'000); !holds(); QThread::usleep(200)) {
    if (patience.hasExpired()) {
      throw std::runtime_error("waited in vain for " + what.toStdString());
    }
  }
}

}  // namespace

ClosingSite::ClosingSite(const QString& mode, const QString& post_keys, const QString& more) {
  write("calls", "");
  write("held", "");
  write("schema.sql", "CREATE TABLE tally (date TEXT PRIMARY KEY, runs INTEGER NOT NULL) STRICT;");
  write("tally.sql",
        "INSERT INTO tally VALUES ($date, 1) ON CONFLICT DO UPDATE SET runs = runs + 1;");
  write("call.sh", R"(echo "$1 $2 $3" >>calls
if [ -e "hold $1 $2" ]; then
  sleep 600 &
  echo "$$ $!" >>held
  while [ -e "hold $1 $2" ]; do sleep 0.02; done
fi
[ ! -e "fail $1 $2" ] || { echo "$1 is out of order" >&2; exit 12; }
echo "$1 ran"
)");
  QString toml = QString(R"([site]
id = "shop"
name = "Shop"
time_zone = "UTC"
currency = "EUR"
first_day = %1
schema = ["schema.sql"]
[queue.sales]
[type.sale]
queue = "sales"
program = "post"
amount = ":price"
fields = { price = "money" }
[program.post]
run = ["sh", "call.sh", "post"]
%2
[program.tally]
sql = "tally.sql"
[day]
mode = "%3"
)")
                     .arg(first_day, post_keys, mode);
  for (const QString name : {"a", "tally", "b", "c"}) {
    toml += QString("[[day.target]]\nname = '%1'\nprogram = '%1'\n").arg(name);
    if (name != "tally") {
      toml += QString("[program.%1]\nrun = ['sh', 'call.sh', '%1']\n").arg(name);
    }
  }
  write("site.toml", (toml + more).toUtf8());
  run({"apply"}).succeeded();
}

void ClosingSite::sell(const QString& key) const {
  ask({"submit", "-"},
      QString(R"({"type":"sale","key":"%1","data":{"price":"2.50"}})").arg(key).toUtf8());
}

void ClosingSite::remove(const QString& name) const {
  QFile::remove(folder() + '/' + name);
}

int ClosingSite::calls(const QString& start) const {
  const QStringList lines = QString(read("calls")).split('\n', Qt::SkipEmptyParts);
  return static_cast<int>(
      std::ranges::count_if(lines, [&](const QString& line) { return line.startsWith(start); }));
}

void ClosingSite::awaitCalls(const QString& start, int count) const {
  awaitClosely([&] { return calls(start) >= count; }, "the call " + start);
}

QList<qint64> ClosingSite::heldProcesses() const {
  awaitClosely([&] { return read("held").endsWith('\n'); }, "a call to be held");
  QList<qint64> ids;
  for (const QByteArray& id : read("held").simplified().split(' ')) {
    ids << id.toLongLong();
  }
  return ids;
}

QString ClosingSite::targetStates(const QString& date) const {
  QStringList states;
  for (const auto& target : day(date)["targets"].toArray()) {
    states << target.toObject()["state"].toString();
  }
  return states.join(' ');
}

}  // namespace daybook::test
