#pragma once

#include <string_view>

#include "engine/protocol/scalars.h"

namespace daybook::protocol {

enum class Method { get, post };

// What a caller needs for an operation.
enum class Right {
  none,
  submit,       // sender or admin
  own_results,  // any role, though a sender sees only what it sent
  view,
  operate,
  support,
  supervise,
  administer,
  own_site,  // the owner of the site's folder, on the Unix socket: never over TCP
};

// An operation is a described struct whose members are its request, with a static `route` and a
// `Response` type. Members named in the path as {name} travel there; the rest travel in the query
// of a GET and as the JSON body of a POST. An undescribed member `body` is sent as it is, and
// moves the rest to the query.
struct Route {
  Method method = Method::get;
  std::string_view path;
  Right right = Right::own_site;
  std::string_view summary;
};

struct Caller {
  std::string name;
  Role role = Role::viewer;
  bool owns_site = false;

  bool has(Right right) const;
};
BOOST_DESCRIBE_STRUCT(Caller, (), (name, role, owns_site))

// Completes "this needs …".
std::string_view whoHas(Right right);

}  // namespace daybook::protocol
