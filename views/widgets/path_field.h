#pragma once

#include <QCoreApplication>

#include "views/widgets/controls.h"

namespace daybook::console {

// A path to type or to choose.
class PathField : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(PathField)

 public:
  PathField(const QString& name, PathKind kind, const QString& filter = {});

  // With a leading ~ spelled out.
  QString path() const;
  void setPath(const QString& path) { editor_->setText(path); }
  QLineEdit& editor() { return *editor_; }

 private:
  QLineEdit* editor_ = new QLineEdit;
};

}  // namespace daybook::console
