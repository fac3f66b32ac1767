#include "app/ctl/commands.h"
#include "app/ctl/invocation.h"
#include "app/ctl/password.h"
#include "app/ctl/table.h"
#include "engine/protocol/access.h"

namespace daybook::ctl {
namespace {

Parameter roleOption(Occurs occurs) {
  return {"--role ROLE", "The role", occurs, choicesOf<Role>()};
}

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

Report userReport(std::string_view verb, const Answer<protocol::UserInfo>& user) {
  return {user.json, fmt::format("{} {}, who has the {} role.\n", verb, printable(user.value.name),
                                 nameOf(user.value.role))};
}

Report runUserAdd(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  return userReport(
      "Added", invocation.ask(protocol::AddUser{
                   arguments.text("NAME"), *arguments.parsed("--role", protocol::parseNamed<Role>),
                   readPassword()}));
}

Report runUserChange(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  if (!arguments.has("--role") && !arguments.has("--password")) {
    fail(ErrorCode::usage, "give --role, --password or both");
  }
  return userReport(
      "Changed", invocation.ask(protocol::ChangeUser{
                     arguments.text("NAME"), arguments.parsed("--role", protocol::parseNamed<Role>),
                     arguments.has("--password") ? std::optional(readPassword()) : std::nullopt}));
}

Report runUserList(Invocation& invocation) {
  const auto [users, json] = invocation.ask(protocol::ListUsers{});
  Table table({"NAME", "ROLE", "ADDED", "LAST SIGNED IN"});
  for (const protocol::UserInfo& user : users) {
    table.add({user.name, std::string(nameOf(user.role)), invocation.localTime(user.added_at),
               user.signed_in_at ? invocation.localTime(*user.signed_in_at) : "never"});
  }
  return {json, users.empty() ? "There are no users.\n" : table.text()};
}

Report runUserRemove(Invocation& invocation) {
  const std::string name = invocation.arguments().text("NAME");
  return {invocation.ask(protocol::RemoveUser{name}).json,
          fmt::format("Removed {}.\n", printable(name))};
}

Report runAddress(Invocation& invocation) {
  const auto [address, json] = invocation.ask(protocol::GetAddress{});
  if (!address.url) {
    return {json, "The site is not on the network. Set `listen` under [api] in site.toml.\n"};
  }
  Table facts({"", ""});
  facts.add({"URL", *address.url});
  if (address.fingerprint) {
    facts.add({"Fingerprint", *address.fingerprint});
  }
  if (address.ca_file) {
    facts.add({"CA file", *address.ca_file + ", in the site's folder"});
  }
  return {json, facts.text()};
}

}  // namespace

Command tokenCommand() {
  const Parameter name{"NAME", "Who holds it, as the journal will say", Occurs::required};
  return group("token", "Give programs access over TCP",
               {{"add",
                 "Make a token and print it, this once",
                 {name, roleOption(Occurs::required)},
                 runTokenAdd,
                 {"token add till-1 --role sender"}},
                {"list", "List the tokens' names and roles", {}, runTokenList},
                {"revoke", "Make a token useless, at once", {name}, runTokenRevoke}});
}

Command userCommand() {
  const Parameter name{"NAME", "What the person signs in as", Occurs::required};
  return group(
      "user", "Let people sign in at a console",
      {{"add",
        "Add a user, with a password that is typed or piped in",
        {name, roleOption(Occurs::required)},
        runUserAdd},
       {"change",
        "Give a user another role or password, and end their sessions",
        {name, roleOption(Occurs::optional), {"--password", "Read a new one, as `add` does"}},
        runUserChange},
       {"list", "List the users", {}, runUserList},
       {"remove", "Remove a user, and end their sessions", {name}, runUserRemove}});
}

Command addressCommand() {
  return {"address", "Show the site's URL and its certificate's fingerprint", {}, runAddress};
}

}  // namespace daybook::ctl
