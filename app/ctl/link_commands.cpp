#include "app/ctl/commands.h"
#include "app/ctl/interruption.h"
#include "app/ctl/invocation.h"
#include "app/ctl/link_text.h"
#include "app/ctl/output.h"
#include "app/ctl/table.h"
#include "engine/protocol/links.h"
#include "engine/site/new_branch.h"

namespace daybook::ctl {
namespace {

using protocol::LinkStatus;

// A dialled peer needs a moment to list or to give back, and a large list comes in many packets.
constexpr int rounds_without_news = 20;

Answer<std::vector<LinkStatus>> pollOnce(Invocation& invocation) {
  const std::optional<std::string> name = invocation.arguments().optional("LINK");
  invocation.client({.monitors = true});
  return invocation.ask(protocol::Poll{name});
}

// Polls for as long as the peer can be expected to answer now, and `waits` says that it must.
LinkStatus pollWhile(Invocation& invocation, bool LinkStatus::*waits) {
  LinkStatus link = pollOnce(invocation).value.at(0);
  for (int idle = 0; link.*waits && !link.fault && idle < rounds_without_news; ++idle) {
    const std::int64_t received = link.counts.received;
    if (!pauseUnlessInterrupted(std::chrono::milliseconds(10 * idle))) {
      break;
    }
    link = pollOnce(invocation).value.at(0);
    idle = link.counts.received > received ? 0 : idle;
  }
  return link;
}

Report runPoll(Invocation& invocation) {
  const auto [links, json] = pollOnce(invocation);
  return {json, describeLinks(links), describeFaults(links)};
}

Report runLinkStatus(Invocation& invocation) {
  const auto [links, json] =
      invocation.ask(protocol::ListLinks{invocation.arguments().optional("LINK")});
  return {json, paragraphs({describeLinks(links), describeFaults(links)})};
}

struct AddedBranch {
  std::string folder;
  std::int64_t records = 0;
};
BOOST_DESCRIBE_STRUCT(AddedBranch, (), (folder, records))

std::string packetFolder(const std::filesystem::path& folder) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(folder, ignored)) {
    fail(ErrorCode::not_found, "there is no folder {} for the packets; make it first",
         printable(folder.string()));
  }
  return std::filesystem::absolute(folder).lexically_normal();
}

Report runLinkAdd(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  arguments.allowOneOf({"--url", "--folder"});
  if (!arguments.has("--url") && !arguments.has("--folder")) {
    fail(ErrorCode::usage, "say how the branch reaches this site, with --url or --folder");
  }
  const bool dials = arguments.has("--url");
  const NewBranch branch{
      .id = arguments.text("BRANCH"),
      .carrier = dials ? "url" : "folder",
      .address = dials ? arguments.text("--url") : packetFolder(arguments.path("--folder"))};
  const std::filesystem::path out = arguments.path("OUT");
  const AddedBranch added{printable(out.string()),
                          addBranch(invocation.client(), invocation.folder(), branch, true, out)};
  return {protocol::toJson(added),
          fmt::format("Linked to {}, which will get {}.\nTake the folder {} to the branch, with "
                      "any programs that posting calls, and run `daybookctl apply` in it. It holds "
                      "the link's secret.\n",
                      printable(branch.id), counted(added.records, "master record"), added.folder)};
}

Report runLinkLoad(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const auto [loaded, json] =
      invocation.ask(protocol::LoadLink{arguments.text("LINK"), arguments.has("--differences")});
  return {json, fmt::format("{} will go to {} with the next exchange.\n",
                            counted(loaded.records, "record"), printable(arguments.text("LINK")))};
}

struct Comparison {
  bool answered = false;
  std::vector<protocol::Difference> differences;
};
BOOST_DESCRIBE_STRUCT(Comparison, (), (answered, differences))

Report runLinkCompare(Invocation& invocation) {
  const std::string name = invocation.arguments().text("LINK");
  const bool last = invocation.arguments().has("--last");
  Client& client = invocation.client({.monitors = !last});
  if (!last) {
    client.call(protocol::CompareLink{name});
  }
  const LinkStatus link = last ? client.call(protocol::ListLinks{name}).at(0)
                               : pollWhile(invocation, &LinkStatus::comparing);
  const Comparison found{!link.comparing, client.call(protocol::ListDifferences{name, 10'000})};
  Table table({"IN", "KEY", "HERE", "THERE"});
  for (const protocol::Difference& it : found.differences) {
    table.add({it.subject, it.key, it.ours.text, it.theirs.text});
  }
  std::string text = counted(link.differences, "difference") + ".\n";
  if (!found.answered) {
    text = fmt::format(
        "{0} has not answered yet. After the next exchanges, see `daybookctl link compare {0} "
        "--last`.\n",
        printable(name));
  }
  return {protocol::toJson(found),
          (found.answered && link.differences > 0 ? table.text() + '\n' : "") + text,
          found.answered || last ? "" : describeFaults({link})};
}

Report runLinkRecover(Invocation& invocation) {
  const std::string name = invocation.arguments().text("LINK");
  // The first exchange shows how much was lost.
  pollOnce(invocation);
  invocation.client().call(protocol::RecoverLink{name});
  const LinkStatus link = pollWhile(invocation, &LinkStatus::lost_history);
  return {protocol::toJson(link),
          link.lost_history
              ? printable(name) +
                    " has been asked, and will give back what was lost in the next exchanges.\n"
              : "Nothing more is known to be lost.\n",
          describeFaults({link})};
}

}  // namespace

Command pollCommand() {
  return {"poll",
          "Exchange once with other sites, and post what came",
          {{"LINK", "Only this link"}},
          runPoll};
}

Command linkCommand() {
  const Parameter link{"LINK", "The other site's id", Occurs::required};
  return group(
      "link", "See and mend the links to other sites",
      {{"add",
        "Link a new branch, and make its folder",
        {{"BRANCH", "Its site id", Occurs::required},
         {"OUT", "The folder to make", Occurs::required},
         {"--url URL", "This site's address, as the branch will dial it"},
         {"--folder FOLDER", "Or a folder for packet files, which must exist"}},
        runLinkAdd,
        {"link add shop-2 new-shop --url https://ho.example:8640"}},
       {"status",
        "Show each stage's counts, the lag and the peer's day",
        {{"LINK", "Only this link"}},
        runLinkStatus},
       {"load",
        "Send this site's master records",
        {link, {"--differences", "Only those that the last comparison listed"}},
        runLinkLoad},
       {"compare",
        "List the master records in which the two sites differ",
        {link, {"--last", "Show the last comparison, and ask nothing"}},
        runLinkCompare},
       {"recover", "After a restore, take back what was sent and lost", {link}, runLinkRecover}});
}

}  // namespace daybook::ctl
