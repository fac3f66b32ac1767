#pragma once

#include "models/site/live_site.h"
#include "views/submit/file_choices.h"
#include "views/widgets/controls.h"
#include "views/widgets/path_field.h"

namespace daybook::console {

// A file, and how to read it. It looks at the file's first rows and proposes the rest.
class FileForm : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(FileForm)

 public:
  // `changed` hears whether the choices are complete and, if the file is unreadable, why.
  FileForm(LiveSite& site, std::function<void(bool ready, const QString& problem)> changed);

  // It is not within the form, so that it can have the dialog's whole width.
  PathField& file() { return *file_; }
  protocol::FileOptions options() const;
  // Adds a row for each field whose column was not found.
  void askForColumns(const protocol::FilePreview& preview);

 private:
  void lookSoon();
  void look();
  void propose(const protocol::FileOutline& outline);
  QComboBox* addColumnChoice(const std::string& field);
  void dropColumnChoices();

  LiveSite& site_;
  std::function<void(bool, const QString&)> changed_;
  QFormLayout* form_ = newForm();
  PathField* file_;
  QComboBox* type_ = choiceField({});
  QComboBox* date_ = choiceField({});
  std::optional<KeyChoices> keys_;
  std::optional<ReadingChoices> reading_;
  std::map<std::string, QComboBox*> columns_;
  std::optional<protocol::FileOutline> outline_;
  QString outlined_path_;
  QTimer* typing_ = afterTyping(this, [this] { look(); });
  int question_ = 0;
};

}  // namespace daybook::console
