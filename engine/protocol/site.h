#pragma once

#include "engine/protocol/route.h"

// The site itself: its engine, its definitions, its books and who may use it.
namespace daybook::protocol {

struct Health {
  static constexpr Route route{Method::get, "/healthz", Right::none,
                               "Tell that the engine answers"};
  using Response = Done;
};
BOOST_DESCRIBE_STRUCT(Health, (), ())

struct EngineInfo {
  // False for an engine that a command runs for its own duration.
  bool resident = false;
  std::int64_t pid = 0;
  // The TCP address that it serves, if any.
  std::optional<std::string> listen;
};
BOOST_DESCRIBE_STRUCT(EngineInfo, (), (resident, pid, listen))

struct Attach {
  static constexpr Route route{Method::post, "/v1/engine/attach", Right::own_site,
                               "Keep a command's engine running while this connection is open"};
  using Response = EngineInfo;
  bool run_monitors = false;
};
BOOST_DESCRIBE_STRUCT(Attach, (), (run_monitors))

struct FieldInfo {
  std::string name;
  FieldKind kind = FieldKind::text;
  bool optional = false;
};
BOOST_DESCRIBE_STRUCT(FieldInfo, (), (name, kind, optional))

struct TypeInfo {
  std::string name;
  std::string queue;
  std::string program;
  std::vector<FieldInfo> fields;
};
BOOST_DESCRIBE_STRUCT(TypeInfo, (), (name, queue, program, fields))

struct MasterInfo {
  std::string name;
  std::vector<FieldInfo> fields;
};
BOOST_DESCRIBE_STRUCT(MasterInfo, (), (name, fields))

struct SiteInfo {
  std::string id;
  std::string name;
  std::string time_zone;
  std::string currency;
  std::int64_t money_decimals = 2;
  std::int64_t definitions = 0;
  std::vector<TypeInfo> types;
  std::vector<MasterInfo> masters;
  Caller caller;
};
BOOST_DESCRIBE_STRUCT(SiteInfo, (),
                      (id, name, time_zone, currency, money_decimals, definitions, types, masters,
                       caller))

struct GetSite {
  static constexpr Route route{Method::get, "/v1/site", Right::view,
                               "Describe the site, its types and its master files"};
  using Response = SiteInfo;
};
BOOST_DESCRIBE_STRUCT(GetSite, (), ())

struct Applied {
  std::int64_t version = 0;
  // In words; empty if the files are as they were.
  std::vector<std::string> changes;
};
BOOST_DESCRIBE_STRUCT(Applied, (), (version, changes))

struct Apply {
  static constexpr Route route{Method::post, "/v1/definitions", Right::own_site,
                               "Check site.toml with its files, and make them the definitions"};
  using Response = Applied;
  bool dry_run = false;
};
BOOST_DESCRIBE_STRUCT(Apply, (), (dry_run))

struct Verdict {
  bool ok = false;
  std::vector<std::string> problems;
  std::int64_t transactions = 0;
};
BOOST_DESCRIBE_STRUCT(Verdict, (), (ok, problems, transactions))

struct Verify {
  static constexpr Route route{Method::post, "/v1/verify", Right::view,
                               "Recompute the control totals from the rows"};
  using Response = Verdict;
};
BOOST_DESCRIBE_STRUCT(Verify, (), ())

struct JournalEntry {
  std::int64_t id = 0;
  Instant at;
  std::string actor;
  // A past tense: "initiated", "cancelled", "applied".
  std::string action;
  // A kind and a name: "monitor sales", "invoice 536365".
  std::string subject;
  std::string detail;
};
BOOST_DESCRIBE_STRUCT(JournalEntry, (), (id, at, actor, action, subject, detail))

struct ListJournal {
  static constexpr Route route{Method::get, "/v1/journal", Right::view,
                               "List who did what, newest first"};
  using Response = std::vector<JournalEntry>;
  std::optional<std::string> subject;
  std::optional<std::int64_t> before;
  std::int64_t limit = 100;
};
BOOST_DESCRIBE_STRUCT(ListJournal, (), (subject, before, limit))

struct TokenInfo {
  std::string name;
  Role role = Role::sender;
  Instant added_at;
};
BOOST_DESCRIBE_STRUCT(TokenInfo, (), (name, role, added_at))

struct NewToken : TokenInfo {
  std::string token;
};
BOOST_DESCRIBE_STRUCT(NewToken, (TokenInfo), (token))

struct AddToken {
  static constexpr Route route{Method::post, "/v1/tokens", Right::administer,
                               "Make a token, which is shown this once"};
  using Response = NewToken;
  std::string name;
  Role role = Role::sender;
};
BOOST_DESCRIBE_STRUCT(AddToken, (), (name, role))

struct ListTokens {
  static constexpr Route route{Method::get, "/v1/tokens", Right::administer, "List the tokens"};
  using Response = std::vector<TokenInfo>;
};
BOOST_DESCRIBE_STRUCT(ListTokens, (), ())

struct RevokeToken {
  static constexpr Route route{Method::post, "/v1/tokens/{name}/revoke", Right::administer,
                               "Make a token useless, at once"};
  using Response = Done;
  std::string name;
};
BOOST_DESCRIBE_STRUCT(RevokeToken, (), (name))

}  // namespace daybook::protocol
