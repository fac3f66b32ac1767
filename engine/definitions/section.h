#pragma once

#include <functional>
#include <map>
#include <memory>

#include "engine/definitions/program.h"
#include "engine/values/error.h"

namespace daybook {

// Gives the text of a file by its path from the site's folder, or throws.
using ReadFile = std::function<std::string(const std::string& path)>;

// A table of site.toml, with what the included files say of it underneath. A getter gives nothing
// for an absent key. For a wrong one it also notes the problem, with file and line, so that reading
// goes on and the user sees all problems at once. Keys that nobody asked for are problems too.
class Section {
 public:
  // The root, of site.toml and the files that it includes.
  explicit Section(const ReadFile& read);

  // Its own key: "sales" for [queue.sales].
  const std::string& name() const { return name_; }
  bool exists() const { return !layers_.empty(); }
  bool has(std::string_view key) const;
  bool isList(std::string_view key) const;
  // In the order of the file.
  std::vector<std::string> keys() const;

  std::optional<std::string> text(std::string_view key) const;
  std::string requiredText(std::string_view key) const;
  // A list, or one string for a list of one.
  std::vector<std::string> texts(std::string_view key) const;
  std::optional<std::int64_t> integer(std::string_view key, std::int64_t least,
                                      std::int64_t most) const;
  std::optional<bool> flag(std::string_view key) const;
  std::optional<Duration> duration(std::string_view key) const;
  std::optional<Date> date(std::string_view key) const;
  // "23:30"
  std::optional<std::chrono::minutes> timeOfDay(std::string_view key) const;
  template <class Enum>
  std::optional<Enum> choice(std::string_view key) const {
    const std::optional<std::string> given = text(key);
    const std::optional<Enum> chosen = given ? named<Enum>(*given) : std::nullopt;
    if (given && !chosen) {
      problem(key, "must be one of " + allNames<Enum>());
    }
    return chosen;
  }
  // Reads a file that `key` names, which so becomes part of the definitions.
  SourceFile file(std::string_view key, const std::string& path) const;

  // It does not exist if the key is absent.
  Section table(std::string_view key) const;
  // Each [key.NAME], whose names are checked.
  std::vector<Section> namedTables(std::string_view key) const;
  // Each [[key]], or each element of a list of tables.
  std::vector<Section> listedTables(std::string_view key) const;

  // "site.toml:12: type.sale.queue"; with no key, of the table itself.
  std::string place(std::string_view key = {}) const;
  void problem(std::string_view key, const std::string& message) const;
  // Notes a problem unless the name is fit for a URL, a file name and an argument.
  void checkName(std::string_view key, std::string_view name) const;

  // These are for the root, after all has been read. The first throws all the problems.
  void finish() const;
  std::map<std::string, std::string> files() const;
  // The text of each table, by a name such as "queue.sales", to tell what a version changes.
  std::map<std::string, std::string> outline() const;

 private:
  struct Document;
  struct Layer;

  Section(const Section& parent, std::string_view key);
  const Layer* find(std::string_view key) const;
  template <class T>
  std::optional<T> exactly(std::string_view key, std::string_view expected) const;
  void reportUnknownKeys() const;

  std::shared_ptr<Document> document_;
  std::vector<const Layer*> layers_;
  std::string name_;
  std::string path_;
};

}  // namespace daybook
