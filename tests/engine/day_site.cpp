#include "tests/engine/day_site.h"

namespace daybook::test {

Files DaySite::filesWith(const std::vector<std::string>& targets, const std::string& day,
                         const std::string& more) {
  std::string toml = "[day]\n" + day + '\n';
  for (const std::string& name : targets) {
    toml += fmt::format(
        "[[day.target]]\nname = \"{0}\"\nprogram = \"{0}\"\n"
        "[program.{0}]\nrun = [\"sh\", \"target.sh\", \"{0}\"]\n",
        name);
  }
  return Shop{.more = toml + more, .extra = {{"target.sh", R"(cat > "$1.$2.json"
echo "$1 $2" >> calls.log
if [ -e "$1.$2.sh" ]; then . "./$1.$2.sh"; fi
)"}}}.files();
}

void DaySite::script(const std::string& call, const std::string& commands) const {
  files().write(call + ".sh", commands + '\n');
}

std::string DaySite::called(const std::string& action) const {
  const std::string log = files().read("calls.log");
  std::vector<std::string> names;
  for (const std::string_view line : split(log, '\n')) {
    if (line.ends_with(action)) {
      names.emplace_back(split(line, ' ').front());
    }
  }
  return joined(names, " ");
}

protocol::DayInfo DaySite::day(Date date) const {
  return call(protocol::ShowDay{date});
}

protocol::DayInfo DaySite::end(protocol::EndDay request) const {
  const protocol::DayInfo begun = call(std::move(request));
  return begun.state == DayState::complete_in_progress ? after(begun.state, begun.date) : begun;
}

protocol::DayInfo DaySite::after(DayState state, Date date) const {
  return call(protocol::AwaitDay{date, state});
}

std::string namesOf(const std::vector<protocol::CheckFailure>& failures) {
  std::vector<std::string> names;
  names.reserve(failures.size());
  for (const protocol::CheckFailure& failure : failures) {
    names.push_back(failure.name + (failure.is_target ? fmt::format(":{}", failure.code) : ""));
  }
  return joined(names, " ");
}

std::string statesOf(const protocol::DayInfo& day) {
  std::vector<std::string> states;
  states.reserve(day.targets.size());
  for (const protocol::TargetInfo& target : day.targets) {
    states.emplace_back(nameOf(target.state));
  }
  return joined(states, " ");
}

}  // namespace daybook::test
