// Commits the fault that it is told to, so that a sanitizer which has gone blind fails a test.

#include <QCoreApplication>

#include <limits>
#include <thread>
#include <vector>

#include "tests/support/program.h"

int main(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  // As most tests do first.
  daybook::test::runProgram({"true"});

  const QString fault = QCoreApplication::arguments().value(1);
  volatile int value = argc;
  if (fault == "race") {
    const std::jthread other([&] { value = 0; });
    value = 1;
  } else if (fault == "overrun") {
    const std::vector<int> values(static_cast<std::size_t>(argc));
    value = *std::next(values.data(), value);
  } else if (fault == "overflow") {
    value = value + std::numeric_limits<int>::max();
  }
  return value;
}
