#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Exact reading of decimal numbers. Nothing here rounds or goes through a float; what cannot be
// kept exactly is an Error.
namespace daybook {

// A JSON number may have an exponent and still be exact. In text, "6.93E+12" is a spreadsheet's
// rounding of something longer.
enum class Exponent { refused, allowed };

// The number times ten to the power of `decimals`: 0 reads an integer, 2 reads cents.
std::int64_t parseScaled(std::string_view text, int decimals,
                         Exponent exponent = Exponent::refused);

// The shortest plain spelling: "01.50" is "1.5". At most 15 significant digits, which is what a
// double gives back unchanged.
std::string parseDecimal(std::string_view text, Exponent exponent = Exponent::refused);
// The double that gives that spelling back.
double parseReal(std::string_view text, Exponent exponent = Exponent::refused);

}  // namespace daybook
