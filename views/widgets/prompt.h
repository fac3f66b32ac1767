#pragma once

#include <QCoreApplication>
#include <QDialog>

#include "models/site/workers.h"
#include "views/widgets/banner.h"
#include "views/widgets/controls.h"

namespace daybook::console {

// Every dialog of the console: a heading, a text, perhaps a form, a place for an error, and
// buttons. Fill it, then open() it; nothing waits for it, and it deletes itself. Enter means Cancel
// unless a choice is primary.
class Prompt : public QDialog {
  Q_DECLARE_TR_FUNCTIONS(Prompt)

 public:
  Prompt(QWidget* parent, const QString& heading, const QString& text = {});

  void addField(const QString& label, QWidget* field);
  // The choices that are added after it stay disabled until a reason has been typed.
  QLineEdit* addReason();
  // Below whatever the body holds by now.
  QLineEdit* addOptionalReason();
  // Closes the dialog, then runs. The look is "primary", "danger" or none.
  QPushButton* addChoice(const QString& text, std::function<void()> run, const char* look = "");
  // Leaves the dialog open, for work that may fail: `run` calls accept() or tells the notice.
  QPushButton* addAttempt(const QString& text, std::function<void()> run, const char* look = "");

  QPushButton& cancelButton() { return *cancel_; }
  Notice& notice() { return *notice_; }
  // Shows an error in the notice.
  OnError complaint();
  QFormLayout& form() { return *form_; }
  // Between the form and the notice.
  QBoxLayout& body() { return *body_; }

  // A prompt with nothing to choose.
  static void tell(QWidget* parent, const QString& heading, const QString& text);

 protected:
  bool event(QEvent* event) override;

 private:
  QFormLayout* form_ = newForm();
  QBoxLayout* body_ = down({form_});
  Notice* notice_ = new Notice;
  QLineEdit* reason_ = nullptr;
  QPushButton* cancel_;
  QBoxLayout* buttons_;
};

}  // namespace daybook::console
