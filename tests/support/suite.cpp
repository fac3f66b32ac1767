#include "tests/support/suite.h"

#include <QTest>

#include <filesystem>
#include <iostream>
#include <map>

namespace daybook::test {
namespace {

std::map<std::string, MakeTest>& knownTests() {
  static std::map<std::string, MakeTest> tests;
  return tests;
}

}  // namespace

bool registerTest(const char* file, MakeTest make) {
  const std::string stem = std::filesystem::path(file).stem();
  return knownTests().emplace(stem.substr(0, stem.rfind("_test")), make).second;
}

int runNamedTest(int argc, char** argv) {
  const auto found = knownTests().find(argc > 1 ? argv[1] : "");
  if (found == knownTests().end()) {
    std::cerr << "Name one of these tests:\n";
    for (const auto& [name, make] : knownTests()) {
      std::cerr << "  " << name << '\n';
    }
    return 2;
  }
  argv[1] = argv[0];
  try {
    return QTest::qExec(found->second().get(), argc - 1, argv + 1);
  } catch (const std::exception& error) {
    // Qt Test has recorded the failure and thrown it on, without its message.
    std::cerr << "The exception was: " << error.what() << '\n';
    return 1;
  }
}

}  // namespace daybook::test
