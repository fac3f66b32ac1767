#include "engine/masters/master_files.h"

namespace daybook {

MasterFiles::MasterFiles(Store& store, Catalog& catalog, Operations& operations, Books& books,
                         Sandbox& sandbox)
    : maintenance(catalog, books, sandbox), histories(store, operations) {
  serveBrowsing(operations);
  serveRecordEdits(catalog, operations, maintenance);
  serveImport(store, catalog, operations, maintenance);
}

}  // namespace daybook
