#include "app/ctl/commands.h"
#include "app/ctl/invocation.h"
#include "app/ctl/table.h"

namespace daybook::ctl {
namespace {

Report runTokenAdd(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const auto [added, json] = invocation.ask(protocol::AddToken{
      arguments.text("NAME"), *arguments.parsed("--role", protocol::parseNamed<Role>)});
  // Only the token goes to stdout, so that a script can capture it.
  if (!invocation.wantsJson()) {
    fmt::print(stderr, "The {} token of {}, shown this once:\n", nameOf(added.role),
               printable(added.name));
  }
  return {json, added.token + "\n"};
}

Report runTokenList(Invocation& invocation) {
  const auto [tokens, json] = invocation.ask(protocol::ListTokens{});
  Table table({"NAME", "ROLE", "ADDED"});
  for (const protocol::TokenInfo& token : tokens) {
    table.add({token.name, std::string(nameOf(token.role)), invocation.localTime(token.added_at)});
  }
  return {json, tokens.empty() ? "There are no tokens.\n" : table.text()};
}

Report runTokenRevoke(Invocation& invocation) {
  const std::string name = invocation.arguments().text("NAME");
  return {invocation.ask(protocol::RevokeToken{name}).json,
          fmt::format("Revoked the token of {}.\n", printable(name))};
}

}  // namespace

Command tokenCommand() {
  const Parameter name{"NAME", "Who holds it, as the journal will say", Occurs::required};
  return group("token", "Give programs access over TCP",
               {{"add",
                 "Make a token and print it, this once",
                 {name, {"--role ROLE", "One of " + allNames<Role>(), Occurs::required}},
                 runTokenAdd},
                {"list", "List the tokens' names and roles", {}, runTokenList},
                {"revoke", "Make a token useless, at once", {name}, runTokenRevoke}});
}

}  // namespace daybook::ctl
