#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/operators.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/values/ids.h"
#include "engine/values/states.h"
#include "engine/values/time.h"

// What requests and responses are made of, beside strings, numbers, dates and described structs.
namespace daybook::protocol {

// Money as it leaves the engine: a string with all the site's decimals, such as "-2.550".
struct Amount {
  std::string text;
  bool operator==(const Amount&) const = default;
};

// JSON whose shape the site defines. Read it with a JsonDocument.
struct RawJson {
  std::string text = "null";
  bool operator==(const RawJson&) const = default;
};

// The response of an operation that has nothing to tell.
struct Done {};
BOOST_DESCRIBE_STRUCT(Done, (), ())

using boost::describe::operators::operator==;

}  // namespace daybook::protocol
