#include "engine/api/openapi.h"

#include <boost/core/demangle.hpp>

namespace daybook {
namespace {

using protocol::Right;
using protocol::toJson;
// Each is "name":value.
using Members = std::vector<std::string>;

std::string jsonObject(const Members& members) {
  return '{' + joined(members, ",") + '}';
}

std::string jsonMember(std::string_view name, std::string_view json) {
  return fmt::format("{}:{}", toJson(std::string(name)), json);
}

std::string textMember(std::string_view name, std::string_view text) {
  return jsonMember(name, toJson(std::string(text)));
}

std::string typeName(const Shape& shape) {
  const std::string whole = boost::core::demangle(shape.type->name());
  return whole.substr(whole.rfind(':') + 1);
}

std::string content(std::string_view media_type, std::string_view schema) {
  return jsonMember(media_type, jsonObject({jsonMember("schema", schema)}));
}

// Raw bodies have no declared shape, but this one is what most readers come for.
constexpr std::string_view transactions_path = "/v1/transactions";
constexpr std::string_view transactions_schema = R"({"oneOf":[
{"$ref":"#/components/schemas/Transaction"},
{"type":"array","items":{"$ref":"#/components/schemas/Transaction"}}]})";
constexpr std::string_view transaction_schema = R"({"type":"object",
"required":["type","key","data"],"properties":{"type":{"type":"string"},"key":{"type":"string"},
"date":{"type":"string","format":"date"},"order_key":{"type":"string"},
"data":{"type":["object","array"],"items":{"type":"object"},
"description":"The fields of the type or, for a group, an array of its lines"}}})";

struct RefusalDetail {
  ErrorCode code{};
  std::string message;
};
BOOST_DESCRIBE_STRUCT(RefusalDetail, (), (code, message))
struct Refusal {
  RefusalDetail error;
};
BOOST_DESCRIBE_STRUCT(Refusal, (), (error))

class ApiDocument {
 public:
  void add(const Operations::Entry& entry) {
    const protocol::Route& route = entry.route;
    const bool is_get = route.method == protocol::Method::get;
    Members operation{
        textMember("operationId", typeName(entry.signature.request())),
        textMember("summary", route.summary),
        textMember("description", route.right == Right::none
                                      ? "Needs no token."
                                      : fmt::format("Needs {}.", whoHas(route.right))),
        jsonMember("x-roles", rolesWith(route.right)),
        jsonMember("responses", responses(entry.signature))};
    if (route.right == Right::none) {
      operation.push_back(jsonMember("security", "[]"));
    }
    addRequest(operation, entry, is_get);
    paths_[std::string(route.path)].push_back(
        jsonMember(is_get ? "get" : "post", jsonObject(operation)));
  }

