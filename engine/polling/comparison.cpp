#include "engine/polling/comparison.h"

#include <spdlog/spdlog.h>

#include "engine/books/journal.h"
#include "engine/polling/filtering.h"
#include "engine/polling/received_changes.h"

namespace daybook::polling {
namespace {

constexpr std::int64_t positions_a_slice = 5000;
constexpr std::string_view day_prefix = "day ";

struct Listing {
  std::string subject;
  bool first = false;
  bool last = false;
  Comparison::Listed rows;
};
BOOST_DESCRIBE_STRUCT(Listing, (), (subject, first, last, rows))

std::optional<Date> dayOfSubject(std::string_view subject) {
  return subject.starts_with(day_prefix) ? Date::tryParse(subject.substr(day_prefix.size()))
                                         : std::nullopt;
}

bool isShared(const LinkDefinition& link, std::string_view master) {
  return link.send.passesMaster(master) || link.receive.passesMaster(master);
}

bool isShared(const LinkDefinition& link, std::string_view master, const Image& record) {
  return (link.send.passesMaster(master) && meets(link.send, master, record)) ||
         (link.receive.passesMaster(master) && meets(link.receive, master, record));
}

// One origin's transactions of the day in which that origin posted them.
bool listDay(Database& db, const Definitions& definitions, const Filter& filter,
             std::string_view origin, Date date, Comparison::Cursor& cursor,
             Comparison::Listed& listed) {
  const bool own = origin == definitions.site.id;
  const auto add = [&](Rows row) {
    while (row.next()) {
      const auto [type, key, amount] = row.as<std::string, std::string, std::int64_t>();
      if (filter.passesType(type)) {
        listed.push_back({fmt::format("{} {}", type, key),
                          jsonOf(Image{{"amount", amountOf(amount, definitions).text}})});
      }
    }
  };
  Rows span = db.query(
      "SELECT min(first_position), max(last_position) FROM daybook_totals "
      "WHERE date >= ? AND origin = ?",
      date, origin);
  span.next();
  const std::int64_t first = std::max(cursor.position, span.get<std::int64_t>(0));
  cursor.position = first + positions_a_slice;
  add(db.query(
      "SELECT type, key, amount FROM daybook_log WHERE position >= ?1 AND position < ?2 AND origin "
      "= ?3 "
      "AND iif(?4, date, own_date) = ?5 AND entry IN ('posted', iif(?4, 'posted', 'discarded'))",
      first, cursor.position, origin, own, date));
  const bool more = cursor.position <= span.get<std::int64_t>(1);
  if (!more && !own) {
    add(
        db.query("SELECT type, key, amount FROM daybook_items "
                 "WHERE origin = ? AND own_date = ? AND kind IN ('transaction', 'arrival')",
                 origin, date));
  }
  return more;
}

}  // namespace

void Comparison::walk(const std::string& link, const std::string& actor, const Slice& slice,
                      const Walked& done, const Cursor& from) {
  ++walks_;
  const auto reached = std::make_shared<std::pair<Cursor, bool>>();
  store_.writer.submit(
      {.run =
           [this, link, slice, from, reached](Commit& commit) {
             reached->first = from;
             reached->second = slice(commit, linkNamed(*catalog_.current(), link), reached->first);
           },
       .done =
           [this, link, actor, slice, reached, done](const std::optional<Error>& error) {
             if (!error && reached->second) {
               walk(link, actor, slice, done, reached->first);
             } else if (done) {
               done(error, reached->first);
             } else if (error) {
               spdlog::error("a comparison with {} failed: {}", link, error->what());
             }
             --walks_;
           },
       .actor = actor,
       .mode = Command::Mode::alone});
}

void Comparison::ask(Commit& commit, const LinkDefinition& link, LinkState& state,
                     const std::string& subject) {
  if (std::ranges::count(state.comparing, subject) == 0) {
    state.comparing.push_back(subject);
  }
  outbox_.post(commit, link.name, EntryKind::list_request, protocol::toJson(Listing{subject}));
}

void Comparison::askForMasters(Commit& commit, const LinkDefinition& link, LinkState& state) {
  for (const SharedMaster& master : masters_.all(commit.db())) {
    if (isShared(link, master.name)) {
      ask(commit, link, state, master.name);
    }
  }
}

void Comparison::askForDay(Commit& commit, const LinkDefinition& link, LinkState& state,
                           Date date) {
  ask(commit, link, state, std::string(day_prefix).append(date.text()));
}

bool Comparison::list(Commit& commit, const LinkDefinition& link, const std::string& subject,
                      std::string_view origin, Cursor& cursor, Listed& listed) {
  const Definitions& definitions = *catalog_.current();
  if (const std::optional<Date> date = dayOfSubject(subject)) {
    return listDay(commit.db(), definitions, origin == link.name ? link.receive : link.send, origin,
                   *date, cursor, listed);
  }
  const SharedMaster* master = masters_.find(commit.db(), subject);
  if (master == nullptr || !isShared(link, subject)) {
    return false;
  }
  const RecordSlice slice = master->sliceAfter(commit.db(), cursor.after);
  for (const Image& record : slice.records) {
    cursor.after = record;
    if (isShared(link, subject, record)) {
      listed.push_back({jsonOf(master->keyOf(record)), jsonOf(record)});
    }
  }
  return slice.isFull();
}

void Comparison::takeRequest(Commit& commit, const LinkDefinition& link, std::string_view json) {
  const Slice slice = [this, subject = protocol::fromJson<Listing>(json).subject](
                          Commit& later, const LinkDefinition& to, Cursor& cursor) {
    Listing listing{subject, cursor.count++ == 0};
    listing.last = !list(later, to, subject, catalog_.current()->site.id, cursor, listing.rows);
    outbox_.post(later, to.name, EntryKind::listing, protocol::toJson(listing));
    return !listing.last;
  };
  commit.whenDurable(
      [this, slice, name = link.name] { walk(name, std::string(engine_actor), slice, {}, {}); });
}

// The peer's rows are stored as differences, and the walk through our own then strikes out those
// that agree.
void Comparison::takeListing(Commit& commit, const LinkDefinition& link, std::string_view json) {
  const auto listing = protocol::fromJson<Listing>(json);
  const bool of_day = dayOfSubject(listing.subject).has_value();
  if (listing.first) {
    commit.db().run("DELETE FROM daybook_differences WHERE link = ? AND subject = ?", link.name,
                    listing.subject);
  }
  for (const std::vector<std::string>& row : listing.rows) {
    if (of_day ? link.receive.passesType(split(row.at(0), ' ').front())
               : isShared(link, listing.subject, parseImage(row.at(1)).value())) {
      commit.db().run("REPLACE INTO daybook_differences VALUES (?, ?, ?, NULL, ?)", link.name,
                      listing.subject, row.at(0), row.at(1));
    }
  }
  if (listing.last) {
    const Slice slice = [this, subject = listing.subject](Commit& later, const LinkDefinition& with,
                                                          Cursor& cursor) {
      return compareSlice(later, with, subject, cursor);
    };
    commit.whenDurable(
        [this, slice, name = link.name] { walk(name, std::string(engine_actor), slice, {}, {}); });
  }
}

bool Comparison::compareSlice(Commit& commit, const LinkDefinition& link,
                              const std::string& subject, Cursor& cursor) {
  Database& db = commit.db();
  Listed ours;
  const bool more = list(commit, link, subject, link.name, cursor, ours);
  for (const std::vector<std::string>& row : ours) {
    const auto theirs = db.value<std::string>(
        "SELECT theirs FROM daybook_differences WHERE (link, subject, key) = (?, ?, ?)", link.name,
        subject, row[0]);
    if (theirs && changedFields(parseImage(*theirs).value(), parseImage(row[1]).value()).empty()) {
      db.run("DELETE FROM daybook_differences WHERE (link, subject, key) = (?, ?, ?)", link.name,
             subject, row[0]);
    } else {
      db.run("REPLACE INTO daybook_differences VALUES (?, ?, ?, ?, ?)", link.name, subject, row[0],
             row[1], theirs);
    }
  }
  if (!more) {
    LinkState state = readLinkState(db, link.name);
    std::erase(state.comparing, subject);
    writeLinkState(db, link.name, state);
  }
  return more;
}

bool Comparison::loadSlice(Commit& commit, const LinkDefinition& link, bool differences,
                           Cursor& cursor) {
  Database& db = commit.db();
  const std::vector<SharedMaster>& masters = masters_.all(db);
  if (cursor.master >= masters.size()) {
    journal(commit, "loaded", "link " + link.name, counted(cursor.count, "record"));
    return false;
  }
  const SharedMaster& master = masters[cursor.master];
  RecordSlice slice;
  std::vector<Change> changes;
  if (link.send.passesMaster(master.name) && differences) {
    for (Rows row = db.query("SELECT key FROM daybook_differences WHERE link = ? AND subject = ? "
                             "AND key > ? ORDER BY key",
                             link.name, master.name, cursor.key);
         !slice.isFull() && row.next();) {
      cursor.key = row.get<std::string>(0);
      const Image key = parseImage(cursor.key).value();
      const std::optional<Image> ours = master.find(db, key);
      slice.add(ours.value_or(key));
      changes.push_back({master.name, ours ? std::nullopt : std::optional(key), ours});
    }
    db.run("DELETE FROM daybook_differences WHERE link = ? AND subject = ? AND key <= ?", link.name,
           master.name, cursor.key);
  } else if (link.send.passesMaster(master.name)) {
    slice = master.sliceAfter(db, cursor.after);
    for (const Image& record : slice.records) {
      changes.push_back({master.name, std::nullopt, cursor.after = record});
    }
  }
  if (!slice.isFull()) {
    cursor = {.master = cursor.master + 1, .count = cursor.count};
  }
  // That a branch lacks a record is no reason for its parent to delete it.
  std::erase_if(changes, [&](const Change& change) {
    return change.after ? !meets(link.send, master.name, *change.after) : link.is_parent;
  });
  if (!changes.empty()) {
    outbox_.post(commit, link.name, EntryKind::changes, jsonOf(changes));
    cursor.count += std::ssize(changes);
  }
  return true;
}

void Comparison::load(const protocol::LoadLink& request, const Reply<protocol::Loaded>& reply) {
  walk(
      request.name, reply.caller().name,
      [this, differences = request.differences](Commit& commit, const LinkDefinition& link,
                                                Cursor& cursor) {
        return loadSlice(commit, link, differences, cursor);
      },
      [reply](const std::optional<Error>& error, const Cursor& cursor) {
        error ? reply.refuse(*error) : reply({cursor.count});
      },
      {});
}

std::vector<protocol::Difference> listDifferences(const protocol::ListDifferences& request,
                                                  const Reading& reading) {
  std::vector<protocol::Difference> differences;
  for (Rows row = reading.db.query(
           "SELECT subject, key, ifnull(ours, 'null'), ifnull(theirs, 'null') "
           "FROM daybook_differences WHERE link = ? LIMIT ?",
           linkNamed(reading.definitions, request.name).name, pageSize(request.limit));
       row.next();) {
    auto [subject, key, ours, theirs] =
        row.as<std::string, std::string, std::string, std::string>();
    if (!dayOfSubject(subject)) {
      std::vector<std::string> parts;
      const Image named = parseImage(key).value();
      std::ranges::transform(named, std::back_inserter(parts),
                             [](const auto& part) { return textOf(part.second); });
      key = joined(parts, "/");
    }
    differences.push_back({subject, key, shownImage(reading.definitions, subject, parseImage(ours)),
                           shownImage(reading.definitions, subject, parseImage(theirs))});
  }
  return differences;
}

}  // namespace daybook::polling
