#include "models/live_site.h"

#include <algorithm>

#include "models/strings.h"

namespace daybook::console {

using namespace std::chrono_literals;

SiteDescription SiteDescription::read(Client& client) {
  protocol::SiteInfo info = client.call(protocol::GetSite{});
  Format format(info.currency, TimeZone(info.time_zone));
  return {std::move(info), std::move(format)};
}

LiveSite::LiveSite(ReachedSite reached, QObject* parent)
    : QObject(parent),
      place_(std::move(reached.place)),
      description_(std::move(reached.description)),
      status_(std::move(reached.status)) {
  next_poll_.setSingleShot(true);
  connect(&next_poll_, &QTimer::timeout, this, &LiveSite::refresh);
  // An engine that hangs keeps its socket open, so silence counts as well as an error.
  patience_.setSingleShot(true);
  patience_.setInterval(3s);
  connect(&patience_, &QTimer::timeout, this, &LiveSite::goStale);
  endPoll();
}

LiveSite::~LiveSite() {
  closing_.request_stop();
}

const protocol::QueueStatus* LiveSite::queue(std::string_view name) const {
  const auto found = std::ranges::find(status_.queues, name, &protocol::QueueStatus::name);
  return found == status_.queues.end() ? nullptr : &*found;
}

QString LiveSite::obstacle(protocol::Right right) const {
  if (stale_) {
    return tr("The engine is out of reach");
  }
  return info().caller.has(right) ? QString()
                                  : tr("This needs %1").arg(toQt(protocol::whoHas(right)));
}

void LiveSite::refresh() {
  if (std::exchange(polling_, true)) {
    poll_again_ = true;
    return;
  }
  next_poll_.stop();
  patience_.start();
  use(
      this,
      [known = info().definitions](Client& client) {
        Poll poll{.status = client.call(protocol::GetStatus{})};
        if (poll.status.definitions != known) {
          poll.description = SiteDescription::read(client);
        }
        return poll;
      },
      [this](Poll poll) {
        endPoll();
        take(std::move(poll));
      },
      [this](const Error& /*error*/) {
        endPoll();
        goStale();
      });
}

void LiveSite::endPoll() {
  polling_ = false;
  patience_.stop();
  next_poll_.start(std::exchange(poll_again_, false) ? 0ms : 250ms);
}

void LiveSite::take(Poll poll) {
  const protocol::Status before = std::exchange(status_, std::move(poll.status));
  // Another engine counts its revisions afresh.
  const bool returned = std::exchange(stale_, false) || status_.engine.pid != before.engine.pid;
  if (poll.description) {
    description_ = std::move(*poll.description);
    Q_EMIT descriptionChanged();
  }
  Q_EMIT statusChanged();
  if (returned || status_.revision != before.revision) {
    Q_EMIT revised();
  }
  if (floor<std::chrono::seconds>(status_.now) != floor<std::chrono::seconds>(before.now)) {
    Q_EMIT ticked();
  }
}

void LiveSite::goStale() {
  if (!std::exchange(stale_, true)) {
    Q_EMIT statusChanged();
  }
}

}  // namespace daybook::console
