#include "engine/upkeep/file_stamp.h"

#include "engine/values/text.h"

namespace daybook {

std::string stamped(std::string_view stem, Instant time, std::string_view ending) {
  std::string stamp = formatInstant(time);
  stamp.erase(stamp.find('.'));
  std::erase_if(stamp, [](char letter) { return letter == '-' || letter == ':'; });
  return fmt::format("{}-{}Z{}", stem, stamp, ending);
}

bool isStamped(std::string_view name, std::string_view stem, std::string_view ending) {
  const std::string model = stamped(stem, Instant(), ending);
  return name.starts_with(stem) && std::ranges::equal(name, model, [](char one, char other) {
           return one == other || (isDigit(one) && isDigit(other));
         });
}

}  // namespace daybook
