#include "app/ctl/link_text.h"

#include "app/ctl/table.h"
#include "engine/values/text.h"

namespace daybook::ctl {
namespace {

using protocol::LinkStatus;

std::string linkNotes(const LinkStatus& link) {
  std::vector<std::string> notes = link.peer ? link.peer->alarms : std::vector<std::string>();
  if (link.lost_history) {
    notes.push_back("this site has lost entries that it had sent; run `daybookctl link recover " +
                    link.name + '`');
  }
  if (link.peer_lost_history) {
    notes.emplace_back("it was restored from a backup or runs twice, and has not recovered");
  }
  if (link.differences > 0) {
    notes.push_back("the last comparison found " + counted(link.differences, "difference"));
  }
  std::string text;
  for (const std::string& note : notes) {
    text += printable(link.name + ": " + note) + '\n';
  }
  return text;
}

}  // namespace

std::string describeLinks(const std::vector<LinkStatus>& links) {
  const Instant now = systemClock().now();
  Table peers({"LINK", "CARRIER", ">HEARD", ">LAG", "DAY", ">STUCK"});
  Table stages({"LINK", ">LOGGED", ">FILTERED OUT", ">SENT", ">ACKNOWLEDGED", ">RECEIVED",
                ">FILTERED HERE", ">WAITING", ">APPLIED"});
  std::string notes;
  for (const LinkStatus& link : links) {
    const protocol::LinkCounts& n = link.counts;
    peers.add(
        {link.name + (link.is_parent ? " (parent)" : ""), link.carrier,
         link.heard_at ? ageText(*link.heard_at, now) + " ago" : "never",
         link.behind_since ? ageText(*link.behind_since, now) : "-",
         link.peer ? fmt::format("{} {}", link.peer->date.text(), nameOf(link.peer->state)) : "-",
         link.peer ? grouped(link.peer->stuck) : "-"});
    stages.add({link.name, grouped(n.logged), grouped(n.filtered), grouped(n.sent),
                grouped(n.acknowledged), grouped(n.received), grouped(n.dropped),
                grouped(n.waiting), grouped(n.applied)});
    notes += linkNotes(link);
  }
  return links.empty() ? "This site has no links.\n"
                       : peers.text() + '\n' + stages.text() + (notes.empty() ? "" : '\n' + notes);
}

std::string describeFaults(const std::vector<LinkStatus>& links) {
  std::string lines;
  for (const LinkStatus& link : links) {
    lines += link.fault ? printable(link.name + ": " + *link.fault) + '\n' : "";
  }
  return lines;
}

}  // namespace daybook::ctl
