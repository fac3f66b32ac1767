#include "engine/definitions/branch_files.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <sstream>

#include "engine/definitions/stored_text.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

using FileTexts = std::map<std::string, std::string>;

void addUnderneath(toml::table& own, const toml::table& included) {
  for (const auto& [key, node] : included) {
    if (toml::table* both = own.get_as<toml::table>(key); both != nullptr && node.is_table()) {
      addUnderneath(*both, *node.as_table());
    } else {
      node.visit([&own, name = key](const auto& value) { own.insert(name, value); });
    }
  }
}

// Calls `visit` with each text of a list, or with the one text that stands for a list.
void forEachText(toml::node* list, const std::function<void(toml::node&)>& visit) {
  if (list != nullptr && list->is_array()) {
    std::ranges::for_each(*list->as_array(), visit);
  } else if (list != nullptr) {
    visit(*list);
  }
}

// site.toml and all that it includes, as one.
toml::table wholeDefinitions(const FileTexts& files) {
  toml::table whole;
  std::vector<std::string> paths{"site.toml"};
  for (std::size_t next = 0; next < paths.size(); ++next) {
    toml::table one = toml::parse(storedText(files.at(paths[next]), paths[next]));
    addUnderneath(whole, one);
    forEachText(one.get("include"), [&](toml::node& path) {
      if (std::ranges::count(paths, path.ref<std::string>()) == 0) {
        paths.push_back(path.ref<std::string>());
      }
    });
  }
  return whole;
}

// Copies the file that the node names into the branch's own folder.
void carryFile(toml::node& path, const FileTexts& parent, FileTexts& files) {
  const std::string& text = parent.at(path.ref<std::string>());
  std::string name = std::filesystem::path(path.ref<std::string>()).filename();
  while (files.try_emplace(name, text).first->second != text) {
    name.insert(0, "other-");
  }
  path.ref<std::string>() = name;
}

toml::table postingProgramsOf(const toml::table& whole, const FileTexts& parent, FileTexts& files) {
  toml::table programs;
  const toml::table none;
  for (const auto& [name, type] : whole["type"].is_table() ? *whole["type"].as_table() : none) {
    const std::string& wanted = type.as_table()->at("program").ref<std::string>();
    toml::table program = *whole["program"][wanted].as_table();
    for (const char* key : {"sql", "then"}) {
      if (toml::node* path = program.get(key)) {
        carryFile(*path, parent, files);
      }
    }
    programs.insert(wanted, std::move(program));
  }
  return programs;
}

std::string tomlText(std::string_view text) {
  std::string spelt;
  appendJsonString(spelt, text);
  return spelt;
}

std::vector<toml::key> keysAsWritten(const toml::table& table) {
  std::vector<toml::key> keys;
  for (const auto& [key, node] : table) {
    keys.push_back(key);
  }
  std::ranges::stable_sort(keys, std::less(),
                           [](const toml::key& key) { return key.source().begin; });
  return keys;
}

// toml++ would write the fields by the alphabet, and people see them in the order of the file.
void writeType(std::ostream& text, std::string_view name, toml::table type) {
  const toml::table fields = *type["fields"].as_table();
  type.erase("fields");
  text << fmt::format("[type.{}]\n", tomlText(name)) << type
       << fmt::format("\n\n[type.{}.fields]\n", tomlText(name));
  for (const toml::key& field : keysAsWritten(fields)) {
    text << toml::table{{field, *fields[field].as_string()}} << '\n';
  }
  text << '\n';
}

}  // namespace

FileTexts filesOfBranch(const FileTexts& parent, const NewBranch& branch) {
  const toml::table whole = wholeDefinitions(parent);
  FileTexts files;
  toml::table site = *whole["site"].as_table();
  const std::string parent_id = site["id"].ref<std::string>();
  site.insert_or_assign("parent", parent_id);
  site.insert_or_assign("id", branch.id);
  site.insert_or_assign("name", branch.id);
  site.insert_or_assign("first_day", branch.first_day.text());
  forEachText(site.get("schema"), [&](toml::node& path) { carryFile(path, parent, files); });
  std::ostringstream text;
  text << toml::table{{"site", std::move(site)}} << "\n\n";
  for (const char* key : {"master", "queue"}) {
    if (const toml::table* shared = whole[key].as_table()) {
      text << toml::table{{key, *shared}} << "\n\n";
    }
  }
  if (const toml::table* types = whole["type"].as_table()) {
    for (const toml::key& name : keysAsWritten(*types)) {
      writeType(text, name, *(*types)[name].as_table());
    }
  }
  text << toml::table{{"program", postingProgramsOf(whole, parent, files)}} << "\n\n";
  files["site.toml"] =
      text.str() +
      fmt::format(R"([link.{}]
{} = {}
{}secret_file = {}
send = {{ types = ["*"], masters = ["*"] }}
receive = {{ masters = ["*"] }}
)",
                  tomlText(parent_id), branch.carrier, tomlText(branch.address),
                  branch.has_certificate ? "ca_file = " + tomlText(parent_id + ".crt") + '\n' : "",
                  tomlText(parent_id + ".secret"));
  return files;
}

std::string linkToBranch(const NewBranch& branch, bool must_report) {
  return fmt::format(
      R"(
[link.{}]
{}secret_file = {}
send = {{ masters = ["*"] }}
receive = {{ types = ["*"], masters = ["*"] }}
forward = true
must_report = {}
)",
      tomlText(branch.id),
      branch.carrier == "folder" ? "folder = " + tomlText(branch.address) + '\n' : "",
      tomlText(branch.id + ".secret"), must_report);
}

}  // namespace daybook
