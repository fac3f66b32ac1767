#include "engine/programs/secret_file.h"

#include <fcntl.h>

#include "engine/values/descriptor.h"
#include "engine/values/text.h"
#include "engine/values/utf8.h"

namespace daybook {

std::string readSecretText(const std::filesystem::path& file, std::size_t most) {
  const std::string bytes =
      Descriptor::open(file, O_RDONLY | O_NONBLOCK).read(most + 1, file.string());
  return bytes.size() > most ? "" : std::string(trimmed(withoutByteOrderMark(bytes)));
}

}  // namespace daybook
