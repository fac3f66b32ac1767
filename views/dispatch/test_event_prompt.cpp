#include "views/dispatch/test_event_prompt.h"

#include <QPlainTextEdit>

#include "models/strings.h"
#include "views/widgets/prompt.h"

namespace daybook::console {

void askForTestEvent(Shell& shell, const std::vector<protocol::EventInfo>& events,
                     const QString& suggested, const std::function<void()>& sent) {
  auto* prompt = new Prompt(&shell, Prompt::tr("Send a test event"),
                            Prompt::tr("It goes to the event's real adapters, marked as a test."));
  QComboBox* name = choiceField(Prompt::tr("Event"));
  for (const protocol::EventInfo& event : events) {
    name->addItem(toQt(event.name));
  }
  name->setCurrentText(suggested);
  auto* json = new QPlainTextEdit;
  json->setPlaceholderText(QStringLiteral("{}"));
  json->setTabChangesFocus(true);
  json->setFont(fontFor(TextStyle::code));
  json->setMaximumHeight(json->fontMetrics().lineSpacing() * 7);
  prompt->addField(Prompt::tr("Event"), name);
  prompt->addField(Prompt::tr("Data, as JSON"), json);

  const auto send = [=, &shell] {
    const QString event = name->currentText();
    prompt->setEnabled(false);
    shell.site().call(
        prompt, protocol::SendTestEvent{event.toStdString(), json->toPlainText().toStdString()},
        [=, &shell](const protocol::RaisedEvent& raised) {
          prompt->accept();
          sent();
          shell.tell(Prompt::tr("A test of %1 is on %2").arg(event, toQt(raised.queue)));
        },
        [prompt](const Error& error) {
          prompt->setEnabled(true);
          prompt->complaint()(error);
        });
  };
  prompt->addAttempt(Prompt::tr("Send"), send, "primary");
  prompt->open();
}

}  // namespace daybook::console
