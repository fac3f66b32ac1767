#pragma once

#include <QTemporaryDir>
#include <QTest>

#include <future>
#include <optional>

#include "engine/programs/outside_programs.h"
#include "engine/values/names.h"
#include "tests/support/fixture_programs.h"
#include "tests/support/suite.h"

namespace daybook {

BOOST_DESCRIBE_ENUM(Ending, succeeded, refused, passing, unknown, cannot_start)

// For QCOMPARE.
inline char* toString(Ending ending) {
  return qstrdup(std::string(nameOf(ending)).c_str());
}

}  // namespace daybook

namespace daybook::test {

// A run that has been started.
struct Running {
  // Waits for them, and throws if they do not come.
  std::vector<CallResult> results();
  bool finished() const;

  std::future<std::vector<CallResult>> future;
  OutsideProgram::Stop stop;
};

// A site's folder, with the probe in it, and its outside programs without the rest of the engine.
// It has one program at a time.
class ProgramSite {
 public:
  ProgramSite();
  explicit ProgramSite(ProgramDefinition program);
  ~ProgramSite();

  void define(ProgramDefinition program);
  Running start(std::vector<Call> calls);
  std::vector<CallResult> run(std::vector<Call> calls) { return start(std::move(calls)).results(); }
  CallResult call(Call call) { return run({std::move(call)}).at(0); }
  // As the engine does when it ends.
  void close();

  OutsidePrograms& programs() { return *programs_; }
  const std::filesystem::path& folder() const { return folder_; }
  void write(const std::string& file, std::string_view text) const;
  void writeScript(const std::string& name, std::string_view text) const;
  std::string read(const std::string& file) const;

 private:
  QTemporaryDir temporary_;
  std::filesystem::path folder_;
  EventLoop loop_{2};
  std::optional<OutsidePrograms> programs_;
};

// The executable or library that `run = "NAME"` would define.
ProgramDefinition running(const std::string& name);
// A call that wants its result.
Call order(std::string param1);
std::vector<Call> orders(const std::vector<std::string>& params);

// The column `name`, with a row for the probe as each kind of program.
void addBothKinds();
ProgramDefinition probeOfRow();

}  // namespace daybook::test

#define VERIFY_CONTAINS(text, part) \
  QVERIFY2(std::string_view(text).find(part) != std::string::npos, std::string(text).c_str())
