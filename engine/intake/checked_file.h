#pragma once

#include "engine/intake/file_source.h"
#include "engine/intake/repeat_finder.h"
#include "engine/keys/keys.h"
#include "engine/store/store.h"

namespace daybook::intake {

// A file on its way to being accepted: all of it is checked first, and then it is given out in
// slices. It takes the same memory whatever its size. Not for the engine's loop.
class CheckedFile {
 public:
  // Is told how many bytes have been read. It stops the check by throwing.
  using Step = std::function<void(std::int64_t bytes_read)>;

  struct Summary {
    std::int64_t transactions = 0;
    std::int64_t duplicates = 0;
    std::int64_t lines = 0;
    MoneySum amount = 0;
  };

  CheckedFile(Store& store, std::shared_ptr<const Definitions> definitions, const Descriptor& file,
              protocol::FileOptions options);

  // Throws all the problems, conflicts within the file and with stored keys among them.
  void check(const Step& step);
  const Summary& summary() const { return summary_; }
  std::vector<std::string> ignoredColumns() const { return source_->ignoredColumns(); }
  // As far as the check got.
  protocol::FilePreview preview() const;

  // The next transactions, with about that many lines. Empty at the end.
  Batch nextSlice(std::size_t lines);

 private:
  void readPieces(const Step& step);
  Piece describe(const Piece& piece);
  void joinRepeats(const std::vector<std::uint64_t>& offsets);
  void checkRepeat(const Piece& first, const Piece& again);
  Piece whole(Piece first);
  void checkStored(const Step& step);
  void checkAgainst(Keys& keys, const Piece& piece);

  Store& store_;
  std::shared_ptr<const Definitions> definitions_;
  protocol::FileOptions options_;
  BatchBuilder builder_;
  Problems problems_;
  std::unique_ptr<FileSource> source_;
  std::int64_t bytes_read_ = 0;

  Spool spool_;
  RepeatFinder repeats_;
  Spool::Reader in_order_;
  Spool::Reader scattered_;
  std::string group_;
  std::uint64_t next_offset_ = 0;

  Date current_date_;
  std::optional<Date> allowed_date_;
  // Of the amounts without their signs.
  MoneySum turnover_ = 0;
  Summary summary_;
  std::vector<protocol::PreviewedTransaction> first_few_;
};

}  // namespace daybook::intake
