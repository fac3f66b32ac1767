#include "engine/broker/conversation.h"

#include <fcntl.h>
#include <proton/connection.hpp>
#include <proton/connection_options.hpp>
#include <proton/container.hpp>
#include <proton/messaging_handler.hpp>
#include <proton/ssl.hpp>
#include <proton/transport.hpp>

#include "engine/books/sha256.h"
#include "engine/broker/links.h"
#include "engine/programs/secret_file.h"
#include "engine/values/descriptor.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook::broker {
namespace {

constexpr std::size_t password_bytes = limits::kibibyte;

// It is read for every connection, so a new password needs no restart.
std::string readPassword(const std::filesystem::path& path) {
  std::string password = readSecretText(path, password_bytes);
  if (password.empty() || !isUtf8(password) || hasControlCharacter(password)) {
    fail(ErrorCode::invalid, "{} must hold the password alone: one line of UTF-8, up to 1 KiB",
         path.string());
  }
  return password;
}

proton::connection_options optionsFor(const BrokerDefinition& broker,
                                      const std::filesystem::path& folder) {
  proton::connection_options options;
  // Proton asks the peer for a frame in half of this time.
  options.idle_timeout(proton::duration(2 * broker.heartbeat.count()));
  options.sasl_enabled(true).sasl_allowed_mechs(broker.user.empty() ? "ANONYMOUS" : "PLAIN");
  if (!broker.user.empty()) {
    // The definitions have refused a password that would travel unprotected unasked.
    options.sasl_allow_insecure_mechs(true);
    options.user(broker.user).password(readPassword(folder / broker.secret_file));
  }
  if (broker.usesTls() && broker.ca_file.empty()) {
    options.ssl_client_options(proton::ssl_client_options(proton::ssl::VERIFY_PEER_NAME));
  } else if (broker.usesTls()) {
    // For the sake of an error that names the file.
    const std::filesystem::path authority = folder / broker.ca_file;
    Descriptor::open(authority, O_RDONLY | O_NONBLOCK);
    options.ssl_client_options(
        proton::ssl_client_options(authority.string(), proton::ssl::VERIFY_PEER_NAME));
  }
  return options;
}

class Conversation final : public proton::messaging_handler {
 public:
  Conversation(Store& store, const BrokerDefinition& broker,
               const std::shared_ptr<Mailbox>& mailbox, const OnChange& changed)
      : store_(store), broker_(broker), mailbox_(mailbox), changed_(changed) {}

  void run() {
    proton::container container(*this, "daybook-" + hexadecimal(randomBytes(8)));
    try {
      options_ = optionsFor(broker_, store_.folder);
      container.run();
    } catch (const std::exception& error) {
      note(error.what());
    }
    note(*timed_out_ ? "it did not answer in " + describeDuration(patience())
                     : "it closed the connection");
    end();
  }

 private:
  Duration patience() const { return 2 * broker_.heartbeat; }

  void note(const std::string& why) { why_ = why_.empty() ? printable(why) : why_; }

  // Proton's objects must go before their container does.
  void end() {
    std::unique_lock lock(mailbox_->mutex);
    mailbox_->wake = mailbox_->abort = {};
    lock.unlock();
    changed_(why_);
    if (links_) {
      links_->abandon(why_);
    }
    links_.reset();
    connection_ = {};
  }

  // The timer is the loop's, because a container does not stop while one of its own is pending.
  void on_container_start(proton::container& container) override {
    container.connect(broker_.url, options_);
    const std::lock_guard lock(mailbox_->mutex);
    mailbox_->abort = [&container] { container.stop(); };
    if (mailbox_->closing) {
      mailbox_->abort();
    }
    deadline_ = store_.loop.after(patience(), [mailbox = mailbox_, timed_out = timed_out_] {
      const std::lock_guard guard(mailbox->mutex);
      if (mailbox->abort && !mailbox->wake) {
        *timed_out = true;
        mailbox->abort();
      }
    });
  }

  void on_connection_open(proton::connection& connection) override {
    deadline_.reset();
    connection_ = connection;
    links_.emplace(store_, mailbox_, connection);
    std::unique_lock lock(mailbox_->mutex);
    mailbox_->wake = [this] { connection_.wake(); };
    lock.unlock();
    changed_(std::nullopt);
    on_connection_wake(connection);
  }

  void on_connection_wake(proton::connection& connection) override {
    if (links_ && !leaving_ && !links_->serveMailbox()) {
      leaving_ = true;
      connection.close();
    }
  }

  // From here on Proton may free the connection, so nobody may wake it.
  void on_transport_close(proton::transport& /*transport*/) override {
    const std::lock_guard lock(mailbox_->mutex);
    mailbox_->wake = {};
  }

  void on_transport_error(proton::transport& transport) override {
    if (!*timed_out_) {
      note(reasonOf(transport.error()));
    }
  }
  void on_connection_error(proton::connection& connection) override {
    note(reasonOf(connection.error()));
  }
  // A link's or a session's error is read when it closes.
  void on_error(const proton::error_condition& /*error*/) override {}

  void on_sendable(proton::sender& sender) override { links_->sendWaiting(sender); }
  void on_tracker_settle(proton::tracker& tracker) override { links_->settled(tracker); }
  void on_receiver_open(proton::receiver& receiver) override { links_->attached(receiver); }
  void on_message(proton::delivery& delivery, proton::message& message) override {
    links_->arrived(delivery, message);
  }

  void on_sender_close(proton::sender& link) override { links_->broke(link); }
  void on_sender_detach(proton::sender& link) override { links_->broke(link); }
  void on_receiver_close(proton::receiver& link) override { links_->broke(link); }
  void on_receiver_detach(proton::receiver& link) override { links_->broke(link); }
  void on_session_close(proton::session& session) override {
    links_->broke(session, reasonOf(session.error()));
  }

  Store& store_;
  const BrokerDefinition& broker_;
  const std::shared_ptr<Mailbox> mailbox_;
  const OnChange& changed_;
  proton::connection_options options_;
  proton::connection connection_;
  std::optional<Links> links_;
  EventLoop::Timer deadline_;
  const std::shared_ptr<std::atomic<bool>> timed_out_ = std::make_shared<std::atomic<bool>>(false);
  bool leaving_ = false;
  std::string why_;
};

}  // namespace

void converse(Store& store, const BrokerDefinition& broker, const std::shared_ptr<Mailbox>& mailbox,
              const OnChange& changed) {
  Conversation(store, broker, mailbox, changed).run();
}

}  // namespace daybook::broker
