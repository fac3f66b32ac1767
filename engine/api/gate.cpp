#include "engine/api/gate.h"

namespace daybook {

protocol::Caller Gate::identify(const Head& head) const {
  if (head.local != nullptr) {
    return *head.local;
  }
  constexpr std::string_view scheme = "Bearer ";
  if (!equalIgnoringCase(head.authorization.substr(0, scheme.size()), scheme)) {
    fail(ErrorCode::unauthorized, "this needs the header Authorization: Bearer TOKEN");
  }
  auto holder = tokens_.holderOf(trimmed(head.authorization.substr(scheme.size())));
  if (!holder) {
    fail(ErrorCode::unauthorized, "the token is unknown or revoked");
  }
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
      break;
    }
  }
  if (pass.operation != nullptr && pass.operation->route.right == protocol::Right::none) {
    return pass;
  }
  pass.caller = identify(head);
  if (pass.operation == nullptr) {
    fail(ErrorCode::not_found, "there is no operation {} {}", printable(head.method),
         cited(head.target));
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
