#include "engine/days/seal.h"

#include "engine/books/totals.h"
#include "engine/values/text.h"

namespace daybook {

std::optional<std::string> sealBefore(Database& db, Date date) {
  return db.value<std::string>("SELECT seal FROM daybook_closes WHERE date < ? ORDER BY date DESC",
                               date);
}

std::string computeSeal(Database& db, Date date) {
  std::string text = fmt::format("{}\n{}\n", sealBefore(db, date).value_or(""), date.text());
  for (const TotalsRow& row : readTotals(db, date, date)) {
    if (const Tally& posted = row.tallies[Column::posted]; posted.count > 0) {
      text += fmt::format("{}\t{}\t{}\t{}\t{}\n", row.origin, row.type, posted.count,
                          formatMoney(posted.amount, 0), hexadecimal(row.register_hash.digest()));
    }
  }
  return hexadecimal(sha256(text));
}

void checkSeals(Database& db, std::vector<std::string>& problems) {
  for (Rows row =
           db.query("SELECT date, seal FROM daybook_days LEFT JOIN daybook_closes USING (date) "
                    "WHERE state = 'complete' OR seal IS NOT NULL ORDER BY date");
       row.next();) {
    const auto [date, seal] = row.as<Date, std::string>();
    if (seal != computeSeal(db, date)) {
      problems.push_back(fmt::format(
          "{}: the seal does not match the day's register and the seal before it", date.text()));
    }
  }
}

}  // namespace daybook
