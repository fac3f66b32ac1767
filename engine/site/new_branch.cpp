#include "engine/site/new_branch.h"

#include <fcntl.h>

#include "engine/books/sha256.h"
#include "engine/protocol/definition_files.h"
#include "engine/protocol/links.h"
#include "engine/protocol/status.h"
#include "engine/values/descriptor.h"

namespace daybook {
namespace {

namespace fs = std::filesystem;

void writeNewFile(const fs::path& path, std::string_view text) {
  Descriptor::open(path, O_WRONLY | O_CREAT | O_EXCL).write(text, path.string());
}

}  // namespace

std::int64_t addBranch(Client& parent, const fs::path& parent_folder, NewBranch branch,
                       bool must_report, const fs::path& out) {
  if (branch.id.find('/') != std::string::npos) {
    fail(ErrorCode::invalid, "{} cannot be a site's id", cited(branch.id));
  }
  if (!parent.call(protocol::Apply{true}).changes.empty()) {
    fail(ErrorCode::refused,
         "the site's files have changes that are not applied; apply them first");
  }
  const protocol::Status status = parent.call(protocol::GetStatus{});
  std::map<std::string, std::string> files;
  for (protocol::DefinitionFile& file : parent.call(protocol::GetDefinitionFiles{})) {
    files[file.path] = std::move(file.text);
  }
  branch.first_day = status.day.date;
  branch.has_certificate =
      branch.address.starts_with("https://") && fs::exists(parent_folder / "site.crt");

  const std::string secret = hexadecimal(randomBytes(32)) + '\n';
  const fs::path own_secret = parent_folder / (branch.id + ".secret");
  if (fs::exists(out) || fs::exists(own_secret)) {
    fail(ErrorCode::conflict, "{} exists already", (fs::exists(out) ? out : own_secret).string());
  }
  try {
    fs::create_directories(out);
    fs::permissions(out, fs::perms::owner_all);
    for (const auto& [path, text] : filesOfBranch(files, branch)) {
      writeNewFile(out / path, text);
    }
    if (branch.has_certificate) {
      fs::copy(parent_folder / "site.crt", out / (status.site + ".crt"));
    }
    writeNewFile(out / (status.site + ".secret"), secret);
    writeNewFile(own_secret, secret);
    const std::string& was = files.at("site.toml");
    parent.call(
        protocol::SaveDefinitions{{{{"site.toml", was + linkToBranch(branch, must_report)}, was}}});
  } catch (const std::exception&) {
    std::error_code ignored;
    fs::remove(own_secret, ignored);
    fs::remove_all(out, ignored);
    throw;
  }
  return parent.call(protocol::LoadLink{branch.id}).records;
}

}  // namespace daybook
