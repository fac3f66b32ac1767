#include "engine/scripts/audit_view.h"

#include "engine/protocol/codec.h"
#include "engine/values/money.h"

namespace daybook {
namespace {

protocol::RawJson shownImage(protocol::JsonView image, const MasterDefinition* master,
                             int decimals) {
  if (image.isNull() || master == nullptr) {
    return {image.json()};
  }
  std::string json = "{";
  for (const auto& [name, value] : image.members()) {
    json += json.size() > 1 ? "," : "";
    appendJsonString(json, name);
    json += ':';
    // A column of this name may once have held something else.
    const std::string plain = value.json();
    if (std::ranges::count(master->money, name) > 0 &&
        plain.find_first_not_of("-0123456789") == std::string::npos) {
      appendJsonString(json, formatMoney(value.integer(), decimals));
    } else {
      json += plain;
    }
  }
  return {json + '}'};
}

}  // namespace

std::vector<protocol::AuditEntry> auditEntries(std::string_view stored,
                                               const Definitions& definitions) {
  std::vector<protocol::AuditEntry> entries;
  const protocol::JsonDocument trail(stored);
  const int decimals = definitions.site.money_decimals;
  for (const protocol::JsonView change : trail.root().elements()) {
    const std::vector<protocol::JsonView> parts = change.elements();
    const MasterDefinition* master = findNamed(definitions.masters, parts.at(0).string());
    entries.push_back({parts.at(0).plain(),
                       {parts.at(1).json()},
                       protocol::parseNamed<ChangeKind>(parts.at(2).string()),
                       shownImage(parts.at(3), master, decimals),
                       shownImage(parts.at(4), master, decimals)});
  }
  return entries;
}

}  // namespace daybook
