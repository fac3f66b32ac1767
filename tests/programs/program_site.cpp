#include "tests/programs/program_site.h"

#include <fstream>
#include <sstream>

#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook::test {

std::vector<CallResult> Running::results() {
  if (future.wait_for(std::chrono::minutes(2)) != std::future_status::ready) {
    fail(ErrorCode::internal, "the run did not end");
  }
  return future.get();
}

bool Running::finished() const {
  return future.wait_for(Duration::zero()) == std::future_status::ready;
}

ProgramSite::ProgramSite()
    : folder_(std::filesystem::canonical(temporary_.path().toStdString()) / "café no. 1") {
  installFixture(folder_, "PROBE");
  installFixture(folder_, "PROBE.so");
  programs_.emplace(loop_, folder_, systemClock());
}

ProgramSite::ProgramSite(ProgramDefinition program) : ProgramSite() {
  define(std::move(program));
}

ProgramSite::~ProgramSite() {
  close();
}

void ProgramSite::define(ProgramDefinition program) {
  program.name = "under-test";
  if (program.timeout == Duration::zero()) {
    program.timeout = std::chrono::minutes(10);
  }
  programs_->define({program});
}

Running ProgramSite::start(std::vector<Call> calls) {
  const auto promise = std::make_shared<std::promise<std::vector<CallResult>>>();
  Running run{.future = promise->get_future()};
  run.stop = programs_->find("under-test")->run(std::move(calls), [promise](auto results) {
    promise->set_value(std::move(results));
  });
  return run;
}

void ProgramSite::close() {
  loop_.stop();
  programs_.reset();
}

void ProgramSite::write(const std::string& file, std::string_view text) const {
  std::ofstream(folder_ / file) << text;
}

void ProgramSite::writeScript(const std::string& name, std::string_view text) const {
  write("programs/" + name, text);
  std::filesystem::permissions(folder_ / "programs" / name, std::filesystem::perms::owner_all);
}

std::string ProgramSite::read(const std::string& file) const {
  // An iterator would throw where a file of /proc loses its process after it was opened.
  std::ostringstream text;
  text << std::ifstream(folder_ / file).rdbuf();
  return text.str();
}

ProgramDefinition running(const std::string& name) {
  const bool library = lowerCase(name).ends_with(".dll") || name.ends_with(".so");
  return {.kind = library ? ProgramKind::library : ProgramKind::executable, .command = {name}};
}

Call order(std::string param1) {
  return {.id = ItemId{7}, .param1 = std::move(param1), .param2 = "sale", .wants_result = true};
}

std::vector<Call> orders(const std::vector<std::string>& params) {
  std::vector<Call> calls;
  std::ranges::transform(params, std::back_inserter(calls), order);
  return calls;
}

void addBothKinds() {
  QTest::addColumn<QString>("name");
  QTest::newRow("executable") << "PROBE";
  QTest::newRow("library") << "PROBE.DLL";
}

ProgramDefinition probeOfRow() {
  QFETCH(QString, name);
  return running(name.toStdString());
}

}  // namespace daybook::test
