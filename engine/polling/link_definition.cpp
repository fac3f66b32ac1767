#include "engine/polling/link_definition.h"

#include "engine/scripts/formula.h"
#include "engine/values/text.h"

namespace daybook::polling {
namespace {

constexpr std::string_view sender_prefix = "site ";
constexpr std::array<std::string_view, 7> weekdays{"sun", "mon", "tue", "wed", "thu", "fri", "sat"};

bool isNamed(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::any_of(names,
                             [&](const std::string& each) { return each == name || each == "*"; });
}

Filter readFilter(const Section& link, std::string_view key) {
  if (!link.has(key)) {
    link.problem(key, R"(is required: {} passes nothing, and ["*"] names all)");
  }
  const Section section = link.table(key);
  Filter filter{section.texts("masters"), section.texts("types"), {}, {}, link.place(key)};
  for (const std::string& name : section.texts("operations")) {
    if (const auto operation = named<ChangeKind>(name)) {
      filter.operations.push_back(*operation);
    } else if (name != "*") {
      section.problem("operations", "can be " + allNames<ChangeKind>());
    }
  }
  if (!section.has("operations") || isNamed(section.texts("operations"), "*")) {
    filter.operations = {ChangeKind::add, ChangeKind::alter, ChangeKind::delete_};
  }
  const Section where = section.table("where");
  for (const std::string& master : where.keys()) {
    try {
      const Formula compiles(filter.where[master] = where.text(master).value_or("1"));
    } catch (const Error& error) {
      where.problem(master, error.what());
    }
    if (!filter.passesMaster(master)) {
      where.problem(master, "is not among this filter's masters");
    }
  }
  return filter;
}

void readCarrier(const Section& section, LinkDefinition& link) {
  forEachNamed<CarrierKind>([&](CarrierKind kind, std::string_view key) {
    if (section.has(key) && link.carrier) {
      section.problem(key, fmt::format("a link has one carrier, and this has {} already",
                                       nameOf(*link.carrier)));
    } else if (section.has(key)) {
      link.carrier = kind;
      link.address = section.requiredText(key);
    }
  });
  if (link.carrier == CarrierKind::url) {
    if (!link.address.starts_with("http://") && !link.address.starts_with("https://")) {
      section.problem("url", "must start with https:// or http://");
    }
    link.ca_file = section.text("ca_file").value_or("");
  }
}

void readReporting(const Section& section, LinkDefinition& link) {
  link.conflict = section.choice<OnConflict>("conflict").value_or(OnConflict::hold);
  if (!section.isList("must_report")) {
    link.must_report.fill(section.flag("must_report").value_or(false));
    return;
  }
  for (const std::string& day : section.texts("must_report")) {
    if (const auto* found = std::ranges::find(weekdays, lowerCase(day)); found != weekdays.end()) {
      link.must_report.at(static_cast<std::size_t>(found - weekdays.begin())) = true;
    } else {
      section.problem("must_report",
                      cited(day) + " is not one of mon, tue, wed, thu, fri, sat, sun");
    }
  }
}

LinkDefinition readLink(const Section& section, const Definitions& definitions, bool is_parent) {
  LinkDefinition link{.name = section.name(),
                      .is_parent = is_parent,
                      .secret_file = section.requiredText("secret_file"),
                      .send = readFilter(section, "send"),
                      .receive = readFilter(section, "receive"),
                      .every = section.duration("every").value_or(std::chrono::seconds(25)),
                      .forward = section.flag("forward").value_or(false),
                      .place = section.place()};
  if (link.name == definitions.site.id) {
    section.problem("", "a link has the name of the other site, not of this one");
  }
  for (const std::string& type : link.send.types) {
    if (type != "*" && findNamed(definitions.types, type) == nullptr) {
      section.problem("send", fmt::format("there is no type {}; {}", cited(type),
                                          choicesOf(definitions.types)));
    }
  }
  readCarrier(section, link);
  if (!is_parent) {
    readReporting(section, link);
  }
  return link;
}

}  // namespace

bool Filter::passesType(std::string_view type) const {
  return isNamed(types, type);
}

bool Filter::passesMaster(std::string_view master) const {
  return isNamed(masters, master);
}

bool LinkDefinition::mustReportOn(Date date) const {
  return must_report.at(std::chrono::weekday(date.day()).c_encoding());
}

void readPolling(const Section& root, Definitions& definitions) {
  PollingDefinition polling;
  polling.silence = root.table("alarms").duration("link_silence").value_or(polling.silence);
  for (const MasterDefinition& master : definitions.masters) {
    if (const Section section = root.table("master").table(master.name); section.has("local")) {
      polling.local[master.name] = section.texts("local");
    }
  }
  const std::optional<std::string> parent = root.table("site").text("parent");
  for (const Section& section : root.namedTables("link")) {
    polling.links.push_back(readLink(section, definitions, section.name() == parent));
  }
  if (parent && !polling.links.empty() && findNamed(polling.links, *parent) == nullptr) {
    root.table("site").problem("parent", "there is no [link." + *parent + "]");
  }
  if (const QueueDefinition* own = findNamed(definitions.queues, polling_queue);
      own != nullptr && !polling.links.empty()) {
    root.table("queue").problem(polling_queue, "this name is kept for what comes over links");
  } else if (!polling.links.empty()) {
    definitions.queues.push_back(
        {.name = std::string(polling_queue), .order = Order::keyed, .place = "site.toml: link"});
  }
  definitions.setPart(polling);
}

const LinkDefinition& linkNamed(const Definitions& definitions, std::string_view name) {
  const std::vector<LinkDefinition>& links = definitions.part<PollingDefinition>().links;
  const LinkDefinition* link = findNamed(links, name);
  if (link == nullptr) {
    fail(ErrorCode::not_found, "there is no link {}; {}", cited(name), choicesOf(links));
  }
  return *link;
}

std::string senderOf(std::string_view link) {
  return std::string(sender_prefix).append(link);
}

const LinkDefinition* linkOfSender(const Definitions& definitions, std::string_view sender) {
  return sender.starts_with(sender_prefix) ? findNamed(definitions.part<PollingDefinition>().links,
                                                       sender.substr(sender_prefix.size()))
                                           : nullptr;
}

}  // namespace daybook::polling
