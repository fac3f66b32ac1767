#include "engine/programs/outside_programs.h"

#include <map>
#include <mutex>

#include "engine/programs/file_program.h"
#include "engine/programs/host_pool.h"
#include "engine/programs/http_program.h"

namespace daybook {
namespace {

// What makes the calls, for each kind of program.
struct Callers {
  Callers(EventLoop& loop, std::filesystem::path folder, const Clock& clock)
      : site_folder(std::move(folder)),
        hosts(std::make_shared<HostPool>(loop, site_folder, clock)),
        http(loop, site_folder),
        files(loop) {}

  const std::filesystem::path site_folder;
  const std::shared_ptr<HostPool> hosts;
  HttpCaller http;
  FileAppender files;
  BrokerCaller* brokers = nullptr;
};

class DefinedProgram : public OutsideProgram {
 public:
  DefinedProgram(const ProgramDefinition& definition, std::weak_ptr<Callers> callers)
      : definition_(std::make_shared<ProgramDefinition>(definition)),
        callers_(std::move(callers)) {}

  const HostPool::Program& definition() const { return definition_; }

  Stop run(std::vector<Call> calls, OnResults done) override {
    const auto callers = callers_.lock();
    if (!callers) {
      return [] {};
    }
    if (definition_->kind == ProgramKind::http) {
      return callers->http.run(definition_, std::move(calls), std::move(done));
    }
    if (definition_->kind == ProgramKind::amqp) {
      return callers->brokers->run(definition_, std::move(calls), std::move(done));
    }
    if (definition_->kind == ProgramKind::file) {
      return callers->files.run(callers->site_folder / definition_->file, std::move(calls),
                                std::move(done));
    }
    return callers->hosts->run(definition_, std::move(calls), std::move(done));
  }

 private:
  const HostPool::Program definition_;
  // Weak, so that whoever still holds a program cannot keep the hosts alive.
  const std::weak_ptr<Callers> callers_;
};

}  // namespace

struct OutsidePrograms::State {
  std::shared_ptr<Callers> callers;
  std::mutex mutex;
  std::map<std::string, std::shared_ptr<DefinedProgram>, std::less<>> programs;
};

OutsidePrograms::OutsidePrograms(EventLoop& loop, std::filesystem::path site_folder,
                                 const Clock& clock)
    : state_(std::make_unique<State>()) {
  site_folder = std::filesystem::weakly_canonical(std::filesystem::absolute(site_folder));
  state_->callers = std::make_shared<Callers>(loop, std::move(site_folder), clock);
}

OutsidePrograms::~OutsidePrograms() = default;

void OutsidePrograms::useBrokers(BrokerCaller& brokers) {
  state_->callers->brokers = &brokers;
}

std::optional<Obstacle> OutsidePrograms::obstacleTo(const ProgramDefinition& program) const {
  return program.kind == ProgramKind::amqp ? state_->callers->brokers->obstacleTo(program)
                                           : std::nullopt;
}

void OutsidePrograms::define(const std::vector<ProgramDefinition>& programs) {
  const std::scoped_lock lock(state_->mutex);
  auto before = std::exchange(state_->programs, {});
  std::vector<HostPool::Program> definitions;
  for (const ProgramDefinition& definition : programs) {
    if (definition.kind == ProgramKind::sql) {
      continue;
    }
    std::shared_ptr<DefinedProgram> program = before[definition.name];
    if (!program || *program->definition() != definition) {
      program = std::make_shared<DefinedProgram>(definition, state_->callers);
    }
    definitions.push_back(program->definition());
    state_->programs[definition.name] = std::move(program);
  }
  state_->callers->hosts->define(std::move(definitions));
}

void OutsidePrograms::preload() {
  state_->callers->hosts->preload();
}

std::shared_ptr<OutsideProgram> OutsidePrograms::find(std::string_view name) {
  const std::scoped_lock lock(state_->mutex);
  const auto found = state_->programs.find(name);
  return found == state_->programs.end() ? nullptr : found->second;
}

std::vector<HostInfo> OutsidePrograms::hosts() const {
  return state_->callers->hosts->libraryHosts();
}

void OutsidePrograms::recycle(std::string_view program) {
  state_->callers->hosts->recycle(program);
}

}  // namespace daybook
