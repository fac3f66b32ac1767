#include "engine/site/site_operations.h"

#include "engine/books/tally_views.h"

namespace daybook {
namespace {

constexpr Duration longest_drain = std::chrono::seconds(30);

std::vector<protocol::FieldInfo> fieldInfos(const std::vector<FieldDefinition>& fields) {
  std::vector<protocol::FieldInfo> infos;
  infos.reserve(fields.size());
  for (const FieldDefinition& field : fields) {
    infos.push_back({field.name, field.kind, field.optional});
  }
  return infos;
}

protocol::SiteInfo describeSite(const protocol::GetSite& /*request*/, const Reading& reading) {
  const SiteDefinition& site = reading.definitions.site;
  protocol::SiteInfo info{site.id,       site.name,           site.time_zone.name(),
                          site.currency, site.money_decimals, reading.definitions.version};
  for (const TypeDefinition& type : reading.definitions.types) {
    info.types.push_back({type.name, type.queue, type.program, fieldInfos(type.fields)});
  }
  for (const Master& master : readMasters(reading.db, reading.definitions)) {
    info.masters.push_back({master.name, fieldInfos(master.columns)});
  }
  info.caller = reading.caller;
  return info;
}

}  // namespace

protocol::Status statusOf(const Store& store, const Catalog& catalog, const Books& books,
                          const Board& board) {
  std::error_code unknown;
  const std::uintmax_t disk_free = std::filesystem::space(store.folder, unknown).available;
  const auto lock = store.writer.viewLock();
  const std::shared_ptr<const Definitions> definitions = catalog.published();
  const Tally& today = books.totals.publishedToday();
  return {.site = definitions->site.id,
          .day = {books.calendar.publishedDate(), DayState::open, today.count,
                  amountOf(today.amount, *definitions)},
          .queues = board.statuses(),
          .totals = countsOf(books.totals.publishedLifetime()),
          .amounts = amountsOf(books.totals.publishedLifetime(), *definitions),
          .idle = board.idle(),
          .fault = store.writer.fault(),
          .definitions = definitions->version,
          .revision = store.writer.revision(),
          .disk_free = unknown ? 0 : static_cast<std::int64_t>(disk_free),
          .now = store.clock.now()};
}

void serveSite(Store& store, Catalog& catalog, Operations& operations, Books& books,
               Queueing& queueing, const std::function<protocol::EngineInfo()>& info) {
  operations.serve<protocol::Health>([](const auto& /*request*/, const auto& reply) { reply({}); },
                                     Operations::Needs::nothing);
  operations.read<protocol::GetSite>(describeSite);

  const auto status = [&, info] {
    protocol::Status now = statusOf(store, catalog, books, queueing.board);
    now.engine = info();
    return now;
  };
  operations.serve<protocol::GetStatus>(
      [status](const auto& /*request*/, const auto& reply) { reply(status()); });
  operations.serve<protocol::Drain>(
      [&, status](const protocol::Drain& request, const Reply<protocol::Status>& reply) {
        const Duration timeout = std::clamp(request.timeout_ms, Duration(), longest_drain);
        store.writer.submit({.run =
                                 [&, status, reply, timeout](Commit& commit) {
                                   queueing.watches.whenIdle(commit, timeout,
                                                             [status, reply] { reply(status()); });
                                 },
                             .done = refuseOnError(reply)});
      });
}

}  // namespace daybook
