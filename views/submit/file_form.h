#pragma once

#include "engine/protocol/files.h"
#include "models/live_site.h"
#include "views/widgets/path_field.h"

namespace daybook::console {

// A file, and how to read it. It looks at the file's header and proposes the rest.
class FileForm : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(FileForm)

 public:
  // `changed` hears whether the form is ready to submit and, if the file is unreadable, why.
  FileForm(LiveSite& site, std::function<void(bool ready, const QString& problem)> changed);

  QString path() const { return file_->path(); }
  protocol::FileOptions options() const;

 private:
  enum class Keys { each_row, shared, numbered };

  void look();
  void propose(const protocol::FileOutline& outline);
  void showRows();
  std::optional<std::string> encoding() const;

  LiveSite& site_;
  std::function<void(bool, const QString&)> changed_;
  QFormLayout* form_ = newForm();
  PathField* file_;
  QComboBox* encoding_ = choiceField({});
  QComboBox* type_ = choiceField({});
  QComboBox* keys_ = choiceField({});
  QComboBox* columns_ = choiceField({});
  QLineEdit* batch_ = new QLineEdit;
  QComboBox* date_ = choiceField({});
  std::optional<protocol::FileOutline> outline_;
  QTimer typing_;
  int question_ = 0;
};

}  // namespace daybook::console
