#include "engine/polling/received_changes.h"

namespace daybook::polling {
namespace {

Image withMoneyShown(const Definitions& definitions, std::string_view master, Image image) {
  const MasterDefinition* defined = findNamed(definitions.masters, master);
  for (auto& [name, field] : image) {
    const auto* minor = std::get_if<std::int64_t>(&field);
    if (minor != nullptr && defined != nullptr && std::ranges::count(defined->money, name) > 0) {
      field = formatMoney(*minor, definitions.site.money_decimals);
    }
  }
  return image;
}

Change changeOf(const Item& item) {
  return parseChanges(item.data).at(0);
}

// What an alter, or an add that meets a record, has to set.
Image fieldsToSet(const SharedMaster& master, const Change& change, const Image& ours) {
  if (!change.before) {
    return changedFields(ours, *change.after);
  }
  Image fields = master.shared(changedFields(*change.before, *change.after));
  for (const auto& [name, field] : fields) {
    if (!ours.contains(name)) {
      fail(ErrorCode::refused, "The master file {} has no column {} here", master.name, name);
    }
  }
  return fields;
}

}  // namespace

protocol::RawJson shownImage(const Definitions& definitions, std::string_view master,
                             std::optional<Image> image) {
  return {jsonOf(image ? withMoneyShown(definitions, master, std::move(*image)) : image)};
}

ReceivedChanges::ReceivedChanges(Catalog& catalog, Books& books, Maintenance& maintenance,
                                 Monitors& monitors, Queues& queues, SharedMasters& masters,
                                 Outbox& outbox)
    : catalog_(catalog),
      books_(books),
      maintenance_(maintenance),
      monitors_(monitors),
      queues_(queues),
      masters_(masters),
      outbox_(outbox) {
  queues.addKind(*this);
}

bool ReceivedChanges::take(Commit& commit, const LinkDefinition& link, const Change& change) {
  const SharedMaster* master = masters_.find(commit.db(), change.master);
  const std::string key = printable(master != nullptr ? master->keyText(change.any()) : "?");
  const Date date = books_.calendar.current();
  Item item = Item::of({books_.log.newId(), change.master, key, link.name, date, date, Money(), 1,
                        senderOf(link.name), commit.now(), jsonOf(std::vector{change})},
                       kind, std::string(polling_queue));
  const std::string lane = fmt::format("{} {} {}", link.name, change.master, key);
  if (monitors_.named(polling_queue).unfinished() > 0 &&
      headOfLane(commit.db(), polling_queue, lane)) {
    queues_.add(commit, item, lane);
    return false;
  }
  if (auto failure = queues_.attempt(commit, item)) {
    queues_.addRefused(commit, item, lane, std::move(*failure));
    return false;
  }
  finish(commit, item);
  return true;
}

std::optional<std::string> ReceivedChanges::conflictOf(const Change& change,
                                                       const std::optional<Image>& ours) const {
  if (!ours) {
    return change.kind() == ChangeKind::alter
               ? std::optional("They altered a record that is not here")
               : std::nullopt;
  }
  // Our values of the fields that are neither as they were there, nor as they are there now.
  Image differing = changedFields(change.any(), *ours);
  if (change.kind() == ChangeKind::alter) {
    const Image altered = changedFields(*change.before, *change.after);
    std::erase_if(differing, [&](const auto& field) {
      return !altered.contains(field.first) || change.before->at(field.first) == field.second;
    });
  }
  if (differing.empty()) {
    return std::nullopt;
  }
  const std::string& field = differing.begin()->first;
  const auto shown = [&](const Image& image) {
    return cited(textOf(withMoneyShown(*catalog_.current(), change.master, image).at(field)));
  };
  if (change.kind() == ChangeKind::alter) {
    return fmt::format("They changed {} from {} to {}, but here it is {}", field,
                       shown(*change.before), shown(*change.after), shown(*ours));
  }
  return fmt::format("They {} a record whose {} is {}, but here it is {}",
                     change.after ? "added" : "deleted", field, shown(change.any()), shown(*ours));
}

void ReceivedChanges::run(Commit& commit, const Item& item) {
  failure_class_ = StuckClass::refused;
  const Change change = changeOf(item);
  const SharedMaster* master = masters_.find(commit.db(), change.master);
  if (master == nullptr) {
    fail(ErrorCode::refused, "There is no master file {} with a primary key here", change.master);
  }
  const std::optional<Image> ours = master->find(commit.db(), change.any());
  const LinkDefinition* link = linkOfSender(*catalog_.current(), item.sender);
  // A conflict that someone has settled has the side that they took as its result.
  std::optional<protocol::Side> side = named<protocol::Side>(item.result.value_or(""));
  if (!side && (link == nullptr || !link->is_parent)) {
    const std::optional<std::string> conflict = conflictOf(change, ours);
    if (conflict && (link == nullptr || link->conflict == OnConflict::hold)) {
      failure_class_ = StuckClass::conflict;
      throw Error(ErrorCode::conflict, *conflict);
    }
    side = conflict ? protocol::Side::ours : protocol::Side::theirs;
  }
  if (side == protocol::Side::ours) {
    return;
  }
  Image fields = master->keyOf(change.any());
  if (change.after) {
    fields.merge(ours ? fieldsToSet(*master, change, *ours) : Image(*change.after));
  }
  Arena bytes;
  const std::vector<NamedValue> values = master->valuesOf(fields, bytes);
  if (change.after) {
    maintenance_.put(commit, maintenance_.master(master->name), values, item.origin);
  } else {
    maintenance_.remove(commit, maintenance_.master(master->name), values, item.origin);
  }
}

// It tells only of the fields that the branch has, whatever the send filter says.
void ReceivedChanges::answer(Commit& commit, const Item& item) {
  const LinkDefinition* link = linkOfSender(*catalog_.current(), item.sender);
  const Change change = changeOf(item);
  const SharedMaster* master = masters_.find(commit.db(), change.master);
  if (link == nullptr || link->is_parent || master == nullptr ||
      !std::ranges::all_of(master->key,
                           [&](const auto& part) { return change.any().contains(part); })) {
    return;
  }
  Change result{change.master, std::nullopt, master->find(commit.db(), change.any())};
  if (result.after) {
    std::erase_if(*result.after,
                  [&](const auto& field) { return !change.any().contains(field.first); });
  } else {
    result.before = master->keyOf(change.any());
  }
  outbox_.post(commit, link->name, EntryKind::answer, jsonOf(std::vector{result}));
}

protocol::Conflict ReceivedChanges::describe(Database& db, const Item& item) {
  const Change change = changeOf(item);
  const SharedMaster* master = masters_.find(db, change.master);
  const auto shown = [&](const std::optional<Image>& image) {
    return shownImage(*catalog_.current(), change.master, image);
  };
  return {shown(change.before), shown(change.after),
          shown(master != nullptr ? master->find(db, change.any()) : std::nullopt)};
}

}  // namespace daybook::polling