  std::string text() {
    const std::string refusal = content("application/json", schemaOf(shapeOf<Refusal>()));
    Members paths;
    for (const auto& [path, methods] : paths_) {
      paths.push_back(jsonMember(path, jsonObject(methods)));
    }
    Members schemas{jsonMember("Transaction", transaction_schema)};
    for (const auto& [name, schema] : schemas_) {
      schemas.push_back(jsonMember(name, schema));
    }
    return fmt::format(
        R"({{"openapi":"3.1.0","info":{{"title":"Daybook","version":"{}"}},)"
        R"("security":[{{"token":[]}}],"paths":{},"components":{{)"
        R"("securitySchemes":{{"token":{{"type":"http","scheme":"bearer"}}}},)"
        R"("responses":{{"Refusal":{{"description":"A refusal. After 503, the same request may )"
        R"(be sent again once Retry-After has passed.","content":{{{}}}}}}},"schemas":{}}}}})",
        version(), jsonObject(paths), refusal, jsonObject(schemas));
  }

 private:
  // Over TCP.
  static std::string rolesWith(Right right) {
    std::vector<Role> roles;
    forEachNamed<Role>([&](Role role, std::string_view /*name*/) {
      if (protocol::Caller{.role = role}.has(right)) {
        roles.push_back(role);
      }
    });
    return toJson(roles);
  }

  std::string responses(const Signature& signature) {
    return fmt::format(R"({{"200":{{"description":"Done","content":{{{}}}}},)"
                       R"("default":{{"$ref":"#/components/responses/Refusal"}}}})",
                       content(signature.media_type, schemaOf(signature.response())));
  }

  void addRequest(Members& operation, const Operations::Entry& entry, bool is_get) {
    Members parameters;
    Members properties;
    for (const Shape::Member& member : entry.signature.request().members) {
      const Shape& shape = member.shape();
      const bool in_path =
          entry.route.path.find(fmt::format("{{{}}}", member.name)) != std::string_view::npos;
      if (in_path || is_get || entry.signature.raw_body) {
        parameters.push_back(
            fmt::format(R"({{"name":"{}","in":"{}","required":{},"schema":{}}})", member.name,
                        in_path ? "path" : "query", in_path,
                        schemaOf(shape.kind == Shape::Kind::optional ? shape.element() : shape)));
      } else {
        properties.push_back(jsonMember(member.name, schemaOf(shape)));
      }
    }
    operation.push_back(jsonMember("parameters", '[' + joined(parameters, ",") + ']'));

    Members bodies;
    if (entry.signature.raw_body && entry.route.path == transactions_path) {
      bodies = {content("application/json", transactions_schema),
                content("application/x-ndjson", "{}")};
    } else if (entry.signature.raw_body) {
      bodies = {content("application/octet-stream", "{}")};
    } else if (!properties.empty()) {
      bodies = {content("application/json",
                        fmt::format(R"({{"type":"object","additionalProperties":false,)"
                                    R"("properties":{}}})",
                                    jsonObject(properties)))};
    }
    if (!bodies.empty()) {
      operation.push_back(
          jsonMember("requestBody", jsonObject({jsonMember("content", jsonObject(bodies))})));
    }
  }

  std::string schemaOf(const Shape& shape) {
    using enum Shape::Kind;
    switch (shape.kind) {
      case any:
        return "{}";
      case boolean:
        return R"({"type":"boolean"})";
      case integer:
        return R"({"type":"integer","format":"int64"})";
      case duration:
        return R"({"type":"integer","format":"int64","description":"Milliseconds"})";
      case number:
        return R"({"type":"number"})";
      case Shape::Kind::text:
        return R"({"type":"string"})";
      case amount:
        return R"({"type":"string","description":"Money, with all the site's decimals"})";
      case date:
        return R"({"type":"string","format":"date"})";
      case instant:
        return R"({"type":"string","format":"date-time"})";
      case optional:
        return fmt::format(R"({{"anyOf":[{},{{"type":"null"}}]}})", schemaOf(shape.element()));
      case list:
        return fmt::format(R"({{"type":"array","items":{}}})", schemaOf(shape.element()));
      case choice:
      case object:
        break;
    }
    const std::string name = typeName(shape);
    // Entered first, so that a type that contains itself comes to an end.
    if (const auto [entry, is_new] = schemas_.try_emplace(name); is_new) {
      entry->second = namedSchema(shape);
    }
    return fmt::format(R"({{"$ref":"#/components/schemas/{}"}})", name);
  }

  std::string namedSchema(const Shape& shape) {
    std::vector<std::string> names;
    Members properties;
    for (const Shape::Member& member : shape.members) {
      names.emplace_back(member.name);
      if (member.shape != nullptr) {
        properties.push_back(jsonMember(member.name, schemaOf(member.shape())));
      }
    }
    return shape.kind == Shape::Kind::choice
               ? fmt::format(R"({{"type":"string","enum":{}}})", toJson(names))
               : fmt::format(R"({{"type":"object","properties":{}}})", jsonObject(properties));
  }

  std::map<std::string, Members> paths_;
  std::map<std::string, std::string> schemas_;
};

}  // namespace

std::string describeApi(const Operations& operations) {
  ApiDocument document;
  for (const Operations::Entry& entry : operations.entries()) {
    document.add(entry);
  }
  return document.text();
}

}  // namespace daybook
