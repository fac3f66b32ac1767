#include "engine/client/book_export.h"

#include <QFile>
#include <QSaveFile>

#include "engine/values/csv.h"

namespace daybook {
namespace {

using Columns = std::vector<protocol::ExportColumn>;

void appendCsvRow(std::string& text, const Columns& columns, const std::vector<std::string>& row) {
  for (std::size_t index = 0; index < row.size(); ++index) {
    text += columns.at(index).is_number ? row[index] : csvText(row[index]);
    text += index + 1 < row.size() ? ',' : '\n';
  }
}

void appendJsonRow(std::string& text, const Columns& columns, const std::vector<std::string>& row) {
  for (std::size_t index = 0; index < row.size(); ++index) {
    appendJsonString(text += index == 0 ? '{' : ',', columns.at(index).name);
    appendJsonString(text += ':', row[index]);
  }
  text += '}';
}

// Judged by its name, since opening a site's database would drop this process's locks on it.
void checkMayReplace(const std::filesystem::path& path) {
  std::error_code missing;
  const std::filesystem::path file = std::filesystem::canonical(path, missing);
  const bool is_csv = QFile::decodeName(file.c_str()).endsWith(".csv", Qt::CaseInsensitive);
  if (!missing && !is_csv) {
    fail(ErrorCode::refused, "{} exists and is not a .csv file, so it is not replaced",
         path.string());
  }
}

}  // namespace

std::int64_t writeExport(Client& client, protocol::ExportBook request, ExportFormat format,
                         const std::function<void(std::string_view)>& write) {
  const bool json = format == ExportFormat::json;
  protocol::ExportPage page = client.call(request);
  std::string text = json ? "[" : "";
  if (!json) {
    std::vector<std::string> names;
    names.reserve(page.columns.size());
    for (const protocol::ExportColumn& column : page.columns) {
      names.push_back(column.name);
    }
    appendCsvRow(text, page.columns, names);
  }
  for (std::int64_t rows = 0;; page = client.call(request)) {
    for (const std::vector<std::string>& row : page.rows) {
      text += json && rows > 0 ? "," : "";
      (json ? appendJsonRow : appendCsvRow)(text, page.columns, row);
      ++rows;
    }
    text += json && !page.next ? "]\n" : "";
    write(std::exchange(text, {}));
    if (!page.next) {
      return rows;
    }
    request.after = *page.next;
  }
}

std::int64_t saveExport(Client& client, const protocol::ExportBook& request,
                        const std::filesystem::path& path) {
  checkMayReplace(path);
  QSaveFile file(QFile::decodeName(path.c_str()));
  const auto check = [&](bool succeeded) {
    if (!succeeded) {
      fail(ErrorCode::unavailable, "cannot write {}: {}", path.string(),
           file.errorString().toStdString());
    }
  };
  const auto write = [&](std::string_view text) {
    check(file.write(text.data(), std::ssize(text)) == std::ssize(text));
  };
  check(file.open(QIODevice::WriteOnly));
  // Without the byte-order mark, Excel does not read UTF-8.
  write("\xef\xbb\xbf");
  const std::int64_t rows = writeExport(client, request, ExportFormat::csv, write);
  check(file.commit());
  return rows;
}

}  // namespace daybook
