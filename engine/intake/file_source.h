#pragma once

#include <functional>

#include "engine/intake/spool.h"
#include "engine/posting/batch.h"
#include "engine/protocol/files.h"

namespace daybook::intake {

// What differs between the formats of files.
class FileSource {
 public:
  // Is given a piece with its place, key, date and content, and how many bytes have been read.
  using Take = std::function<void(const Piece& piece, std::int64_t bytes_read)>;

  virtual ~FileSource() = default;

  // Goes through the file. What is wrong with its form goes to `problems`.
  virtual void read(Problems& problems, const Take& take) = 0;
  // Adds the piece to the builder as a transaction. An error names its place in the file.
  virtual void build(BatchBuilder& builder, const Piece& piece) const = 0;
  // "row 7"
  virtual std::string placeName(std::int64_t place) const = 0;
  // Whether pieces with one key are one transaction.
  virtual bool groups() const { return false; }

  // These tell what is known after `read`, even if that threw.
  virtual std::vector<std::string> ignoredColumns() const { return {}; }
  virtual void describe(protocol::FilePreview& /*preview*/) const {}
};

protocol::FileFormat formatOf(const Descriptor& file, const std::optional<std::string>& encoding);

// The arguments must outlive the source. Each throws if the options do not suit the format.
std::unique_ptr<FileSource> csvSource(const Descriptor& file, const protocol::FileOptions& options,
                                      const BatchBuilder& builder);
std::unique_ptr<FileSource> jsonSource(const Descriptor& file, const protocol::FileOptions& options,
                                       const BatchBuilder& builder);

}  // namespace daybook::intake
