#pragma once

#include "engine/protocol/codec.h"
#include "engine/protocol/route.h"

// How an operation travels as an HTTP request, in both directions.
namespace daybook::protocol {

struct WireRequest {
  Method method = Method::get;
  std::string target;
  std::string body;
};

// Names and values from the path and the query, decoded.
using Parameters = std::vector<std::pair<std::string, std::string>>;

template <class Operation>
concept HasRawBody = requires(Operation operation) { operation.body; };

// Spreads a request's members over the route's path, query and body.
WireRequest spread(const Route& route, std::string members, std::optional<std::string> raw_body);
// The parameters in `target`, if it is the route's.
std::optional<Parameters> match(const Route& route, std::string_view target);

template <class Operation>
WireRequest encode(Operation operation) {
  std::optional<std::string> raw_body;
  if constexpr (HasRawBody<Operation>) {
    raw_body = std::move(operation.body);
  }
  return spread(Operation::route, toJson(operation), std::move(raw_body));
}

template <class Operation>
Operation decode(const Parameters& parameters, std::string&& body) {
  Operation operation{};
  const bool json_body = !HasRawBody<Operation> && !body.empty();
  if (json_body || !parameters.empty()) {
    JsonDocument members(json_body ? std::string_view(body) : "{}");
    for (const auto& [name, value] : parameters) {
      members.set(name, value);
    }
    readJson(members.root(), operation, Unknown::refused);
  }
  if constexpr (HasRawBody<Operation>) {
    operation.body = std::move(body);
  }
  return operation;
}

// {"error": {"code", "message"}}
std::string errorJson(const Error& error);
Error errorFromJson(std::string_view json);

}  // namespace daybook::protocol
