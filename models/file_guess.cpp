#include "models/file_guess.h"

#include <QRegularExpression>

#include "models/strings.h"

namespace daybook::console {
namespace {

// As the engine matches a header with a field.
QString folded(const std::string& name) {
  return toQt(name).toLower().remove(' ').remove('_');
}

std::optional<std::string> firstLike(const std::vector<std::string>& columns,
                                     const QString& pattern) {
  const QRegularExpression like(QRegularExpression::anchoredPattern(pattern));
  const auto found = std::ranges::find_if(
      columns, [&](const std::string& column) { return like.match(folded(column)).hasMatch(); });
  return found == columns.end() ? std::nullopt : std::optional(*found);
}

int fitOf(const protocol::TypeInfo& type, const std::vector<std::string>& columns) {
  int fit = 0;
  for (const protocol::FieldInfo& field : type.fields) {
    if (std::ranges::find(columns, folded(field.name), folded) != columns.end()) {
      ++fit;
    } else if (!field.optional) {
      --fit;
    }
  }
  return fit;
}

}  // namespace

protocol::FileOptions guessOptions(const std::vector<std::string>& columns,
                                   const std::vector<protocol::TypeInfo>& types,
                                   const std::string& file_name) {
  protocol::FileOptions guess;
  const auto best = std::ranges::max_element(
      types, {}, [&](const protocol::TypeInfo& type) { return fitOf(type, columns); });
  QString documents = "invoice|receipt|order|ticket|document";
  if (best != types.end()) {
    guess.type = best->name;
    documents += '|' + QRegularExpression::escape(folded(best->name));
  }
  if (const auto key = firstLike(columns, "key|id|ref|reference")) {
    guess.key = {*key};
  } else if (const auto shared = firstLike(columns, "(" + documents + ")(no|number|id|ref)?")) {
    guess.group_by = {*shared};
  } else {
    guess.batch = file_name;
  }
  return guess;
}

}  // namespace daybook::console
