#pragma once

#include "engine/protocol/files.h"
#include "engine/protocol/site_draft.h"
#include "models/tables/sheet.h"

namespace daybook::console {

// What the console shows of a file before any of it is stored.
class FileSheets {
  Q_DECLARE_TR_FUNCTIONS(FileSheets)

 public:
  static Sheet columns(const protocol::FilePreview& preview);
  static Sheet transactions(const protocol::FilePreview& preview, const Format& format);
  static Sheet fields(const protocol::SiteDraft& draft);
  // "3 new transactions and 1 duplicate, in 12 lines, worth £40.00"
  static QString totals(const protocol::FileProgress& checked, const Format& format);

  // The names of the choices in the dialogs.
  static QString name(DecimalMark mark);
  static QString name(DateOrder order);
  // A message about a file, with the options of the command line named as those choices.
  static QString reworded(std::string_view message);

 private:
  static QString kind(FieldKind kind, bool optional);
};

}  // namespace daybook::console
