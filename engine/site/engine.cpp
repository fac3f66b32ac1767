#include "engine/site/engine.h"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include <csignal>

#include "engine/access/users.h"
#include "engine/alarms/alarms.h"
#include "engine/api/metrics.h"
#include "engine/api/server.h"
#include "engine/broker/brokering.h"
#include "engine/days/business_days.h"
#include "engine/dispatch/file_events.h"
#include "engine/enquiries/enquiries.h"
#include "engine/intake/intake.h"
#include "engine/jobs/schedules.h"
#include "engine/masters/master_files.h"
#include "engine/polling/polling.h"
#include "engine/posting/register.h"
#include "engine/posting/submission.h"
#include "engine/posting/verifier.h"
#include "engine/site/attendance.h"
#include "engine/site/definition_files.h"
#include "engine/site/own_signals.h"
#include "engine/site/site_log.h"
#include "engine/site/site_operations.h"
#include "engine/site/startup.h"
#include "engine/site/tenancy.h"
#include "engine/stuck/stuck_desk.h"
#include "engine/upkeep/upkeep.h"

namespace daybook {

// Wiring only. Each part joins the writer and adds its sections and operations as it is made, so
// they stand here from the lowest layer up.
class Engine::Parts {
 public:
  Parts(const EngineOptions& options, std::unique_ptr<Tenancy> tenancy)
      : options_(options),
        tenancy_(std::move(tenancy)),
        log_(options.resident || !tenancy_->isNew() ? &options.folder : nullptr),
        store_(std::filesystem::absolute(options.folder), *options.clock) {
    serveSubmission(store_, catalog_, operations_, posting_, queueing_.watches);
    serveDefinitionFiles(store_, catalog_, operations_);
    serveRegister(operations_, queueing_.view, polling::waysOnward);
    serveCauses(operations_, queueing_.view);
    serveFixes(store_, catalog_, operations_, books_, sandbox_, queueing_.queues);
    serveEnquiries(store_, operations_);
    serveJobs(store_, catalog_, operations_, queueing_, jobs_, programs_);
    signalEndsOfDays(days_.closing, dispatch_);
    signalAlarms(alarms_, dispatch_);
    upkeep_.history.keepFrom(polling::firstPositionNeeded);
    serveSite(store_, catalog_, operations_, books_, queueing_, info_);
    serveMetrics(operations_, server_,
                 [this] { return statusOf(store_, catalog_, books_, queueing_.board); });
  }

  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  // No task may run while the parts are being destroyed.
  ~Parts() {
    store_.closing = true;
    file_events_.stop();
    server_.stop();
    brokering_.stop();
    store_.background.stop();
    store_.loop.stop();
    store_.background.discardTasks();
    store_.loop.discardTasks();
    store_.writer.discardCommands();
    if (catalog_.published()->version > 0) {
      tenancy_->keep();
    }
  }

  // Nothing is worked until the addresses are known to be free.
  void start() {
    if (const auto fault = startup_.recover()) {
      attendance_.refuseMonitors(*fault);
    }
    file_events_.start(options_.resident);
    server_.start();
    if (options_.resident) {
      spdlog::info("Daybook {} started", version());
      programs_.preload();
      startup_.beginWork([this](Commit& commit) {
        queueing_.pump.setEnabled(commit, true);
        schedules_.start(commit);
        polling_.carriers().start(commit);
      });
      intake_.start();
      days_.timetable.start();
      alarms_.start();
      upkeep_.start();
    }
  }

  void finish() {
    attendance_.close();
    store_.closing = true;
    file_events_.stop();
    intake_.stop();
    server_.stop();
    brokering_.stop();
    queueing_.finish();
    days_.closing.finish();
    if (options_.resident) {
      spdlog::info("Daybook stopped");
    }
  }

 private:
  void settleUnfinished(Commit& commit) {
    queueing_.start(commit);
    days_.closing.recover(commit);
    upkeep_.settleRestore(commit, queueing_.queues, days_.closing);
  }

  EngineOptions options_;
  std::unique_ptr<Tenancy> tenancy_;
  SiteLog log_;
  Store store_;
  Catalog catalog_{store_};
  Operations operations_{store_, catalog_};
  Books books_{store_, catalog_, operations_};
  Sandbox sandbox_{store_, catalog_, books_};
  OutsidePrograms programs_{store_.loop, store_.folder, store_.clock};
  Queueing queueing_{store_, catalog_, operations_, books_, sandbox_, programs_, options_.resident};
  Posting posting_{store_, catalog_, books_, sandbox_, queueing_};
  Verifier verifier_{store_, catalog_, operations_};
  MasterFiles masters_{store_, catalog_, operations_, books_, sandbox_};
  Alarms alarms_{store_, catalog_, operations_, books_, queueing_.board};
  Jobs jobs_{catalog_, books_, sandbox_, queueing_.queues};
  Schedules schedules_{store_, catalog_, operations_, jobs_};
  Dispatch dispatch_{store_, catalog_, operations_, books_, sandbox_, queueing_.queues};
  FileEvents file_events_{store_, catalog_, dispatch_};
  intake::Intake intake_{{store_, catalog_, posting_, queueing_.watches}, operations_, books_};
  BusinessDays days_{store_,   catalog_,  operations_,        books_,
                     sandbox_, programs_, queueing_.monitors, verifier_};
  polling::Polling polling_{
      store_,
      catalog_,
      operations_,
      books_,
      sandbox_,
      queueing_,
      posting_,
      masters_.maintenance,
      days_.closing,
      [this](Commit& commit, std::string_view event) { dispatch_.receive(commit, event); }};
  Upkeep upkeep_{store_, catalog_, operations_, books_, verifier_};
  broker::Brokering brokering_{store_,    catalog_, operations_,   books_,   programs_,
                               queueing_, posting_, days_.closing, polling_, options_.resident};
  Tokens tokens_{store_, operations_};
  Users users_{store_, operations_, tokens_};
  Gate gate_{store_, catalog_, operations_, tokens_};
  Server server_{store_, catalog_, operations_, gate_, options_.resident, options_.listen};
  std::function<protocol::EngineInfo()> info_ = [this] {
    return protocol::EngineInfo{options_.resident, ::getpid(), server_.tcpAddress()};
  };
  Attendance attendance_{store_, operations_, queueing_.pump, options_.resident, info_};
  Startup startup_{store_, [this](Commit& commit) { settleUnfinished(commit); }};
};

std::unique_ptr<Engine> Engine::tryStart(const EngineOptions& options) {
  // A limit on file size is then a write that fails, like a full disk, and not the end.
  std::signal(SIGXFSZ, SIG_IGN);
  std::unique_ptr<Tenancy> tenancy = Tenancy::tryTake(options);
  if (!tenancy) {
    return nullptr;
  }
  auto parts = std::make_unique<Parts>(options, std::move(tenancy));
  parts->start();
  return std::unique_ptr<Engine>(new Engine(std::move(parts)));
}

Engine::Engine(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Engine::~Engine() {
  try {
    parts_->finish();
  } catch (const std::exception& error) {
    spdlog::error("the engine stopped without finishing its work: {}", error.what());
  }
}

}  // namespace daybook
