#pragma once

#include <QSet>

#include "models/site/live_site.h"
#include "models/tables/table_model.h"

namespace daybook::console {

// Keeps one answer of the engine up to date, but only while a widget that shows it is on screen.
// One call is under way at most, with a rest after each, however fast the site changes.
class LiveQuery : public QObject {
  Q_OBJECT

 public:
  enum class Repeat { when_revised, always };

  // `viewer` is the first such widget, and owns the query.
  LiveQuery(LiveSite& site, QObject* viewer, Repeat repeat = Repeat::when_revised,
            Duration rest = std::chrono::milliseconds(500));

  void addViewer(QObject* viewer);
  bool onScreen() const { return !on_screen_.isEmpty(); }

  // Replaces the question; an answer to the old one is dropped. `ask` runs on a worker thread.
  template <class Ask, class Show>
  void follow(Ask ask, Show show) {
    replace([this, ask, show](int question) {
      site_.use(
          this, ask,
          [this, show, question](auto answer) {
            if (settle(question)) {
              show(std::move(answer));
            }
          },
          [this, question](const Error& error) { miss(question, error); });
    });
  }

  template <class Operation, class Show>
  void followCall(Operation operation, Show show) {
    follow([operation](Client& client) { return client.call(operation); }, std::move(show));
  }

  // Keeps the table's rows as the operation gives them, and tells the table of a failure.
  template <class Table, class Operation>
  void fill(Table* table, Operation operation) {
    connect(this, &LiveQuery::failed, table, &TableModel::fail, Qt::UniqueConnection);
    followCall(std::move(operation), [table](auto rows) { table->update(std::move(rows)); });
  }
  void stop() { replace({}); }

 Q_SIGNALS:
  void failed(const QString& why);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void replace(std::function<void(int question)> send);
  void askIfDue();
  // Whether the answer is to the present question.
  bool settle(int question);
  void miss(int question, const Error& error);

  LiveSite& site_;
  Repeat repeat_;
  std::function<void(int)> send_;
  QSet<const QObject*> on_screen_;
  QTimer rest_;
  int question_ = 0;
  bool asking_ = false;
  bool outdated_ = false;
};

}  // namespace daybook::console
