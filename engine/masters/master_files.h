#pragma once

#include "engine/masters/history.h"
#include "engine/masters/maintenance.h"

namespace daybook {

// The parts of the master files, wired together.
struct MasterFiles {
  MasterFiles(Store& store, Catalog& catalog, Operations& operations, Books& books,
              Sandbox& sandbox);

  Maintenance maintenance;
  RecordHistories histories;
};

// Each adds its operations.
void serveBrowsing(Operations& operations);
void serveRecordEdits(Catalog& catalog, Operations& operations, Maintenance& maintenance);
void serveImport(Store& store, Catalog& catalog, Operations& operations, Maintenance& maintenance);

}  // namespace daybook
