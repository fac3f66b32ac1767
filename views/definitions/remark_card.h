#pragma once

#include "engine/values/error.h"
#include "models/format.h"
#include "models/tables/sheet.h"
#include "views/widgets/card.h"
#include "views/widgets/table_view.h"

namespace daybook::console {

// What the engine says of the definitions' files: their errors, or what they change.
class RemarkCard : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(RemarkCard)

 public:
  // `chosen` hears of the place of an error that the user has picked.
  explicit RemarkCard(const std::function<void(const QString& path, int line)>& chosen);

  void showChanges(const QString& heading, const QStringList& changes);
  void showErrors(const Error& error, const Format& format);
  QList<int> faultyLines(const QString& path) const;

 private:
  // Only an error has a place.
  struct Remark {
    Cell what;
    QString path;
    int line = 0;
  };

  void list(const QString& heading);

  SheetModel* sheet_ = new SheetModel(this);
  Card* card_;
  std::vector<Remark> remarks_;
};

}  // namespace daybook::console
