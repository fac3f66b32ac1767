#pragma once

#include <set>

#include "engine/masters/maintenance.h"
#include "engine/polling/image.h"
#include "engine/polling/link_definition.h"

namespace daybook::polling {

// As many records as suit one entry, which must fit a packet and which the peer applies in one
// commit.
struct RecordSlice {
  void add(Image record);
  bool isFull() const;

  std::vector<Image> records;
  std::size_t bytes = 0;
};

// A master file as polling sees it: without its local columns, which posting updates at each site.
struct SharedMaster {
  // Leaves out the local fields.
  Image shared(Image image) const;
  // Throws if the image lacks a part of it. As JSON, it names the record.
  Image keyOf(const Image& image) const;
  // "A", or "1/x" for a key of several parts.
  std::string keyText(const Image& image) const;

  std::optional<Image> find(Database& db, const Image& image) const;
  // In the order of the key, after the record `after`.
  RecordSlice sliceAfter(Database& db, const std::optional<Image>& after) const;
  // For file maintenance: the fields that this site shares. They last as long as both arguments.
  std::vector<NamedValue> valuesOf(const Image& image, Arena& bytes) const;

  std::string name;
  std::vector<std::string> key;
  // The shared ones that can be written.
  std::vector<std::string> columns;
  std::set<std::string, std::less<>> local;
  std::set<std::string, std::less<>> blobs;
};

// The master files that can be polled, which are those with a primary key. For the writer.
class SharedMasters {
 public:
  SharedMasters(Catalog& catalog, Sandbox& sandbox);

  // Each after those that it has foreign keys to.
  const std::vector<SharedMaster>& all(Database& db);
  // Null if there is none.
  const SharedMaster* find(Database& db, std::string_view name) { return findNamed(all(db), name); }

 private:
  void check(Commit& commit, std::vector<std::string>& changes);

  Catalog& catalog_;
  Sandbox& sandbox_;
  std::shared_ptr<const Definitions> definitions_;
  std::vector<SharedMaster> masters_;
};

}  // namespace daybook::polling
