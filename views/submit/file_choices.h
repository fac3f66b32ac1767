#pragma once

#include <QCoreApplication>

#include "engine/protocol/files.h"
#include "views/widgets/controls.h"

// Rows of a form, shared by the dialogs that read a user's file. `changed` hears only of what the
// user does.
namespace daybook::console {

// What a transaction is, and where its key comes from.
class KeyChoices {
  Q_DECLARE_TR_FUNCTIONS(KeyChoices)

 public:
  KeyChoices(QFormLayout* form, const std::function<void()>& changed);

  // With no columns, the rows are hidden.
  void offer(const std::vector<std::string>& columns, const protocol::FileOptions& proposed);
  // Without a name to edit, a batch is named after its file, whichever that is.
  void nameBatch(const QString& name);
  void fill(protocol::FileOptions& options) const;

 private:
  enum class Keys { each_row, shared, numbered };

  Keys keys() const { return static_cast<Keys>(keys_->currentIndex()); }
  void showRows();

  QFormLayout* form_;
  QComboBox* keys_ = choiceField({});
  QComboBox* columns_ = choiceField({});
  QLineEdit* batch_ = new QLineEdit;
  bool batch_named_ = false;
};

// The encoding, and the conventions that a file may leave open.
class ReadingChoices {
  Q_DECLARE_TR_FUNCTIONS(ReadingChoices)

 public:
  ReadingChoices(QFormLayout* form, const std::function<void()>& changed);

  // Sets the conventions, and shows them only for a table.
  void offer(bool table, const protocol::FileOptions& proposed);
  void fill(protocol::FileOptions& options) const;

 private:
  QFormLayout* form_;
  QComboBox* numbers_ = choiceField({});
  QComboBox* dates_ = choiceField({});
  QComboBox* encoding_ = choiceField({});
};

// The data of the chosen item, if it has any.
std::optional<std::string> chosenText(const QComboBox& field);

}  // namespace daybook::console
