#include "engine/api/gate.h"

#include "engine/access/owner.h"
#include "engine/api/roster.h"
#include "engine/protocol/access.h"

namespace daybook {

protocol::Caller Gate::identify(const Head& head) const {
  if (head.local != nullptr && head.authorization.empty()) {
    return *head.local;
  }
  if (head.local != nullptr && head.authorization == protocol::console_authorization) {
    const Role role = catalog_.published()->part<ConsoleDefinition>().role;
    return {head.local->name, role, role == Role::admin};
  }
  constexpr std::string_view scheme = "Bearer ";
  if (!equalIgnoringCase(head.authorization.substr(0, scheme.size()), scheme)) {
    fail(ErrorCode::unauthorized, "this needs the header Authorization: Bearer TOKEN");
  }
  auto holder = tokens_.holderOf(trimmed(head.authorization.substr(scheme.size())));
  if (!holder) {
    fail(ErrorCode::unauthorized, "the token is unknown, revoked or expired");
  }
  holder->owns_site = head.local != nullptr && holder->role == Role::admin;
  return std::move(*holder);
}

Gate::Pass Gate::admit(const Head& head) const {
  Pass pass;
  for (const Operations::Entry& entry : operations_.entries()) {
    if (head.method != (entry.route.method == protocol::Method::get ? "GET" : "POST")) {
      continue;
    }
    if (auto parameters = protocol::match(entry.route, head.target)) {
      pass = {&entry, std::move(*parameters)};
      pass.index = static_cast<std::size_t>(&entry - operations_.entries().data());
      break;
    }
  }
  const bool open_to_all =
      pass.operation != nullptr && pass.operation->route.right == protocol::Right::none;
  if (!open_to_all) {
    pass.caller = identify(head);
  }
  if (pass.operation == nullptr) {
    // Without the query, where a careless client puts its secrets.
    fail(ErrorCode::not_found, "there is no operation {} {}", printable(head.method),
         cited(head.target.substr(0, head.target.find('?'))));
  }
  if (const protocol::Right right = pass.operation->route.right; !pass.caller.has(right)) {
    fail(ErrorCode::forbidden, "this needs {}", protocol::whoHas(right));
  }
  if (store_.closing) {
    fail(ErrorCode::unavailable, "the engine is stopping");
  }
  if (pass.operation->needs == Operations::Needs::applied_site &&
      catalog_.published()->version == 0) {
    fail(ErrorCode::not_found, "this site has not been applied yet; run apply");
  }
  pass.body_bytes = pass.operation->signature.body_bytes.value_or(open_to_all ? Roster::small_body
                                                                              : limits::body_bytes);
  return pass;
}

int httpStatusOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::usage:
      return 400;
    case ErrorCode::unauthorized:
      return 401;
    case ErrorCode::forbidden:
      return 403;
    case ErrorCode::not_found:
      return 404;
    case ErrorCode::conflict:
    case ErrorCode::refused:
      return 409;
    case ErrorCode::too_large:
      return 413;
    case ErrorCode::invalid:
      return 422;
    case ErrorCode::unavailable:
    case ErrorCode::unreachable:
      return 503;
    case ErrorCode::internal:
      break;
  }
  return 500;
}

}  // namespace daybook
