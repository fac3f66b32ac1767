#pragma once

#include "engine/protocol/site.h"

// People, their sessions, and what the API tells about itself.
namespace daybook::protocol {

// As the Authorization header on the site's socket, it asks for [console] role.
inline constexpr std::string_view console_authorization = "Console";
inline constexpr std::size_t shortest_password = 8;

struct UserInfo {
  std::string name;
  Role role = Role::viewer;
  Instant added_at;
  std::optional<Instant> signed_in_at;
};
BOOST_DESCRIBE_STRUCT(UserInfo, (), (name, role, added_at, signed_in_at))

struct AddUser {
  static constexpr Route route{Method::post, "/v1/users", Right::administer,
                               "Add a person, who signs in by name and password"};
  using Response = UserInfo;
  std::string name;
  Role role = Role::viewer;
  std::string password;
};
BOOST_DESCRIBE_STRUCT(AddUser, (), (name, role, password))

struct ListUsers {
  static constexpr Route route{Method::get, "/v1/users", Right::administer, "List the users"};
  using Response = std::vector<UserInfo>;
};
BOOST_DESCRIBE_STRUCT(ListUsers, (), ())

struct ChangeUser {
  static constexpr Route route{Method::post, "/v1/users/{name}/change", Right::administer,
                               "Give a user another role or password, and end their sessions"};
  using Response = UserInfo;
  std::string name;
  std::optional<Role> role;
  std::optional<std::string> password;
};
BOOST_DESCRIBE_STRUCT(ChangeUser, (), (name, role, password))

struct RemoveUser {
  static constexpr Route route{Method::post, "/v1/users/{name}/remove", Right::administer,
                               "Remove a user, and end their sessions"};
  using Response = Done;
  std::string name;
};
BOOST_DESCRIBE_STRUCT(RemoveUser, (), (name))

struct SessionInfo {
  std::string token;
  std::string name;
  Role role = Role::viewer;
  Instant expires_at;
};
BOOST_DESCRIBE_STRUCT(SessionInfo, (), (token, name, role, expires_at))

struct SignIn {
  static constexpr Route route{Method::post, "/v1/sessions", Right::none,
                               "Exchange a name and password for a token that lasts a day"};
  using Response = SessionInfo;
  std::string name;
  std::string password;
};
BOOST_DESCRIBE_STRUCT(SignIn, (), (name, password))

struct SignOut {
  static constexpr Route route{Method::post, "/v1/sessions/end", Right::own_results,
                               "End one of the caller's own sessions"};
  using Response = Done;
  std::string token;
};
BOOST_DESCRIBE_STRUCT(SignOut, (), (token))

struct ChangePassword {
  static constexpr Route route{Method::post, "/v1/password", Right::own_results,
                               "Change the caller's own password, and give a new session"};
  using Response = SessionInfo;
  std::string password;
  std::string new_password;
};
BOOST_DESCRIBE_STRUCT(ChangePassword, (), (password, new_password))

struct AddressInfo {
  // Nothing if only the site's socket is served.
  std::optional<std::string> url;
  // With TLS.
  std::optional<std::string> fingerprint;
  // In the site's folder, if the certificate is the site's own.
  std::optional<std::string> ca_file;
};
BOOST_DESCRIBE_STRUCT(AddressInfo, (), (url, fingerprint, ca_file))

struct GetAddress {
  static constexpr Route route{Method::get, "/v1/address", Right::view,
                               "Tell where the engine listens, and its certificate's fingerprint"};
  using Response = AddressInfo;
};
BOOST_DESCRIBE_STRUCT(GetAddress, (), ())

struct GetOpenApi {
  static constexpr Route route{Method::get, "/openapi.json", Right::own_results,
                               "Describe every operation, as OpenAPI 3.1"};
  using Response = RawJson;
};
BOOST_DESCRIBE_STRUCT(GetOpenApi, (), ())

struct GetMetrics {
  static constexpr Route route{Method::get, "/metrics", Right::view,
                               "Give the site's figures, as Prometheus text"};
  static constexpr std::string_view media_type = "text/plain; version=0.0.4; charset=utf-8";
  using Response = std::string;
};
BOOST_DESCRIBE_STRUCT(GetMetrics, (), ())

}  // namespace daybook::protocol
