#pragma once

#include "engine/protocol/site.h"

// Editing the files of the definitions.
namespace daybook::protocol {

struct DefinitionFile {
  // From the site's folder.
  std::string path;
  std::string text;
};
BOOST_DESCRIBE_STRUCT(DefinitionFile, (), (path, text))

struct GetDefinitionFiles {
  static constexpr Route route{Method::get, "/v1/definitions/files", Right::own_site,
                               "Give site.toml and the files that it names, site.toml first"};
  using Response = std::vector<DefinitionFile>;
  // Without one, the files as they are in the folder now, applied or not.
  std::optional<std::int64_t> version;
};
BOOST_DESCRIBE_STRUCT(GetDefinitionFiles, (), (version))

struct DefinitionsVersion {
  std::int64_t version = 0;
  Instant at;
  std::string actor;
  std::string changes;
};
BOOST_DESCRIBE_STRUCT(DefinitionsVersion, (), (version, at, actor, changes))

struct ListDefinitionsVersions {
  static constexpr Route route{Method::get, "/v1/definitions/versions", Right::own_site,
                               "List the versions that were applied, newest first"};
  using Response = std::vector<DefinitionsVersion>;
  std::int64_t limit = 200;
};
BOOST_DESCRIBE_STRUCT(ListDefinitionsVersions, (), (limit))

struct EditedFile : DefinitionFile {
  // The text that the edit began from; none for a new file. It is a conflict if the folder has
  // another by now.
  std::optional<std::string> was;
};
BOOST_DESCRIBE_STRUCT(EditedFile, (DefinitionFile), (was))

struct SaveDefinitions {
  static constexpr Route route{Method::post, "/v1/definitions/files", Right::own_site,
                               "Check edited files and, if all is sound, save and apply them"};
  using Response = Applied;
  std::vector<EditedFile> files;
  // Only check, and tell what would change.
  bool dry_run = false;
};
BOOST_DESCRIBE_STRUCT(SaveDefinitions, (), (files, dry_run))

}  // namespace daybook::protocol
