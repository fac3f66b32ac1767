#pragma once

#include "engine/values/names.h"

// The ways of writing numbers and dates that a cell alone may not tell apart.
namespace daybook {

BOOST_DEFINE_ENUM_CLASS(DecimalMark, point, comma)
BOOST_DEFINE_ENUM_CLASS(DateOrder, dmy, mdy, ymd)

}  // namespace daybook
