#pragma once

#include "engine/values/states.h"
#include "models/site/live_site.h"
#include "models/strings.h"
#include "views/widgets/prompt.h"

namespace daybook::console {

// A dialog whose work the engine may refuse, which it then says in place.
class AccessPrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(AccessPrompt)

 public:
  using Prompt::Prompt;

  QLineEdit* addText(const QString& label, const QString& text = {});
  QLineEdit* addPassword(const QString& label, const QString& hint = {});
  // Asked for twice; the submit button refuses two that differ.
  QLineEdit* addNewPassword(const QString& label, const QString& hint = {});
  // From `lowest` up, with what the chosen one may do.
  std::function<Role()> addRole(Role chosen, Role lowest);

  // The button stays disabled from then until refused() is called.
  void addSubmit(const QString& text, std::function<void()> run);
  void refused(const QString& why);
  OnError refusal();

  // Closes the dialog once it has worked.
  template <class Operation, class Done>
  void perform(LiveSite& site, Operation operation, Done done) {
    site.call(
        this, std::move(operation),
        [this, &site, done](auto response) {
          accept();
          site.refresh();
          done(std::move(response));
        },
        refusal());
  }

 private:
  static QString whatRoleMay(Role role);

  QPushButton* submit_ = nullptr;
  QLineEdit* password_ = nullptr;
  QLineEdit* repeated_ = nullptr;
};

// In two lines of eight groups, to be read aloud.
QString fingerprintLines(std::string_view fingerprint);
QLabel* fixedWidthText(const QString& text);

}  // namespace daybook::console
