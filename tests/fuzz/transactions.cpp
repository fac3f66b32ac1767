// A request's body: what is stored of each transaction reads back with the same values.
#include "engine/posting/json_transactions.h"
#include "engine/values/text.h"
#include "tests/fuzz/fuzz.h"

void daybook::fuzz::tryInput(std::string_view input) {
  static const auto definitions = std::make_shared<const Definitions>(readDefinitions(
      [](const std::string& path) {
        return path != "site.toml" ? "SELECT 1" : R"(
          site = { id = "s", time_zone = "UTC", currency = "GBP" }
          queue.q = {}
          program.p.sql = "p.sql"
          [type.t]
          queue = "q"
          program = "p"
          amount = ":b * :c"
          fields = { a = "text?", b = "integer?", c = "money?", d = "datetime?", e = "boolean?", f = "decimal?", g = "date?" })";
      },
      {}));
  readBatches(definitions, std::string(input), [](const Batch& batch) {
    for (const Transaction& first : batch.transactions) {
      require(isUtf8(first.key) && isUtf8(first.data), "what is stored is UTF-8");
      BatchBuilder builder(definitions);
      surely([&] { readData(builder, *first.type, {first.key}, first.data); });
      const Transaction& again = builder.batch().transactions.at(0);
      require(
          again.data == first.data && again.digest == first.digest && again.amount == first.amount,
          "the stored data reads back");
    }
  });
}
