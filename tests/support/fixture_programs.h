#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Outside programs for tests, built by the target fixture-programs.
//
//   PROBE, PROBE.so       does what it is told, as below
//   TRIVIAL, TRIVIAL.so   does nothing
//   NOENTRY.so            has no VA_Main
//   LOYALTY, LOYALTY.so, spool.sh, vat.py   the examples
//
// The probe's order is ACTION[:ARGUMENT][/anything]. It is the first line of the site's file
// probe.action or, if there is none, param1: so a transaction's key can give it.
//
//   (any other)   succeeds with {"calls":N}, where N counts the calls of this process
//   echo          succeeds with its input
//   large:N       succeeds with N KiB of spaces
//   refuse[:N]    fails with the code N, or 1, and "the probe refuses"
//   later[:N]     fails with 75: always, or the first N times that it gets this param1
//   crash[:N]     dies of SIGSEGV: always, or the first N times
//   exit:N        calls exit(N)
//   hang          never returns
//   wait:FILE     succeeds once the site has that file
//   sleep:N       succeeds after N ms
//   print:TEXT    prints to stderr, and succeeds
//   noisy:N       prints N MiB to each of stdout and stderr, and succeeds
//   linger        succeeds, leaving a detached descendant whose id is in probe.descendants
//   fork          leaves such a descendant, and never returns
//
// It crashes as it is loaded if the site has probe.crash-on-load, and adds a line to probe.exits
// when its exit handlers run.
namespace daybook::test {

std::filesystem::path fixtureFolder();
// Copies one into the site's programs/. Any that is there is replaced, not written over.
void installFixture(const std::filesystem::path& site_folder, std::string_view file);

struct ProbeCall {
  std::string param1;
  std::string param2;
  std::int64_t id = 0;
  int pid = 0;
};
// The calls that the probe has begun in this site, in order.
std::vector<ProbeCall> probeCalls(const std::filesystem::path& site_folder);
std::vector<int> probeDescendants(const std::filesystem::path& site_folder);

// False for a zombie too.
bool isRunning(std::int64_t pid);

}  // namespace daybook::test
