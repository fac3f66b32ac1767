#include "engine/definitions/section.h"

#include <toml++/toml.h>

#include <algorithm>
#include <deque>
#include <set>
#include <sstream>

#include "engine/values/text.h"

namespace daybook {

// A node of one file. The wrapper keeps toml++ out of the header.
struct Section::Layer {
  const toml::node& node;
};

struct Section::Document {
  const Layer* layerOf(const toml::node& node) { return &layers.emplace_back(Layer{node}); }

  ReadFile read;
  std::map<std::string, std::string> files;
  std::deque<toml::table> roots;
  std::deque<Layer> layers;
  // The keys that were asked for, by the path of their table.
  std::map<std::string, std::set<std::string, std::less<>>> asked;
  Problems problems;
};

namespace {

constexpr std::string_view main_file = "site.toml";
constexpr std::size_t most_included = 64;

std::string placeOf(const toml::source_region& source) {
  return fmt::format("{}:{}", source.path ? *source.path : main_file,
                     std::max(source.begin.line, 1U));
}

std::string textOf(const toml::node& node) {
  std::ostringstream text;
  text << toml::toml_formatter(node);
  return text.str();
}

}  // namespace

Section::Section(const ReadFile& read) : document_(std::make_shared<Document>()) {
  document_->read = read;
  std::vector<std::string> paths{std::string(main_file)};
  document_->files[paths[0]] = read(paths[0]);
  for (std::size_t next = 0; next < paths.size(); ++next) {
    try {
      const std::string_view path = paths[next];
      document_->roots.push_back(toml::parse(document_->files[paths[next]], path));
    } catch (const toml::parse_error& error) {
      fail(ErrorCode::invalid, "{}: {}", placeOf(error.source()), error.description());
    }
    Section one = *this;
    one.layers_ = {document_->layerOf(document_->roots.back())};
    layers_.push_back(one.layers_.front());
    for (const std::string& path : one.texts("include")) {
      if (std::ranges::find(paths, path) == paths.end() && paths.size() <= most_included) {
        paths.push_back(one.file("include", path).path);
      }
    }
  }
  if (paths.size() > most_included) {
    problem("include", fmt::format("more than {} files include each other", most_included));
  }
  document_->problems.throwIfAny();
}

Section::Section(const Section& parent, std::string_view key)
    : document_(parent.document_),
      name_(key),
      path_(parent.path_.empty() ? name_ : parent.path_ + '.' + name_) {}

const Section::Layer* Section::find(std::string_view key) const {
  document_->asked[path_].emplace(key);
  for (const Layer* layer : layers_) {
    if (const toml::node* node = layer->node.as_table()->get(key)) {
      return document_->layerOf(*node);
    }
  }
  return nullptr;
}

template <class T>
std::optional<T> Section::exactly(std::string_view key, std::string_view expected) const {
  const Layer* found = find(key);
  std::optional<T> value = found != nullptr ? found->node.value_exact<T>() : std::nullopt;
  if (found != nullptr && !value) {
    problem(key, fmt::format("must be {}", expected));
  }
  return value;
}

bool Section::has(std::string_view key) const {
  return find(key) != nullptr;
}

bool Section::isList(std::string_view key) const {
  return has(key) && find(key)->node.is_array();
}

std::vector<std::string> Section::keys() const {
  std::vector<std::string> names;
  for (const Layer* layer : layers_) {
    std::multimap<toml::source_position, std::string> in_order;
    for (const auto& [key, node] : *layer->node.as_table()) {
      if (std::ranges::find(names, key.str()) == names.end()) {
        in_order.emplace(key.source().begin, key.str());
      }
    }
    for (const auto& [position, key] : in_order) {
      names.push_back(key);
    }
  }
  return names;
}

std::optional<std::string> Section::text(std::string_view key) const {
  return exactly<std::string>(key, "text in quotes");
}

std::string Section::requiredText(std::string_view key) const {
  const std::optional<std::string> given = text(key);
  if (!has(key) || given == "") {
    problem(key, "is required");
  }
  return given.value_or("");
}

std::vector<std::string> Section::texts(std::string_view key) const {
  std::vector<std::string> all;
  if (isList(key)) {
    for (const toml::node& element : *find(key)->node.as_array()) {
      if (!element.is_string()) {
        problem(key, "must be a list of text in quotes");
        return {};
      }
      all.push_back(element.as_string()->get());
    }
  } else if (auto one = exactly<std::string>(key, "a list of text in quotes")) {
    all.push_back(std::move(*one));
  }
  return all;
}

std::optional<std::int64_t> Section::integer(std::string_view key, std::int64_t least,
                                             std::int64_t most) const {
  const std::string expected = fmt::format("a whole number from {} to {}", least, grouped(most));
  const auto value = exactly<std::int64_t>(key, expected);
  if (value && (*value < least || *value > most)) {
    problem(key, "must be " + expected);
    return std::nullopt;
  }
  return value;
}

std::optional<bool> Section::flag(std::string_view key) const {
  return exactly<bool>(key, "true or false, without quotes");
}

std::optional<Duration> Section::duration(std::string_view key) const {
  const auto given = exactly<std::string>(key, R"(a duration in quotes, such as "30s" or "5m")");
  try {
    const std::optional<Duration> length =
        given ? parseDuration(*given) : std::optional<Duration>();
    if (length == Duration()) {
      fail(ErrorCode::invalid, "must be longer than nothing");
    }
    return length;
  } catch (const Error& error) {
    problem(key, error.what());
    return std::nullopt;
  }
}

std::optional<Date> Section::date(std::string_view key) const {
  const Layer* found = find(key);
  if (found == nullptr) {
    return std::nullopt;
  }
  const std::optional<Date> day = Date::tryParse(found->node.value_or(textOf(found->node)));
  if (!day) {
    problem(key, "must be a date such as 2026-01-31");
  }
  return day;
}

std::optional<std::chrono::minutes> Section::timeOfDay(std::string_view key) const {
  constexpr std::string_view expected = R"(a time of day in quotes, such as "23:30")";
  std::optional<std::string> given = exactly<std::string>(key, expected);
  if (!given) {
    return std::nullopt;
  }
  given->insert(0, given->size() == 4 ? "0" : "");
  const int hour = digitsAt(*given, 0, 2).value_or(24);
  const int minute = digitsAt(*given, 3, 2).value_or(60);
  if (given->size() != 5 || (*given)[2] != ':' || hour > 23 || minute > 59) {
    problem(key, fmt::format("must be {}", expected));
    return std::nullopt;
  }
  return std::chrono::minutes(hour * 60 + minute);
}

SourceFile Section::file(std::string_view key, const std::string& path) const {
  try {
    if (!document_->files.contains(path)) {
      std::string content = document_->read(path);
      document_->files[path] = std::move(content);
    }
    return {path, document_->files[path]};
  } catch (const Error& error) {
    problem(key, error.what());
    return {path, ""};
  }
}

Section Section::table(std::string_view key) const {
  Section child(*this, key);
  if (has(key) && !find(key)->node.is_table()) {
    problem(key, fmt::format("must be a table, as in [{}]", child.path_));
    return child;
  }
  for (const Layer* layer : layers_) {
    if (const toml::table* found = layer->node.as_table()->get_as<toml::table>(key)) {
      child.layers_.push_back(document_->layerOf(*found));
    }
  }
  return child;
}

std::vector<Section> Section::namedTables(std::string_view key) const {
  const Section parent = table(key);
  std::vector<Section> children;
  for (const std::string& name : parent.keys()) {
    parent.checkName(name, name);
    if (Section child = parent.table(name); child.exists()) {
      children.push_back(std::move(child));
    }
  }
  return children;
}

std::vector<Section> Section::listedTables(std::string_view key) const {
  std::vector<Section> children;
  if (!has(key)) {
    return children;
  }
  const toml::array* list = find(key)->node.as_array();
  if (list == nullptr || (!list->empty() && !list->is_array_of_tables())) {
    problem(key, fmt::format("must be a list of tables, as in [[{}]]", Section(*this, key).path_));
    return children;
  }
  for (const toml::node& element : *list) {
    children.push_back(Section(*this, key));
    children.back().layers_ = {document_->layerOf(element)};
  }
  return children;
}

std::string Section::place(std::string_view key) const {
  const Layer* found = key.empty() ? nullptr : find(key);
  found = found == nullptr && exists() ? layers_.front() : found;
  return fmt::format("{}: {}",
                     placeOf(found != nullptr ? found->node.source() : toml::source_region{}),
                     printable(key.empty() ? path_ : Section(*this, key).path_));
}

void Section::problem(std::string_view key, const std::string& message) const {
  document_->problems.add(Error(ErrorCode::invalid, message).at(place(key)));
}

void Section::checkName(std::string_view key, std::string_view name) const {
  const auto fit = [](unsigned char letter) {
    return letter >= 0x80 || std::isalnum(letter) != 0 || letter == '-' || letter == '_' ||
           letter == '.';
  };
  if (name.empty() || name.size() > 64 || name.starts_with('-') || name.starts_with('.') ||
      !std::ranges::all_of(name, fit) || hasControlCharacter(name)) {
    problem(key,
            "a name has up to 64 letters, digits, hyphens, underscores and dots, and starts "
            "with neither a hyphen nor a dot");
  }
}

void Section::reportUnknownKeys() const {
  const auto known = document_->asked[path_];
  for (const std::string& key : keys()) {
    const toml::node& node = find(key)->node;
    if (!known.contains(key)) {
      problem(key, "unknown key; here there can be " + joined({known.begin(), known.end()}));
    } else if (!document_->asked.contains(Section(*this, key).path_)) {
      continue;
    } else if (node.is_table()) {
      table(key).reportUnknownKeys();
    } else if (node.is_array_of_tables()) {
      std::ranges::for_each(listedTables(key), &Section::reportUnknownKeys);
    }
  }
  document_->asked[path_] = known;
}

void Section::finish() const {
  reportUnknownKeys();
  document_->problems.throwIfAny();
}

std::map<std::string, std::string> Section::files() const {
  return document_->files;
}

std::map<std::string, std::string> Section::outline() const {
  std::map<std::string, std::string> texts;
  for (const toml::table& root : document_->roots) {
    for (const auto& [key, node] : root) {
      if (!node.is_table() || !node.as_table()->is_homogeneous(toml::node_type::table)) {
        texts[std::string(key.str())] += textOf(node);
        continue;
      }
      for (const auto& [name, child] : *node.as_table()) {
        texts[fmt::format("{}.{}", key.str(), name.str())] += textOf(child);
      }
    }
  }
  return texts;
}

}  // namespace daybook
