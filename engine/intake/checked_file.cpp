#include "engine/intake/checked_file.h"

#include "engine/books/calendar.h"
#include "engine/operations/operations.h"
#include "engine/posting/duplicates.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook::intake {
namespace {

constexpr std::size_t previewed_transactions = 100;
// A snapshot that is held for long makes the WAL grow.
constexpr int lookups_a_snapshot = 5000;
constexpr std::size_t slice_bytes = 4 * limits::mebibyte;

}  // namespace

CheckedFile::CheckedFile(Store& store, std::shared_ptr<const Definitions> definitions,
                         const Descriptor& file, protocol::FileOptions options)
    : store_(store),
      definitions_(std::move(definitions)),
      options_(std::move(options)),
      builder_(definitions_),
      source_(formatOf(file, options_.encoding) == protocol::FileFormat::json
                  ? jsonSource(file, options_, builder_)
                  : csvSource(file, options_, builder_)),
      spool_(store.folder),
      repeats_(store.folder),
      in_order_(spool_, 256 * limits::kibibyte),
      scattered_(spool_, 512) {}

void CheckedFile::check(const Step& step) {
  readPieces(step);
  // With rows missing, a group would seem to conflict with what is stored.
  problems_.throwIfAny();
  repeats_.forEachRepeat([&](const std::vector<std::uint64_t>& offsets) {
    joinRepeats(offsets);
    step(bytes_read_);
  });
  checkStored(step);
  problems_.throwIfAny();
  if (turnover_ > std::numeric_limits<std::int64_t>::max()) {
    fail(ErrorCode::invalid, "the amounts add up to more than a control total can hold");
  }
}

void CheckedFile::readPieces(const Step& step) {
  source_->read(problems_, [&](const Piece& piece, std::int64_t bytes_read) {
    if (std::exchange(bytes_read_, bytes_read) != bytes_read) {
      step(bytes_read);
    }
    Piece valid;
    try {
      valid = describe(piece);
    } catch (const Error& error) {
      problems_.add(error);
    }
    if (problems_.empty()) {
      repeats_.add(std::hash<std::string_view>()(valid.key) + valid.facts.type, spool_.add(valid));
    }
  });
}

// Validates the piece, and fills in its facts. Its key is valid until the next call.
Piece CheckedFile::describe(const Piece& piece) {
  builder_.clear();
  source_->build(builder_, piece);
  const Transaction& built = builder_.batch().transactions.back();
  return {{.place = piece.facts.place,
           .digest = built.digest,
           .amount = built.amount,
           .lines = static_cast<std::uint32_t>(built.lines),
           .type = static_cast<std::uint32_t>(built.type - definitions_->types.data()),
           .date = built.date},
          built.key,
          piece.content};
}

// The offsets share a hash, which almost always means that they share a key.
void CheckedFile::joinRepeats(const std::vector<std::uint64_t>& offsets) {
  std::vector<std::uint64_t> others;
  scattered_.forget();
  Piece first = scattered_.at(offsets.front());
  const std::string key(first.key);
  first.key = key;
  std::pair last(offsets.front(), first.facts);
  for (const std::uint64_t offset : std::span(offsets).subspan(1)) {
    Piece again = scattered_.at(offset);
    if (again.key != key || again.facts.type != first.facts.type) {
      others.push_back(offset);
      continue;
    }
    checkRepeat(first, again);
    again.facts.part = source_->groups() ? Piece::Part::continuation : Piece::Part::repeat;
    last.second.next = source_->groups() ? offset : 0;
    spool_.update(last.first, last.second);
    last = {offset, again.facts};
  }
  spool_.update(last.first, last.second);
  scattered_.forget();
  if (others.size() > 1) {
    joinRepeats(others);
  }
}

