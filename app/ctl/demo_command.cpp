// A tour of the demo shop. Each step runs a real command, so what it shows is what a user gets.
#include <unistd.h>

#include "app/ctl/command_line.h"
#include "app/ctl/commands.h"
#include "app/ctl/interruption.h"
#include "app/ctl/invocation.h"
#include "app/ctl/output.h"
#include "demo/demo.h"
#include "demo/trouble.h"
#include "engine/protocol/status.h"

namespace daybook::ctl {
namespace {

class Tour {
 public:
  explicit Tour(bool silent) : silent_(silent) {}

  Client& client() { return client_; }

  void say(std::string_view words) const {
    // A reader at a terminal needs a moment between steps.
    const bool watched = !silent_ && isatty(STDOUT_FILENO) != 0;
    if (!pauseUnlessInterrupted(std::chrono::milliseconds(watched ? 1500 : 100))) {
      fail(ErrorCode::refused, "interrupted");
    }
    show(fmt::format("\n== {}\n", words));
  }

  void run(std::vector<std::string> words) {
    std::string typed;
    for (const std::string& word : words) {
      typed += word.find(' ') == std::string::npos ? " " + word : " '" + word + "'";
    }
    show(fmt::format("\n$ daybookctl{}\n", typed));
    words.insert(words.begin(), {"--site", demo_.folder()});
    CommandLine line = parseCommandLine(words);
    Invocation invocation(std::move(line.arguments), false);
    const Report report = line.run(invocation);
    show(report.text);
    if (!report.trouble.empty()) {
      fail(ErrorCode::internal, "{}", report.trouble);
    }
  }

  protocol::ItemInfo firstStuckIn(const std::string& queue) {
    return client_.call(protocol::ListStuck{.queue = queue, .limit = 1}).at(0);
  }

 private:
  void show(std::string_view text) const { print(silent_ ? "" : text); }

  bool silent_;
  Demo demo_;
  Client client_{demo_.folder()};
};

void mendStuckSales(Tour& tour) {
  const protocol::ItemInfo sale = tour.firstStuckIn("sales");
  tour.say(
      "Two new lines sold before their deliveries were booked in. Those still wait on the\n"
      "   monitor that somebody cancelled. Initiate it, and then retry the sales.");
  tour.run({"monitor", "start", demo::forgotten_queue, "--reason", "The count is over"});
  tour.client().call(protocol::Drain{});
  tour.run({"stuck", "retry", "--cause", sale.cause.value()});
  tour.client().call(protocol::Drain{});
  tour.say("Each sale posted whole, with a record of what it changed.");
  tour.run({"show", sale.type, sale.key});
}

void discardTestPayment(Tour& tour) {
  tour.say("Payments post in strict order, and a test from the bank holds them up. Discard it.");
  tour.run({"stuck", "discard", std::to_string(number(tour.firstStuckIn(demo::blocked_queue).id)),
            "--reason", "A test from the bank"});
}

Report runDemo(Invocation& invocation) {
  // From here on Ctrl+C unwinds, and so removes the shop's folder.
  interruption();
  Tour tour(invocation.wantsJson());
  tour.say(
      "Quayside Provisions has traded all morning, and its tills are still selling.\n"
      "   One monitor is stopped and another is blocked.");
  tour.run({"status"});
  tour.say("Nothing has been lost: what could not post is kept, with the reason.");
  tour.run({"stuck", "list"});
  mendStuckSales(tour);
  discardTestPayment(tour);
  tour.say("Every queue flows again.");
  tour.run({"drain"});
  tour.say("Recompute the control totals from the rows.");
  tour.run({"verify"});
  return {protocol::toJson(tour.client().call(protocol::GetStatus{})),
          "\nFor a site of your own: daybookctl -s FOLDER init\n"};
}

}  // namespace

Command demoCommand() {
  return {
      "demo", "Watch a shop in a temporary folder get into trouble, and out of it", {}, runDemo};
}

}  // namespace daybook::ctl
