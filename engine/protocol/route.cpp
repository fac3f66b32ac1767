#include "engine/protocol/route.h"

namespace daybook::protocol {

bool Caller::has(Right right) const {
  switch (right) {
    case Right::none:
    case Right::own_results:
      return true;
    case Right::submit:
      return role == Role::sender || role == Role::admin;
    case Right::view:
      return role >= Role::viewer;
    case Right::operate:
      return role >= Role::operator_;
    case Right::support:
      return role >= Role::support;
    case Right::supervise:
      return role >= Role::supervisor;
    case Right::administer:
      return role == Role::admin;
    case Right::own_site:
      break;
  }
  return owns_site;
}

std::string_view whoHas(Right right) {
  switch (right) {
    case Right::none:
    case Right::own_results:
      return "any role";
    case Right::submit:
      return "the sender or admin role";
    case Right::view:
      return "the viewer role or above";
    case Right::operate:
      return "the operator role or above";
    case Right::support:
      return "the support role or above";
    case Right::supervise:
      return "the supervisor role or above";
    case Right::administer:
      return "the admin role";
    case Right::own_site:
      break;
  }
  return "the site's owner, on the site's own machine";
}

}  // namespace daybook::protocol
