#include "engine/tables/header.h"

#include <QString>

#include <algorithm>
#include <map>
#include <set>

#include "engine/tables/row_reader.h"
#include "engine/values/text.h"

namespace daybook::tables {
namespace {

constexpr std::size_t rows_searched = 50;

// The first rows as one separator splits them, each as the header that it might be.
struct Trial {
  std::vector<Header> rows;
  std::optional<Error> fault;
};

// Excel's way to name the separator: a first line of `sep=;`.
std::optional<char> declaredSeparator(std::string_view text) {
  text.remove_prefix(text.starts_with('"') ? 1 : 0);
  if (text.size() > 4 && equalIgnoringCase(text.substr(0, 4), "sep=") && text[4] != '\r' &&
      text[4] != '\n' && (text[4] & 0x80) == 0) {
    return text[4];
  }
  return std::nullopt;
}

Trial splitFirstRows(const Descriptor& file, const std::optional<std::string>& encoding,
                     char separator, std::int64_t first_row) {
  Trial trial;
  try {
    RowReader reader(file, encoding, separator);
    while (trial.rows.size() < rows_searched && reader.next()) {
      const Cells cells = reader.cells();
      Header row{separator, reader.number(), {cells.begin(), cells.end()}, cells.size()};
      while (row.names.back().empty()) {
        row.names.pop_back();
      }
      if (row.row >= first_row) {
        trial.rows.push_back(std::move(row));
      }
    }
  } catch (const Error& error) {
    trial.fault = error;
  }
  return trial;
}

std::size_t countExpected(const Header& row, const std::set<std::string>& expected) {
  std::set<std::string> found;
  for (const std::string& name : row.names) {
    if (std::string folded = foldedName(name); expected.contains(folded)) {
      found.insert(std::move(folded));
    }
  }
  return found.size();
}

std::ptrdiff_t countWords(const Header& row) {
  return std::ranges::count_if(row.names, [](const std::string& name) {
    const std::string folded = foldedName(name);
    return !folded.empty() && (folded.front() < '0' || folded.front() > '9');
  });
}

// How many rows have the commonest width above one, and that width.
std::pair<std::size_t, std::size_t> regularity(const Trial& trial) {
  std::map<std::size_t, std::size_t> rows_of_width;
  std::pair<std::size_t, std::size_t> best{0, 1};
  for (const Header& row : trial.rows) {
    if (row.width > 1) {
      best = std::max(best, {++rows_of_width[row.width], row.width});
    }
  }
  return best;
}

Header likeliestHeader(const std::vector<Trial>& trials) {
  const Trial& trial = *std::ranges::max_element(trials, {}, regularity);
  if (trial.rows.empty()) {
    throw trial.fault.value_or(Error(ErrorCode::invalid, "the file is empty"));
  }
  const std::size_t width = regularity(trial).second;
  return *std::ranges::max_element(trial.rows, {}, [width](const Header& row) {
    return std::min(countWords(row), static_cast<std::ptrdiff_t>(width));
  });
}

}  // namespace

std::string foldedName(std::string_view name) {
  QString folded;
  for (const QChar letter :
       QString::fromUtf8(name).normalized(QString::NormalizationForm_KD).toCaseFolded()) {
    if (letter.isLetterOrNumber() || letter.isSurrogate()) {
      folded += letter;
    }
  }
  return folded.toStdString();
}

std::vector<std::size_t> Header::find(std::string_view name) const {
  const std::string folded = foldedName(name);
  std::vector<std::size_t> exact;
  std::vector<std::size_t> alike;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (names[column] == name) {
      exact.push_back(column);
    } else if (!folded.empty() && foldedName(names[column]) == folded) {
      alike.push_back(column);
    }
  }
  return exact.empty() ? alike : exact;
}

Header findHeader(const Descriptor& file, const std::optional<std::string>& encoding,
                  const std::vector<std::string>& expected) {
  std::set<std::string> wanted;
  for (const std::string& name : expected) {
    wanted.insert(foldedName(name));
  }
  wanted.erase("");

  const auto declared = declaredSeparator(TextSource(file, encoding).next());
  std::vector<Trial> trials;
  Header best;
  std::size_t most = 0;
  for (const char separator : declared ? std::string(1, *declared) : ",;\t|") {
    trials.push_back(splitFirstRows(file, encoding, separator, declared ? 2 : 1));
    for (const Header& row : trials.back().rows) {
      const std::size_t count = wanted.empty() ? 0 : countExpected(row, wanted);
      if (count > most) {
        most = count;
        best = row;
      }
      if (most > 0 && most == wanted.size()) {
        return best;
      }
    }
  }
  return most > 0 ? best : likeliestHeader(trials);
}

}  // namespace daybook::tables