void CheckedFile::checkRepeat(const Piece& first, const Piece& again) {
  const auto conflict = [&](std::string_view difference, std::string_view advice) {
    problems_.add({ErrorCode::conflict,
                   fmt::format("{}: the key {} is also in {}, with {}{}",
                               source_->placeName(again.facts.place), cited(again.key),
                               source_->placeName(first.facts.place), difference, advice)});
  };
  if (again.facts.date != first.facts.date) {
    conflict("another date", "; a transaction has one date");
  } else if (!source_->groups() && again.facts.digest != first.facts.digest) {
    conflict("other values",
             options_.key.empty() ? "" : "; if they are lines of one transaction, use --group-by");
  }
}

// With the content of the rest of its group, as far as a transaction can hold.
Piece CheckedFile::whole(Piece first) {
  if (first.facts.next == 0) {
    return first;
  }
  group_ = first.content;
  for (std::uint64_t next = first.facts.next; next != 0;) {
    if (group_.size() > 2 * limits::transaction_bytes) {
      fail(ErrorCode::too_large, "{}: a transaction may be 4 MiB or {} lines at most",
           source_->placeName(first.facts.place), grouped(limits::transaction_lines));
    }
    const Piece more = scattered_.at(next);
    group_ += more.content;
    next = more.facts.next;
  }
  first.content = group_;
  return first;
}

void CheckedFile::checkStored(const Step& step) {
  Keys keys;
  for (std::uint64_t offset = 0; offset < spool_.size(); step(bytes_read_)) {
    const Readers::Snapshot snapshot = store_.readers.snapshot();
    keys.reload(snapshot.db());
    current_date_ = currentDate(snapshot.db());
    for (int count = 0; count < lookups_a_snapshot && offset < spool_.size(); ++count) {
      const Piece piece = in_order_.take(offset);
      if (piece.facts.part == Piece::Part::continuation) {
        continue;
      }
      try {
        checkAgainst(keys, piece.facts.next == 0 ? piece : describe(whole(piece)));
      } catch (const Error& error) {
        if (error.code() == ErrorCode::unavailable) {
          throw;
        }
        problems_.add(error);
      }
    }
  }
  builder_.clear();
}

void CheckedFile::checkAgainst(Keys& keys, const Piece& piece) {
  const Piece::Facts& facts = piece.facts;
  const TypeDefinition& type = definitions_->types[facts.type];
  const std::optional<KeyEntry> stored = keys.find({definitions_->site.id, type.name, piece.key});
  try {
    if (stored) {
      checkDuplicate(*stored,
                     {.type = &type, .key = piece.key, .date = facts.date, .digest = facts.digest});
    } else if (facts.date && facts.date != allowed_date_) {
      Calendar::checkNotAhead(*facts.date, current_date_, definitions_->site.time_zone,
                              store_.clock.now());
      allowed_date_ = facts.date;
    }
  } catch (const Error& error) {
    throw error.at(source_->placeName(facts.place));
  }
  const bool duplicate = stored || facts.part == Piece::Part::repeat;
  ++summary_.transactions;
  summary_.duplicates += duplicate ? 1 : 0;
  summary_.lines += facts.lines;
  summary_.amount += facts.amount.minor;
  if (!duplicate) {
    turnover_ += facts.amount.minor < 0 ? -MoneySum{facts.amount.minor} : facts.amount.minor;
  }
  if (options_.dry_run && first_few_.size() < previewed_transactions) {
    first_few_.push_back({type.name, std::string(piece.key), facts.date, facts.lines,
                          amountOf(facts.amount.minor, *definitions_), duplicate});
  }
}

protocol::FilePreview CheckedFile::preview() const {
  protocol::FilePreview preview{.transactions = first_few_};
  source_->describe(preview);
  return preview;
}

Batch CheckedFile::nextSlice(std::size_t lines) {
  for (std::size_t taken = 0;
       taken < lines && next_offset_ < spool_.size() && builder_.batch().bytes() < slice_bytes;) {
    const Piece piece = in_order_.take(next_offset_);
    if (piece.facts.part != Piece::Part::continuation) {
      source_->build(builder_, whole(piece));
      taken += builder_.batch().transactions.back().lines;
    }
  }
  return builder_.take();
}

}  // namespace daybook::intake
