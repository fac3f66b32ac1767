#include <QTest>

#include <fstream>
#include <regex>

#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

namespace fs = std::filesystem;

std::string textOf(const fs::path& file) {
  std::ifstream stream(file);
  return {std::istreambuf_iterator<char>(stream), {}};
}

// The engine's folders, in the order of the lines that build them.
std::vector<std::string> layers() {
  const std::string text = textOf(fs::path(DAYBOOK_SOURCE) / "engine/CMakeLists.txt");
  const std::regex line(R"(\n(?:daybook_library|engine_layer)\((\w+))");
  std::vector<std::string> names;
  for (std::sregex_iterator it(text.begin(), text.end(), line), end; it != end; ++it) {
    names.push_back((*it)[1]);
  }
  return names;
}

// Each include below the folder that starts with none of the allowed paths.
std::string strayIncludes(const std::string& folder, const std::vector<std::string>& allowed) {
  std::string strays;
  for (const auto& file : fs::recursive_directory_iterator(fs::path(DAYBOOK_SOURCE) / folder)) {
    std::ifstream stream(file.is_regular_file() ? file.path() : "");
    for (std::string line; std::getline(stream, line);) {
      const auto allows = [&](const std::string& path) {
        return line.starts_with("#include \"" + path);
      };
      if (allows("") && line.find('/') != std::string::npos &&
          std::ranges::none_of(allowed, allows)) {
        strays += file.path().filename().string() + ": " + line + '\n';
      }
    }
  }
  return strays;
}

}  // namespace

class LayersTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void theEnginesIncludesPointOnlyDown() {
    // Programs are defined by this one header, which needs nothing but values.
    std::vector<std::string> below{"engine/definitions/program.h", "include/"};
    for (const std::string& layer : layers()) {
      below.push_back("engine/" + layer + '/');
      COMPARE_TEXT(strayIncludes("engine/" + layer, below), "");
    }
    for (const auto& folder : fs::directory_iterator(fs::path(DAYBOOK_SOURCE) / "engine")) {
      QVERIFY(!folder.is_directory() ||
              std::ranges::count(layers(), folder.path().filename().string()) == 1);
    }
  }

  void theConsoleSeesOnlyTheClientOfTheEngine() {
    std::vector<std::string> allowed{"engine/values/", "engine/protocol/", "engine/client/",
                                     "models/"};
    COMPARE_TEXT(strayIncludes("models", allowed), "");
    QVERIFY(!strayIncludes("views", allowed).empty());
    allowed.emplace_back("views/");
    COMPARE_TEXT(strayIncludes("views", allowed), "");
  }
};
DAYBOOK_TEST(LayersTest)

}  // namespace daybook::test

#include "layers_test.moc"
