#include "models/site/live_site.h"

#include <algorithm>

#include "engine/protocol/access.h"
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
      status_(std::move(reached.status)),
      connections_(std::make_shared<Connections>(std::move(reached.endpoint))) {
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
  endSession();
}

QString LiveSite::address() const {
  const std::optional<SiteUrl>& url = connections_->endpoint().url;
  return toQt(url ? url->text() : place_.folder.string());
}

void LiveSite::useSession(std::string token) {
  endSession();
  Endpoint endpoint = connections_->endpoint();
  endpoint.token = std::move(token);
  connections_ = std::make_shared<Connections>(std::move(endpoint));
  session_ended_ = false;
  refresh();
}

// If this fails the session is left to expire, since nobody has its token any more.
void LiveSite::endSession() const {
  if (signedIn() && !stale_) {
    Workers::shared().run(
        QCoreApplication::instance(),
        [connections = connections_] {
          return connections->lend({}, [&](Client& client) {
            return client.call(protocol::SignOut{connections->endpoint().token});
          });
        },
        [](protocol::Done /*done*/) {}, [](const Error& /*error*/) {});
  }
}

const protocol::QueueStatus* LiveSite::queue(std::string_view name) const {
  const auto found = std::ranges::find(status_.queues, name, &protocol::QueueStatus::name);
  return found == status_.queues.end() ? nullptr : &*found;
}

bool LiveSite::posts(std::string_view queue_name) const {
  return std::ranges::count(info().types, queue_name, &protocol::TypeInfo::queue) > 0;
}

QString LiveSite::obstacle(protocol::Right right) const {
  if (stale_) {
    return session_ended_ ? tr("Sign in first") : tr("The engine is out of reach");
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
      [known = described_ == connections_ ? info().definitions : -1](Client& client) {
        Poll poll{.status = client.call(protocol::GetStatus{})};
        if (poll.status.definitions != known) {
          poll.description = SiteDescription::read(client);
        }
        return poll;
      },
      // An answer to whoever was signed in before is dropped.
      [this, asked = connections_](Poll poll) {
        endPoll();
        if (asked == connections_) {
          take(std::move(poll));
        }
      },
      [this, asked = connections_](const Error& error) {
        endPoll();
        if (asked == connections_) {
          miss(error);
        }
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
  refusal_.clear();
  if (poll.description) {
    described_ = connections_;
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

void LiveSite::miss(const Error& error) {
  const bool unknown = error.code() == ErrorCode::unauthorized;
  if (unknown && place_.hosting != Hosting::remote) {
    useSession({});
    return;
  }
  session_ended_ = unknown;
  refusal_ = error.code() == ErrorCode::unreachable ? QString() : messageOf(error);
  stale_ = true;
  if (unknown) {
    next_poll_.stop();
  }
  Q_EMIT statusChanged();
}

void LiveSite::goStale() {
  if (!std::exchange(stale_, true)) {
    Q_EMIT statusChanged();
  }
}

}  // namespace daybook::console
