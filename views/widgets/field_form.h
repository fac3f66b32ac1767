#pragma once

#include <QFormLayout>
#include <QLineEdit>
#include <QScrollArea>

namespace daybook::console {

// A line to type in for each field of a record or a transaction. It scrolls if they are many.
class FieldForm : public QScrollArea {
 public:
  // `hints` show in the lines that are empty.
  FieldForm(const QStringList& names, const QStringList& hints, int most_rows);

  // Above the fields, and in line with them.
  void addLeading(const QString& label, QWidget* field);
  // The value from which a change counts.
  void setValue(qsizetype field, const QString& value);
  bool changed(qsizetype field) const { return editor(field).text() != values_.at(field); }
  QLineEdit& editor(qsizetype field) const { return *editors_.at(field); }
  qsizetype count() const { return editors_.size(); }

 private:
  void fit();

  QFormLayout* form_;
  int most_rows_;
  QList<QLineEdit*> editors_;
  QStringList values_;
};

}  // namespace daybook::console
