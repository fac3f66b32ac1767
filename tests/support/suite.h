#pragma once

#include <QObject>

#include <memory>

// Several test classes share one program, because linking each alone would be slow. CTest runs
// `PROGRAM NAME` for each NAME_test.cpp; any further arguments go to Qt Test.
namespace daybook::test {

using MakeTest = std::unique_ptr<QObject> (*)();
bool registerTest(const char* file, MakeTest make);

// The rest of main, once there is an application object.
int runNamedTest(int argc, char** argv);

}  // namespace daybook::test

// Goes after the class, in its namespace.
#define DAYBOOK_TEST(Class)                                                     \
  [[maybe_unused]] const bool Class##_registered = daybook::test::registerTest( \
      __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
