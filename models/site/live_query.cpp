#include "models/site/live_query.h"

#include <QEvent>

#include "models/strings.h"

namespace daybook::console {

LiveQuery::LiveQuery(LiveSite& site, QObject* viewer, Repeat repeat, Duration rest)
    : QObject(viewer), site_(site), repeat_(repeat) {
  addViewer(viewer);
  rest_.setSingleShot(true);
  rest_.setInterval(rest);
  connect(&rest_, &QTimer::timeout, this, &LiveQuery::askIfDue);
  connect(&site, &LiveSite::revised, this, [this] {
    outdated_ = true;
    askIfDue();
  });
}

void LiveQuery::addViewer(QObject* viewer) {
  viewer->installEventFilter(this);
}

bool LiveQuery::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::Show) {
    on_screen_.insert(watched);
    askIfDue();
  } else if (event->type() == QEvent::Hide) {
    on_screen_.remove(watched);
  }
  return false;
}

void LiveQuery::replace(std::function<void(int)> send) {
  send_ = std::move(send);
  ++question_;
  outdated_ = true;
  rest_.stop();
  askIfDue();
}

void LiveQuery::askIfDue() {
  if (send_ && outdated_ && !asking_ && !rest_.isActive() && !on_screen_.isEmpty() &&
      !site_.stale()) {
    asking_ = true;
    outdated_ = repeat_ == Repeat::always;
    send_(question_);
  }
}

bool LiveQuery::settle(int question) {
  asking_ = false;
  if (question != question_) {
    askIfDue();
    return false;
  }
  rest_.start();
  return true;
}

void LiveQuery::miss(int question, const Error& error) {
  if (settle(question)) {
    outdated_ = true;
    Q_EMIT failed(messageOf(error));
  }
}

}  // namespace daybook::console
