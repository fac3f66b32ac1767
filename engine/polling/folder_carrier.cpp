#include <fcntl.h>
#include <sys/stat.h>

#include "engine/polling/carrier.h"
#include "engine/values/descriptor.h"
#include "engine/values/limits.h"

namespace daybook::polling {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Give = Turn::Give;

// A network share or a stick tells of no changes, so the folder is looked at this often.
constexpr Duration folder_glance = 250ms;
constexpr std::string_view extension = ".packet";

// A packet is the file FROM@TO@NUMBER.packet, which its receiver removes. One that only tells how
// things stand is FROM@TO@latest.packet, so those do not pile up while the peer is away.
class FolderCarrier final : public Carrier {
 public:
  FolderCarrier(Store& store, Links& links, const LinkDefinition& link, std::string own_site)
      : Carrier(store, links, link),
        folder_(store.folder / link.address),
        own_site_(std::move(own_site)) {}

  void poll(Task done) override {
    store().background.post(
        [this, self = shared_from_this(), done] { exchange(Give::always, done); });
  }

  void start() override { keepGoing({}); }

 private:
  void keepGoing(std::chrono::steady_clock::time_point next_beat) {
    later(std::min(folder_glance, link().every), [this, next_beat] {
      const auto now = std::chrono::steady_clock::now();
      const bool beats = now >= next_beat;
      exchange(beats ? Give::always : Give::news_or_answer,
               [this, next = beats ? now + link().every : next_beat] { keepGoing(next); });
    });
  }

  // Runs the step, and makes a failure the link's fault.
  bool attempt(const Task& step) {
    try {
      step();
      return true;
    } catch (const fs::filesystem_error& error) {
      setFault(fmt::format("{}: {}", folder_.string(), error.code().message()));
    } catch (const Error& error) {
      setFault(error.what());
    }
    return false;
  }

  void exchange(Give give, const Task& done) {
    const auto files = std::make_shared<std::set<fs::path>>();
    const bool found = attempt([&] {
      // A folder elsewhere that is missing is a stick or a share that is not there.
      if (fs::path(link().address).is_relative()) {
        fs::create_directories(folder_);
      }
      const std::string prefix = fmt::format("{}@{}@", link().name, own_site_);
      for (const fs::directory_entry& file : fs::directory_iterator(folder_)) {
        const fs::path& path = file.path();
        if (path.filename().string().starts_with(prefix) && path.extension() == extension) {
          files->insert(path);
        }
      }
    });
    if (found && (give == Give::always || !files->empty())) {
      setFault(std::nullopt);
    }
    found ? receive(files, [this, give, done] { send(give, done); }) : done();
  }

  // A file that cannot be opened is removed too: its sender will send what it held again.
  void receive(const std::shared_ptr<std::set<fs::path>>& files, const Task& done) {
    if (files->empty() || stopped()) {
      done();
      return;
    }
    const fs::path path = files->extract(files->begin()).value();
    std::string packet;
    if (!attempt([&] {
          packet =
              Descriptor::open(path, O_RDONLY | O_NONBLOCK).read(limits::body_bytes, path.string());
          fs::remove(path);
        })) {
      done();
      return;
    }
    take({.incoming = std::move(packet)},
         [this, files, done](const auto& /*result*/) { receive(files, done); });
  }

  void send(Give give, const Task& done) {
    take({.give = give}, [this, done](const std::optional<TurnResult>& result) {
      const bool written = result && result->outgoing && attempt([&] { write(*result); });
      written && result->advances && !stopped() ? send(Give::news, done) : done();
    });
  }

  void write(const TurnResult& result) const {
    const std::string stem = fmt::format("{}@{}@", own_site_, link().name);
    const fs::path unfinished = folder_ / fmt::format(".{}{}", stem, result.number);
    const Descriptor file = Descriptor::open(unfinished, O_WRONLY | O_CREAT | O_TRUNC);
    // The peer may be another user, and the packet is sealed.
    ::fchmod(file.get(), S_IRUSR | S_IWUSR | S_IRGRP | S_IROTH);
    file.write(*result.outgoing, unfinished.string());
    fs::rename(
        unfinished,
        folder_ / fmt::format("{}{}{}", stem,
                              result.advances ? fmt::format("{:016}", result.number) : "latest",
                              extension));
  }

  fs::path folder_;
  std::string own_site_;
};

}  // namespace

std::shared_ptr<Carrier> folderCarrier(Store& store, Links& links, const LinkDefinition& link,
                                       std::string own_site) {
  return std::make_shared<FolderCarrier>(store, links, link, std::move(own_site));
}

}  // namespace daybook::polling
