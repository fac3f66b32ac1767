#include "models/register/register_table.h"

#include "models/strings.h"

namespace daybook::console {

// All the matches in a run of positions, newest first.
struct RegisterTable::Slice {
  std::vector<protocol::RegisterRow> rows;
  // Where to go on from, if the read stopped short of its end.
  std::optional<LogPosition> next;
  // The newest position of the run.
  LogPosition top{};
};

namespace {

using protocol::ListRegister;

LogPosition newestPosition(Client& client) {
  ListRegister request{.limit = 1};
  protocol::RegisterPage page;
  do {
    page = client.call(request);
    request.before = page.next;
  } while (page.rows.empty() && page.next);
  return page.rows.empty() ? LogPosition{} : page.rows.front().position;
}

// Reads down from `request.before` to just above `floor`. The engine scans a bounded part for each
// call, so a search takes many; this stops at a page of rows.
protocol::RegisterPage readDown(Client& client, ListRegister request, LogPosition floor,
                                const std::stop_token& stop) {
  protocol::RegisterPage found{.next = request.before};
  const std::int64_t wanted = request.limit;
  const auto enough_at = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  while (found.next && std::ssize(found.rows) < wanted && !stop.stop_requested()) {
    request.before = found.next;
    request.limit = std::min(wanted - std::ssize(found.rows), number(*found.next) - number(floor));
    protocol::RegisterPage page = client.call(request);
    std::ranges::copy_if(page.rows, std::back_inserter(found.rows),
                         [&](const protocol::RegisterRow& row) { return row.position > floor; });
    found.next = page.next > LogPosition{number(floor) + 1} ? page.next : std::nullopt;
    // A long search shows what it has. One that is catching up must first reach its floor.
    if (floor == LogPosition{} && !found.rows.empty() &&
        std::chrono::steady_clock::now() > enough_at) {
      break;
    }
  }
  return found;
}

}  // namespace

RegisterTable::RegisterTable(LiveSite& site, Size size, QObject* parent)
    : RowTable(columns(site), parent), site_(site), size_(size), filter_{.limit = size.page} {
  connect(&site, &LiveSite::revised, this, [this] {
    outdated_ = true;
    catchUp();
  });
}

RegisterTable::~RegisterTable() {
  superseded_.request_stop();
}

std::vector<Column<protocol::RegisterRow>> RegisterTable::columns(const LiveSite& site) {
  using Row = const protocol::RegisterRow&;
  const Format& format = site.format();
  return {
      {tr("Posted"), ColumnKind::digits,
       [&](Row row) {
         return momentCell(format, row.finished_at.value_or(row.accepted_at), site.status().now);
       }},
      {tr("Key"), ColumnKind::prose, [](Row row) { return Cell{toQt(row.key)}; }},
      {tr("Type"), ColumnKind::prose, [](Row row) { return Cell{toQt(row.type)}; }},
      {tr("Origin"), ColumnKind::prose, [](Row row) { return Cell{toQt(row.origin)}; }},
      {tr("Day"), ColumnKind::label, [&](Row row) { return dayCell(format, row.date); }},
      {tr("Lines"), ColumnKind::number, [&](Row row) { return countCell(format, row.lines); }},
      {tr("Amount"), ColumnKind::number, [&](Row row) { return moneyCell(format, row.amount); }},
  };
}

void RegisterTable::setFilter(const ListRegister& filter) {
  filter_ = {.date = filter.date,
             .type = filter.type,
             .origin = filter.origin,
             .search = filter.search,
             .limit = size_.page};
  std::exchange(superseded_, {}).request_stop();
  top_.reset();
  older_.reset();
  dropped_newer_ = false;
  outdated_ = true;
  // Held back until the rows are gone, because the view reacts to their going.
  fetching_ = true;
  remove(0, rowCount());
  fetching_ = false;
  setState(State::loading);
  catchUp();
  Q_EMIT windowChanged();
}

void RegisterTable::setFollowing(bool following) {
  if (std::exchange(following_, following) != following) {
    catchUp();
    Q_EMIT windowChanged();
  }
}

void RegisterTable::setHeld(bool held) {
  held_ = held;
  catchUp();
  Q_EMIT windowChanged();
}

template <class Read>
void RegisterTable::fetch(Read read, void (RegisterTable::*take)(const Slice&)) {
  fetching_ = true;
  const std::stop_token stop = superseded_.get_token();
  site_.use(
      this, [read, stop, filter = filter_](Client& client) { return read(client, filter, stop); },
      [this, take, stop](const Slice& slice) {
        if (!stop.stop_requested()) {
          (this->*take)(slice);
          fetching_ = false;
          setState(State::ready);
          Q_EMIT windowChanged();
          catchUp();
        }
      },
      [this, stop](const Error& error) {
        if (!stop.stop_requested()) {
          fetching_ = false;
          outdated_ = true;
          fail(messageOf(error));
        }
      });
}

void RegisterTable::catchUp() {
  // An empty table has no row to move, so the pointer need not leave it.
  if (fetching_ || !outdated_ || !(rows().empty() ? following_ : live())) {
    return;
  }
  outdated_ = false;
  fetch(
      [floor = top_.value_or(LogPosition{})](Client& client, ListRegister request,
                                             const std::stop_token& stop) {
        const LogPosition top = newestPosition(client);
        if (top <= floor) {
          return Slice{.top = floor};
        }
        request.before = LogPosition{number(top) + 1};
        auto [found, next] = readDown(client, request, floor, stop);
        return Slice{std::move(found), next, top};
      },
      &RegisterTable::takeNewest);
}

void RegisterTable::fetchOlder() {
  if (fetching_ || !older_) {
    return;
  }
  fetch(
      [before = older_](Client& client, ListRegister request, const std::stop_token& stop) {
        request.before = before;
        auto [found, next] = readDown(client, request, {}, stop);
        return Slice{std::move(found), next};
      },
      &RegisterTable::takeOlder);
}

void RegisterTable::fetchNewer() {
  if (fetching_ || !dropped_newer_) {
    return;
  }
  fetch(
      [after = *top_](Client& client, ListRegister request, const std::stop_token& /*stop*/) {
        request.after = after;
        auto [found, next] = client.call(request);
        std::ranges::reverse(found);
        const LogPosition top = next.value_or(found.empty() ? after : found.front().position);
        return Slice{std::move(found), next, top};
      },
      &RegisterTable::takeNewer);
}

void RegisterTable::takeNewest(const Slice& slice) {
  if (!rows().empty() && !live()) {
    outdated_ = true;
    return;
  }
  // More than a page was posted meanwhile, so the old rows no longer join the new.
  if (slice.next) {
    remove(0, rowCount());
    older_ = slice.next;
  }
  prepend(slice);
}

void RegisterTable::takeNewer(const Slice& slice) {
  dropped_newer_ = slice.next.has_value();
  prepend(slice);
}

void RegisterTable::prepend(const Slice& slice) {
  top_ = slice.top;
  insert(0, slice.rows);
  if (rowCount() > size_.capacity) {
    remove(size_.capacity, rowCount() - size_.capacity);
    older_ = rows().back().position;
  }
}

void RegisterTable::takeOlder(const Slice& slice) {
  older_ = slice.next;
  insert(rowCount(), slice.rows);
  if (rowCount() > size_.capacity) {
    dropped_newer_ = true;
    remove(0, rowCount() - size_.capacity);
    top_ = rows().front().position;
  }
}

}  // namespace daybook::console
