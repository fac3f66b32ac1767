#include "views/widgets/message_list.h"

#include "views/theme/theme.h"

namespace daybook::console {

MessageList::MessageList(const QString& key, const QString& name) {
  setObjectName(key);
  setAccessibleName(name);
  setReadOnly(true);
  setTabChangesFocus(true);
  setFrameShape(QFrame::NoFrame);
  document()->setDocumentMargin(space::near);
}

void MessageList::setMessages(const QString& lines) {
  if (lines == toPlainText()) {
    return;
  }
  setPlainText(lines);
  QTextBlockFormat spaced;
  spaced.setBottomMargin(space::near);
  QTextCursor all(document());
  all.select(QTextCursor::Document);
  all.mergeBlockFormat(spaced);
}

}  // namespace daybook::console
