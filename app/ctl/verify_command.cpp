#include "app/ctl/commands.h"
#include "app/ctl/invocation.h"

namespace daybook::ctl {
namespace {

Report runVerify(Invocation& invocation) {
  const auto [verdict, json] = invocation.ask(protocol::Verify{});
  if (verdict.ok) {
    return {json, fmt::format("The books balance: {} checked.\n",
                              counted(verdict.transactions, "transaction"))};
  }
  return {json, "", "the books failed their check:\n  " + joined(verdict.problems, "\n  ")};
}

}  // namespace

Command verifyCommand() {
  return {
      "verify", "Check the database and archives, and recompute the control totals", {}, runVerify};
}

}  // namespace daybook::ctl
