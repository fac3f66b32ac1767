#include "engine/tables/column.h"

#include <QString>

#include <algorithm>

#include "engine/tables/date_cell.h"
#include "engine/tables/number_cell.h"
#include "engine/values/error.h"
#include "engine/values/number.h"
#include "engine/values/text.h"

namespace daybook::tables {
namespace {

[[noreturn]] void failAsRounded(std::string_view cell) {
  fail(ErrorCode::invalid,
       "{} is a spreadsheet's scientific notation, which may have lost digits; format the column "
       "as text or as a plain number, and export it again",
       cited(cell));
}

// One test a byte, with no branch, because almost all text needs nothing done.
bool mayNeedTidying(std::string_view text) {
  bool found = false;
  for (const char letter : text) {
    // Combining accents start at this lead byte.
    found |= static_cast<unsigned char>(letter) >= 0xcc || letter == '\r';
  }
  return found;
}

}  // namespace

std::optional<bool> readYesOrNo(std::string_view cell) {
  const auto among = [cell](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](auto word) { return equalIgnoringCase(cell, word); });
  };
  if (among({"true", "yes", "y", "t", "1", "on", "ja", "wahr", "oui", "vrai", "si", "sí"})) {
    return true;
  }
  if (among({"false", "no", "n", "f", "0", "off", "nein", "nee", "falsch", "non", "faux"})) {
    return false;
  }
  return std::nullopt;
}

Column::Column(WantedColumn wanted, std::optional<std::size_t> position,
               const TableOptions& options)
    : wanted_(std::move(wanted)),
      position_(position),
      currency_(options.currency),
      money_decimals_(options.money_decimals),
      conventions_(holdsDates() ? any_order : any_mark) {
  if (holdsNumbers() && options.decimal_mark) {
    conventions_ = only(*options.decimal_mark);
    evidence_ = fmt::format("--decimal-mark {}", nameOf(*options.decimal_mark));
  } else if (holdsDates() && options.date_order) {
    conventions_ = only(*options.date_order);
    evidence_ = fmt::format("--date-order {}", nameOf(*options.date_order));
  }
}

bool Column::holdsNumbers() const {
  return wanted_.kind == FieldKind::integer || wanted_.kind == FieldKind::money ||
         wanted_.kind == FieldKind::decimal;
}

bool Column::holdsDates() const {
  return wanted_.kind == FieldKind::date || wanted_.kind == FieldKind::datetime;
}

std::optional<std::string_view> Column::read(std::string_view cell, std::int64_t row,
                                             const LookAhead& look_ahead) {
  // Exports write ="0017" to keep a spreadsheet from dropping the zeros.
  if (cell.starts_with("=\"") && cell.find('"', 2) == cell.size() - 1) {
    cell = cell.substr(2, cell.size() - 3);
  }
  if (cell.empty()) {
    if (!wanted_.optional) {
      fail(ErrorCode::invalid, "a value is required");
    }
    return cell;
  }
  if (wanted_.kind == FieldKind::text) {
    return readText(cell);
  }
  if (wanted_.kind == FieldKind::boolean) {
    const auto value = readYesOrNo(cell);
    if (!value) {
      fail(ErrorCode::invalid, "{} is not yes or no", cited(cell));
    }
    return *value ? "true" : "false";
  }
  if (cell != last_cell_) {
    last_cell_.clear();
    if (!(holdsDates() ? readDate(cell, row, look_ahead) : readNumber(cell, row, look_ahead))) {
      return std::nullopt;
    }
    last_cell_ = cell;
  }
  return canonical_;
}

void Column::observe(std::string_view cell, std::int64_t row) {
  if (!isSettled(conventions_) && (holdsDates() || holdsNumbers())) {
    narrow(holdsDates() ? DateCell(cell).fits() : NumberCell(cell).fits(), cell, row);
  }
}

void Column::prefer(ConventionSet set) {
  if ((conventions_ & set) != 0) {
    conventions_ &= set;
  }
}

bool Column::narrow(ConventionSet fits, std::string_view cell, std::int64_t row) {
  const ConventionSet left = conventions_ & fits;
  if (left != 0 && left != conventions_) {
    conventions_ = left;
    evidence_ = fmt::format("{} in row {}", cited(cell), row);
  }
  return left != 0;
}

template <class Cell>
bool Column::settle(const Cell& parsed, std::string_view cell, std::int64_t row,
                    const LookAhead& look_ahead) {
  if (!narrow(parsed.fits(), cell, row)) {
    failAsContrary(cell);
  }
  if (parsed.differsWithin(conventions_) && !left_open_) {
    look_ahead(*this);
    if (parsed.differsWithin(conventions_)) {
      left_open_ = true;
      failAsOpen(cell);
    }
  }
  return !parsed.differsWithin(conventions_);
}

