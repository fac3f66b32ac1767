#include "engine/tables/number_cell.h"

#include <QLocale>

#include <algorithm>
#include <array>

#include "engine/tables/row_reader.h"
#include "engine/values/conventions.h"
#include "engine/values/text.h"

namespace daybook::tables {
namespace {

constexpr std::array<std::string_view, 3> minus_signs{"-", "\u2212", "\u2013"};
// Besides the point or comma that is not the decimal mark.
constexpr std::array<std::string_view, 6> group_signs{" ",      "'",      "\u00a0",
                                                      "\u202f", "\u2009", "\u2019"};

std::size_t leadingDigits(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, isDigit) - text.begin());
}

// "1 234 567", or "12,34,567" as in India.
bool isGrouped(std::string_view whole, char other_mark) {
  const std::size_t first = leadingDigits(whole);
  if (first == 0 || first > 3 || whole.front() == '0') {
    return false;
  }
  whole.remove_prefix(first);
  const auto* known =
      std::ranges::find_if(group_signs, [&](auto sign) { return whole.starts_with(sign); });
  const std::string_view sign =
      known != group_signs.end() ? *known : std::string_view(&other_mark, 1);
  std::size_t inner = 0;
  while (whole.starts_with(sign)) {
    whole.remove_prefix(sign.size());
    const std::size_t size = leadingDigits(whole);
    whole.remove_prefix(size);
    if (whole.empty()) {
      return size == 3;
    }
    if ((size != 3 && (size != 2 || first == 3)) || (inner != 0 && size != inner)) {
      return false;
    }
    inner = size;
  }
  return false;
}

bool isNumberWith(std::string_view digits, char mark, char other_mark) {
  const std::string_view whole = digits.substr(0, digits.find(mark));
  const std::string_view fraction = digits.substr(std::min(digits.size(), whole.size() + 1));
  return leadingDigits(fraction) == fraction.size() &&
         (leadingDigits(whole) == whole.size() || isGrouped(whole, other_mark));
}

std::string_view exponentOf(std::string_view digits) {
  const std::size_t at = digits.find_last_of("eE");
  if (at == std::string_view::npos || at == 0) {
    return {};
  }
  std::string_view size = digits.substr(at + 1);
  size.remove_prefix(size.starts_with('+') || size.starts_with('-') ? 1 : 0);
  return leadingDigits(size) == size.size() ? digits.substr(at) : std::string_view();
}

bool takeFromEnds(std::string_view sign, std::string_view& text) {
  if (!text.starts_with(sign) && !text.ends_with(sign)) {
    return false;
  }
  text = unpadded(text.substr(text.starts_with(sign) ? sign.size() : 0, text.size() - sign.size()));
  return true;
}

}  // namespace

NumberCell::NumberCell(std::string_view cell) {
  if (leadingDigits(cell) == cell.size()) {
    digits_ = cell;
    fits_ = cell.empty() ? 0 : any_mark;
    return;
  }
  auto start = static_cast<std::size_t>(std::ranges::find_if(cell, isDigit) - cell.begin());
  if (start == cell.size()) {
    return;
  }
  std::size_t end = cell.size();
  while (!isDigit(cell[end - 1])) {
    --end;
  }
  // The point of ".5" belongs to the number, and that of "kr.5" to the currency.
  if (start > 0 && (cell[start - 1] == '.' || cell[start - 1] == ',') &&
      (start == 1 || !isLetter(cell[start - 2]))) {
    --start;
  }
  digits_ = cell.substr(start, end - start);
  if (digits_.size() < cell.size() &&
      !readSurroundings(unpadded(cell.substr(0, start)), unpadded(cell.substr(end)))) {
    return;
  }
  if (std::ranges::any_of(digits_, isLetter)) {
    exponent_ = exponentOf(digits_);
    digits_.remove_suffix(exponent_.size());
  }
  marked_ = std::ranges::any_of(digits_, [](char sign) { return sign == '.' || sign == ','; });
  fits_ = (isNumberWith(digits_, '.', ',') ? only(DecimalMark::point) : 0) |
          (isNumberWith(digits_, ',', '.') ? only(DecimalMark::comma) : 0);
}

bool NumberCell::readSurroundings(std::string_view before, std::string_view after) {
  if (takeFromEnds("(", before)) {
    negative_ = true;
    if (!takeFromEnds(")", after)) {
      return false;
    }
  } else {
    negative_ = std::ranges::any_of(minus_signs, [&](std::string_view sign) {
      return takeFromEnds(sign, before) || takeFromEnds(sign, after);
    });
  }
  if (!negative_) {
    takeFromEnds("+", before);
  }
  unit_ = before.empty() ? after : before;
  return before.empty() || after.empty();
}

void NumberCell::write(ConventionSet marks, std::string& plain) const {
  const char mark = firstOf<DecimalMark>(marks) == DecimalMark::point ? '.' : ',';
  plain.clear();
  if (negative_) {
    plain += '-';
  }
  const std::size_t sign = plain.size();
  bool in_fraction = false;
  for (const char letter : digits_) {
    if (letter == mark) {
      plain += plain.size() == sign ? "0." : ".";
      in_fraction = true;
    } else if (isDigit(letter) && (letter != '0' || plain.size() > sign)) {
      plain += letter;
    }
  }
  while (in_fraction && (plain.back() == '0' || plain.back() == '.')) {
    in_fraction = plain.back() != '.';
    plain.pop_back();
  }
  if (plain.size() == sign || (negative_ && plain == "-0")) {
    plain.assign(1, '0');
  }
}

bool isSignOf(std::string_view unit, std::string_view currency) {
  if (currency.empty() || equalIgnoringCase(unit, currency)) {
    return !currency.empty();
  }
  // Full-width and narrow signs are the same, and so are "kr" and "kr.".
  const auto plain_sign = [](const QString& sign) {
    return sign.normalized(QString::NormalizationForm_KC).remove(u'.').toCaseFolded();
  };
  const QString code = QString::fromUtf8(currency);
  const QString sign = plain_sign(QString::fromUtf8(unit));
  return std::ranges::any_of(
      QLocale::matchingLocales(QLocale::AnyLanguage, QLocale::AnyScript, QLocale::AnyTerritory),
      [&](const QLocale& locale) {
        return locale.currencySymbol(QLocale::CurrencyIsoCode) == code && !sign.isEmpty() &&
               plain_sign(locale.currencySymbol()) == sign;
      });
}

bool isRoundedCode(std::string_view cell) {
  const std::size_t size = cell.size();
  return size >= 5 && cell[size - 3] == '+' && cell[size - 4] == 'E' && isDigit(cell.front()) &&
         !NumberCell(cell).exponent().empty() && NumberCell(cell).fits() != 0;
}

}  // namespace daybook::tables
