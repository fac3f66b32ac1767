#pragma once

#include "engine/intake/scratch_file.h"
#include "engine/values/date.h"
#include "engine/values/money.h"

namespace daybook::intake {

// A transaction of a file, or one stretch of the rows of a group, as it was read and found valid.
struct Piece {
  enum class Part : std::uint8_t {
    first,
    continuation,  // of a group that began further up
    repeat,        // of an earlier transaction, with the same values
  };
  struct Facts {
    // Where the next piece of its group is; 0 for none.
    std::uint64_t next = 0;
    // Its row or line in the file.
    std::int64_t place = 0;
    std::int64_t digest = 0;
    Money amount;
    std::uint32_t lines = 0;
    // An index into the types.
    std::uint32_t type = 0;
    std::optional<Date> date;
    Part part = Part::first;
  };

  Facts facts;
  std::string_view key;
  // What its FileSource needs to build it again. Those of a group's pieces can be concatenated.
  std::string_view content;
};

// Holds a checked file until it has been accepted, in about the file's own size on disk.
class Spool {
 public:
  explicit Spool(const std::filesystem::path& folder) : file_(folder) {}

  // Gives the piece's offset.
  std::uint64_t add(const Piece& piece);
  void update(std::uint64_t offset, const Piece::Facts& facts);
  std::uint64_t size() const { return file_.size(); }

  class Reader {
   public:
    // Going through in order is quickest with much read ahead, and jumping about with little.
    Reader(const Spool& spool, std::size_t read_ahead) : spool_(spool), read_ahead_(read_ahead) {}

    // Moves `offset` past the piece, whose text is valid until the next call.
    Piece take(std::uint64_t& offset);
    Piece at(std::uint64_t offset) { return take(offset); }
    // After an update.
    void forget() { bytes_.clear(); }

   private:
    std::string_view window(std::uint64_t offset, std::size_t size);

    const Spool& spool_;
    std::size_t read_ahead_;
    std::uint64_t start_ = 0;
    std::string bytes_;
  };

 private:
  ScratchFile file_;
};

}  // namespace daybook::intake
