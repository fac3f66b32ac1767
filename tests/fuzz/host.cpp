// What a host sends, in which a user's library may have overwritten anything.
#include "engine/programs/call_limits.h"
#include "engine/programs/call_results.h"
#include "engine/programs/host_wire.h"
#include "engine/values/text.h"
#include "tests/fuzz/fuzz.h"

void daybook::fuzz::tryInput(std::string_view input) {
  std::string_view rest = input;
  std::string written;
  while (const auto answer = host_wire::take<host_wire::Answer>(rest)) {
    host_wire::append(written, *answer);
    const CallResult stored = resultOf(*answer);
    require(stored.ending >= Ending::succeeded && stored.ending < Ending::deferred,
            "the call has ended in a way that a hosted one can");
    require(isUtf8(stored.message) && isUtf8(stored.output) && !hasControlCharacter(stored.message),
            "what is stored is UTF-8, and the message one line");
    require(stored.output.size() <= limits::output_bytes &&
                stored.message.size() <= limits::message_bytes,
            "the texts are within their limits");
  }
  require(written.append(rest) == input, "the messages and the rest are the input");
}
