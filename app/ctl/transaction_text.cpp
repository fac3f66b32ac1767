#include "app/ctl/transaction_text.h"

#include <algorithm>

#include "app/ctl/table.h"
#include "engine/protocol/codec.h"

namespace daybook::ctl {
namespace {

using protocol::JsonDocument;
using protocol::JsonView;

std::string memberText(const JsonView& image, std::string_view name) {
  const std::optional<JsonView> member = image.isNull() ? std::nullopt : image.find(name);
  return member ? member->plain() : "";
}

bool looksNumeric(std::string_view text) {
  return text.find_first_not_of("-.0123456789") == std::string_view::npos;
}

// A key of several columns is shown as their values, joined by slashes.
std::string recordKeyText(const protocol::RawJson& key) {
  const JsonDocument document(key.text);
  std::vector<std::string> parts;
  if (key.text.starts_with('[')) {
    for (const JsonView& part : document.root().elements()) {
      parts.push_back(part.plain());
    }
  } else if (key.text.starts_with('{')) {
    for (const auto& [name, part] : document.root().members()) {
      parts.push_back(part.plain());
    }
  } else {
    parts.push_back(document.root().plain());
  }
  return joined(parts, "/");
}

}  // namespace

std::string describeData(const protocol::RawJson& data) {
  const JsonDocument document(data.text);
  const std::vector<JsonView> lines =
      data.text.starts_with('[') ? document.root().elements() : std::vector{document.root()};
  if (!data.text.starts_with('{') && !data.text.starts_with("[{")) {
    return "";
  }
  Table::Row headings{">LINE"};
  std::vector<Table::Row> rows;
  for (std::size_t line = 1; line <= lines.size(); ++line) {
    rows.push_back({std::to_string(line)});
  }
  for (const auto& [name, first_value] : lines.front().members()) {
    bool numeric = true;
    for (std::size_t line = 0; line < lines.size(); ++line) {
      numeric = looksNumeric(rows[line].emplace_back(memberText(lines[line], name))) && numeric;
    }
    headings.push_back((numeric ? ">" : "") + std::string(name));
  }
  Table table(headings);
  for (Table::Row& row : rows) {
    table.add(std::move(row));
  }
  return table.text();
}

std::string describeAudit(const std::vector<protocol::AuditEntry>& audit) {
  Table table({"CHANGE", "MASTER", "RECORD", "FIELD", ">BEFORE", ">AFTER"});
  for (const protocol::AuditEntry& entry : audit) {
    const JsonDocument before(entry.before.text);
    const JsonDocument after(entry.after.text);
    Table::Row record{std::string(nameOf(entry.operation)), entry.master, recordKeyText(entry.key)};
    const JsonView fields = after.root().isNull() ? before.root() : after.root();
    for (const auto& [name, value] : fields.members()) {
      Table::Row row = std::exchange(record, Table::Row(3));
      row.insert(row.end(), {std::string(name), memberText(before.root(), name),
                             memberText(after.root(), name)});
      table.add(std::move(row));
    }
  }
  return audit.empty() ? "" : table.text();
}

std::string describeTimeline(Invocation& invocation,
                             const std::vector<protocol::TimelineStep>& steps) {
  Table timeline({"", ""});
  for (const protocol::TimelineStep& step : steps) {
    timeline.add({invocation.localTime(step.at), step.what});
    const std::string output = step.output.value_or("");
    for (const std::string_view line : split(output, '\n')) {
      if (!line.empty()) {
        timeline.add({"", fmt::format("| {}", line)});
      }
    }
  }
  return timeline.text();
}

}  // namespace daybook::ctl
