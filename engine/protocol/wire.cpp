#include "engine/protocol/wire.h"

#include <QByteArray>

#include <charconv>

namespace daybook::protocol {
namespace {

// Points too, so that nothing on the way takes a key ".." for a step up the path.
std::string percentEncoded(const std::string& text) {
  return QByteArray::fromStdString(text).toPercentEncoding({}, ".").toStdString();
}

std::string percentDecoded(std::string_view text, char plus) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '%') {
      decoded += text[at] == '+' ? plus : text[at];
      continue;
    }
    const std::string_view digits = text.substr(at + 1, 2);
    unsigned char byte = 0;
    if (digits.size() < 2 ||
        std::from_chars(digits.begin(), digits.end(), byte, 16).ptr != digits.end()) {
      fail(ErrorCode::usage, "{} has a % that two hexadecimal digits do not follow", cited(text));
    }
    decoded += static_cast<char>(byte);
    at += 2;
  }
  if (!isUtf8(decoded)) {
    fail(ErrorCode::usage, "{} is not UTF-8", cited(text));
  }
  return decoded;
}

// Takes `text` up to the separator, which stays.
std::string_view takeUntil(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(head.size());
  return head;
}

}  // namespace

WireRequest spread(const Route& route, std::string members, std::optional<std::string> raw_body) {
  const bool in_query = route.method == Method::get || raw_body;
  std::string target(route.path);
  std::string query;
  const JsonDocument document(members);
  for (const auto& [name, value] : document.root().members()) {
    const std::string slot = fmt::format("{{{}}}", name);
    if (const std::size_t at = target.find(slot); at != std::string::npos) {
      target.replace(at, slot.size(), percentEncoded(value.plain()));
    } else if (in_query && !value.isNull()) {
      query +=
          fmt::format("{}{}={}", query.empty() ? '?' : '&', name, percentEncoded(value.plain()));
    }
  }
  return {route.method, target + query,
          in_query ? std::move(raw_body).value_or("") : std::move(members)};
}

std::optional<Parameters> match(const Route& route, std::string_view target) {
  std::string_view path = takeUntil(target, '?');
  Parameters parameters;
  for (std::string_view pattern = route.path; !pattern.empty() || !path.empty();) {
    if (pattern.starts_with('{')) {
      const std::string_view name = takeUntil(pattern, '}').substr(1);
      pattern.remove_prefix(1);
      // A key may hold slashes, so it takes all that is left. Any other that did would hide the
      // routes below it.
      parameters.emplace_back(name, takeUntil(path, pattern.empty() && name == "key" ? '?' : '/'));
    } else if (const std::string_view fixed = takeUntil(pattern, '{');
               !fixed.empty() && path.starts_with(fixed)) {
      path.remove_prefix(fixed.size());
    } else {
      return std::nullopt;
    }
  }
  for (auto& parameter : parameters) {
    parameter.second = percentDecoded(parameter.second, '+');
  }
  while (target.size() > 1) {
    target.remove_prefix(1);
    std::string_view pair = takeUntil(target, '&');
    const std::string_view name = takeUntil(pair, '=');
    parameters.emplace_back(percentDecoded(name, ' '),
                            percentDecoded(pair.substr(pair.empty() ? 0 : 1), ' '));
  }
  return parameters;
}

std::string errorJson(const Error& error) {
  std::string json = fmt::format(R"({{"error":{{"code":"{}","message":)", nameOf(error.code()));
  appendJsonString(json, error.what());
  return json + "}}";
}

Error errorFromJson(std::string_view json) {
  const JsonDocument document(json);
  const JsonView error = document.root().find("error").value();
  return {named<ErrorCode>(error.find("code").value().string()).value_or(ErrorCode::internal),
          error.find("message").value().plain()};
}

}  // namespace daybook::protocol
