#pragma once

#include <QTimer>

#include "engine/protocol/status.h"
#include "models/format.h"
#include "models/site/connections.h"
#include "models/site/engine_host.h"
#include "models/site/workers.h"

namespace daybook::console {

// What changes only with the definitions.
struct SiteDescription {
  protocol::SiteInfo info;
  Format format;

  // Blocks.
  static SiteDescription read(Client& client);
};

struct ReachedSite {
  SitePlace place;
  SiteDescription description;
  protocol::Status status;
  Endpoint endpoint;
};

// An open site as the GUI thread sees it: its latest status, and a way to call its engine without
// waiting. It goes on asking when the engine is out of reach, and so reconnects by itself.
class LiveSite : public QObject {
  Q_OBJECT

 public:
  explicit LiveSite(ReachedSite reached, QObject* parent = nullptr);
  // Hangs up on the calls that are under way.
  ~LiveSite() override;

  const SitePlace& place() const { return place_; }
  const SiteDescription& description() const { return description_; }
  const protocol::SiteInfo& info() const { return description_.info; }
  const Format& format() const { return description_.format; }
  const protocol::Status& status() const { return status_; }
  // Null if there is no such queue.
  const protocol::QueueStatus* queue(std::string_view name) const;
  // Whether transactions post from it, as against events, jobs or another site's changes.
  bool posts(std::string_view queue_name) const;

  // The current day, unless an earlier one is not yet complete.
  protocol::DayStatus dayInHand() const { return unfinished_day_.value_or(status_.day); }
  void setUnfinishedDay(std::optional<protocol::DayStatus> day) {
    unfinished_day_ = std::move(day);
  }

  // While stale, status() is the last that the engine gave.
  bool stale() const { return stale_; }
  // What the engine said, if it is stale because it refuses and not because it is silent.
  const QString& refusal() const { return refusal_; }
  // Its folder or its URL.
  QString address() const;

  bool signedIn() const { return !connections_->endpoint().token.empty(); }
  // A remote site is stale from then until somebody signs in.
  bool sessionEnded() const { return session_ended_; }
  // Ends the present session, if any, and goes on with this one or with none.
  void useSession(std::string token);
  // Why an operation that needs this right cannot be called now; empty if it can.
  QString obstacle(protocol::Right right) const;

  // Asks for the status now, so that a command's effect shows at once.
  void refresh();

  // Runs `use` on a worker thread, as Workers::run does. It gets a connection of its own, so
  // that nothing queues behind a slow call.
  template <class Use, class Done>
  void use(QObject* context, Use use, Done done, OnError failed) {
    Workers::shared().run(
        context,
        [connections = connections_, closed = closing_.get_token(), use = std::move(use)] {
          return connections->lend(closed, use);
        },
        std::move(done), std::move(failed));
  }

  template <class Operation, class Done>
  void call(QObject* context, Operation operation, Done done, OnError failed) {
    use(
        context, [operation](Client& client) { return client.call(operation); }, std::move(done),
        std::move(failed));
  }

 Q_SIGNALS:
  // Four times a second, and when stale() changes.
  void statusChanged();
  // Something was committed, so lists may be out of date.
  void revised();
  // A second has passed, so ages have grown.
  void ticked();
  // Also when the caller changes.
  void descriptionChanged();

 private:
  struct Poll {
    protocol::Status status;
    std::optional<SiteDescription> description;
  };
  void take(Poll poll);
  void endPoll();
  void miss(const Error& error);
  void goStale();
  void endSession() const;

  SitePlace place_;
  SiteDescription description_;
  protocol::Status status_;
  std::shared_ptr<Connections> connections_;
  // Those through which the description was read.
  std::shared_ptr<Connections> described_ = connections_;
  QString refusal_;
  bool session_ended_ = false;
  std::optional<protocol::DayStatus> unfinished_day_;
  bool stale_ = false;
  bool polling_ = false;
  bool poll_again_ = false;
  QTimer next_poll_;
  QTimer patience_;
  std::stop_source closing_;
};

}  // namespace daybook::console
