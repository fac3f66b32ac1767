#pragma once

#include "engine/protocol/jobs.h"
#include "engine/queues/queueing.h"

namespace daybook {

// Plain calls of programs, as items on a queue. For the writer.
class Jobs final : public ItemKind {
 public:
  static constexpr std::string_view kind = "job";

  Jobs(Catalog& catalog, Books& books, Sandbox& sandbox, Queues& queues);

  // Throws unless the program can be run as a job. A script that was written for transactions
  // cannot.
  void checkProgram(std::string_view name);
  ItemId add(Commit& commit, const protocol::RunJob& job, std::optional<std::string_view> schedule);
  void control(Commit& commit, const protocol::ControlJob& request);

  std::string_view name() const override { return kind; }
  const ProgramDefinition* programOf(const Item& item) const override;
  Call callFor(const Item& item) const override;
  void run(Commit& commit, const Item& item) override;
  void finish(Commit& commit, const Item& item) override;
  void discard(Commit& commit, const Item& item) override;

 private:
  Script& scriptOf(const ProgramDefinition& program);

  Catalog& catalog_;
  Books& books_;
  Sandbox& sandbox_;
  Queues& queues_;
};

// Throws unless a program can be given it.
void checkJobParameter(std::string_view text);

// Adds the operations on jobs and programs.
void serveJobs(Store& store, Catalog& catalog, Operations& operations, Queueing& queueing,
               Jobs& jobs, OutsidePrograms& programs);

}  // namespace daybook
