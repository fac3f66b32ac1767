#pragma once

#include <QString>

#include <filesystem>
#include <string_view>

#include "engine/values/error.h"

// Between the engine's UTF-8 and Qt's strings.
namespace daybook::console {

inline QString toQt(std::string_view text) {
  return QString::fromUtf8(text.data(), std::ssize(text));
}

inline std::filesystem::path toPath(const QString& text) {
  return text.toStdString();
}

// The engine's messages start in lower case, often with a name that must stay as it is.
inline QString messageOf(const Error& error) {
  return toQt(error.what());
}

}  // namespace daybook::console