void Column::failAsContrary(std::string_view cell) const {
  fail(ErrorCode::invalid, "{} has another {} than {}; a column must keep to one", cited(cell),
       holdsDates() ? "order of day and month" : "decimal mark", evidence_);
}

void Column::failAsOpen(std::string_view cell) const {
  std::vector<std::string> choices;
  const auto offer = [&](auto convention, std::string_view name) {
    if ((conventions_ & only(convention)) == 0) {
      return;
    }
    std::string meaning;
    if (holdsDates()) {
      meaning = DateCell(cell).value(only(convention)).date.text();
    } else {
      NumberCell(cell).write(only(convention), meaning);
    }
    choices.push_back(fmt::format("{} {} for {}", holdsDates() ? "--date-order" : "--decimal-mark",
                                  name, meaning));
  };
  if (holdsDates()) {
    forEachNamed<DateOrder>(offer);
  } else {
    forEachNamed<DecimalMark>(offer);
  }
  fail(ErrorCode::invalid, "nothing in the file shows how to read {}; give {}", cited(cell),
       joined(choices, " or "));
}

// Line ends and accents are stored one way, whichever system saved the file.
std::string_view Column::readText(std::string_view cell) {
  if (isRoundedCode(cell)) {
    failAsRounded(cell);
  }
  if (!mayNeedTidying(cell)) {
    return cell;
  }
  canonical_ = QString::fromUtf8(cell)
                   .replace(QLatin1String("\r\n"), QLatin1String("\n"))
                   .replace(u'\r', u'\n')
                   .normalized(QString::NormalizationForm_C)
                   .toStdString();
  return canonical_;
}

bool Column::readNumber(std::string_view cell, std::int64_t row, const LookAhead& look_ahead) {
  const NumberCell number(cell);
  if (number.fits() == 0) {
    fail(ErrorCode::invalid, "{} is not a number", cited(cell));
  }
  if (!number.unit().empty() && number.unit() != known_unit_) {
    checkUnit(number.unit(), cell);
  }
  if (!settle(number, cell, row, look_ahead)) {
    return false;
  }
  number.write(conventions_, canonical_);
  checkPrecision(number, cell);
  return true;
}

void Column::checkUnit(std::string_view unit, std::string_view cell) {
  if (wanted_.kind == FieldKind::integer || currency_.empty()) {
    fail(ErrorCode::invalid, "{} is not a number; remove the {}", cited(cell), cited(unit));
  }
  if (!isSignOf(unit, currency_)) {
    fail(ErrorCode::invalid, "{} is not a number: {} is not the site's currency, {}", cited(cell),
         cited(unit), currency_);
  }
  known_unit_ = unit;
}

void Column::checkPrecision(const NumberCell& number, std::string_view cell) {
  const bool measure = wanted_.kind == FieldKind::decimal;
  if (const std::string_view exponent = number.exponent(); !exponent.empty()) {
    // Only a positive power stands for digits that are not shown.
    const bool shows_units =
        exponent[1] == '-' || exponent.find_first_of("123456789") > cell.size();
    if (!measure && (wanted_.kind == FieldKind::integer || !shows_units)) {
      failAsRounded(cell);
    }
    canonical_ = parseDecimal(canonical_.append(exponent), Exponent::allowed);
  }
  // What is short and has few decimals is certainly in range.
  constexpr std::size_t safe_digits = 15;
  const auto decimals =
      static_cast<std::size_t>(wanted_.kind == FieldKind::money ? money_decimals_ : 0);
  const std::size_t point = std::min(canonical_.find('.'), canonical_.size());
  if (measure) {
    if (canonical_.size() > safe_digits) {
      parseDecimal(canonical_);
    }
  } else if (point + decimals > safe_digits || canonical_.size() > point + 1 + decimals) {
    parseScaled(canonical_, static_cast<int>(decimals));
  }
}

bool Column::readDate(std::string_view cell, std::int64_t row, const LookAhead& look_ahead) {
  const DateCell date(cell);
  if (date.fits() == 0) {
    const bool day_count = digitsAt(cell, 0, 5) && (cell.size() == 5 || !isDigit(cell[5]));
    fail(ErrorCode::invalid, "{} is not a date{}", cited(cell),
         day_count ? ", but may be a spreadsheet's count of days; format the column as dates"
                   : " such as 2011-04-15, 15/04/2011 or 15 Apr 2011 08:26");
  }
  if (!settle(date, cell, row, look_ahead)) {
    return false;
  }
  const DateTime value = date.value(conventions_);
  canonical_.clear();
  if (wanted_.kind == FieldKind::date) {
    canonical_ = value.date.text();
  } else {
    value.appendTo(canonical_);
  }
  return true;
}

}  // namespace daybook::tables
