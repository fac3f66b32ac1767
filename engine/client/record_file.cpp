#include "engine/client/record_file.h"

#include <fcntl.h>

#include "engine/values/descriptor.h"
#include "engine/values/limits.h"

namespace daybook {

protocol::Imported importRecords(Client& client, protocol::ImportRecords request,
                                 const std::filesystem::path& path) {
  const std::string name = printable(path.filename().string());
  const Descriptor file = Descriptor::open(path, O_RDONLY);
  request.name = name;
  for (std::string part; !(part = file.read(limits::mebibyte, name)).empty();) {
    if (request.body.append(part).size() > limits::body_bytes) {
      fail(ErrorCode::too_large, "{} is larger than 64 MiB; split it", name);
    }
  }
  try {
    return client.call(std::move(request));
  } catch (const Error& error) {
    throw error.code() == ErrorCode::invalid ? error.at(name) : Error(error);
  }
}

}  // namespace daybook
