#pragma once

#include <QTextEdit>

namespace daybook::console {

// Messages of any length, as plain text that wraps and can be copied, with room between them.
class MessageList : public QTextEdit {
 public:
  MessageList(const QString& key, const QString& name);

  // One to a line. The same again leaves the selection alone.
  void setMessages(const QString& lines);
};

}  // namespace daybook::console
