#include <malloc.h>
#include <sys/eventfd.h>

#include <QApplication>
#include <QCommandLineParser>
#include <QSocketNotifier>
#include <QStandardPaths>

#include <csignal>
#include <iostream>

#include "app/console/local_host.h"
#include "engine/values/text.h"
#include "models/strings.h"
#include "views/window/main_window.h"

namespace daybook::console {
namespace {

int stop_request = -1;

// Without a question, since nobody may be there; the engine still stops in good order.
void exitOnSignals(QApplication& application) {
  stop_request = ::eventfd(0, EFD_CLOEXEC);
  QObject::connect(new QSocketNotifier(stop_request, QSocketNotifier::Read, &application),
                   &QSocketNotifier::activated, &application, [] { QApplication::exit(); });
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(number, [](int /*number*/) { ::eventfd_write(stop_request, 1); });
  }
}

struct Request {
  bool demo = false;
  QString site;
  std::optional<QString> url;
};

// Before there is an application object, so that --help needs no display. Exits if it answers.
Request readArguments(const QStringList& arguments) {
  QCommandLineParser parser;
  parser.addOptions({{"demo", {}}, {"connect", {}, "URL"}, {{"h", "help"}, {}}, {"version", {}}});
  const bool parsed = parser.parse(arguments);
  const QStringList sites = parser.positionalArguments();
  constexpr auto usage =
      "Usage: daybook [SITE]\n"
      "       daybook --connect URL\n"
      "       daybook --demo\n\n"
      "Opens the console of the site in the folder SITE. It runs the site's engine, or attaches\n"
      "to the one that runs already. --connect signs in to a site on another machine.\n"
      "--demo opens a busy shop in a temporary folder.\n";
  if (!parsed || sites.size() + parser.values("connect").size() > (parser.isSet("demo") ? 0 : 1)) {
    std::cerr << "daybook: "
              << (parsed ? "Name one site, or --demo." : parser.errorText().toStdString()) << '\n'
              << usage;
    std::exit(2);
  }
  if (parser.isSet("help") || parser.isSet("version")) {
    std::cout << (parser.isSet("help") ? usage : "daybook " + std::string(version()) + '\n');
    std::exit(0);
  }
  return {parser.isSet("demo"), sites.value(0),
          parser.isSet("connect") ? std::optional(parser.value("connect")) : std::nullopt};
}

int run(int argc, char** argv) {
  QStringList arguments;
  for (const char* argument : std::span(argv, static_cast<std::size_t>(argc))) {
    arguments << QString::fromLocal8Bit(argument);
  }
  const Request request = readArguments(arguments);
  // Qt would abort.
  if (!std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                           [](const char* name) { return !qEnvironmentVariableIsEmpty(name); })) {
    std::cerr << "daybook: there is no display to open a window on; daybookctl needs none\n";
    return 1;
  }

  QApplication application(argc, argv);
  QApplication::setApplicationName("daybook");
  QApplication::setDesktopFileName("daybook");
  exitOnSignals(application);
  Preferences preferences(QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation) +
                          "/console.ini");
  const std::unique_ptr<EngineHost> host = makeLocalHost();
  MainWindow window(*host, preferences);
  if (request.demo) {
    window.openDemo();
  } else if (!request.site.isEmpty()) {
    window.openSite(request.site);
  }
  window.show();
  if (request.url) {
    window.connectTo(*request.url);
  }
  return QApplication::exec();
}

}  // namespace
}  // namespace daybook::console

int main(int argc, char** argv) {
  // By default most threads get a heap of their own, which stays as large as it has ever been. Work
  // wanders among the console's many threads, so its memory would creep up for hours.
  ::mallopt(M_ARENA_MAX, 2);
  return daybook::console::run(argc, argv);
}
