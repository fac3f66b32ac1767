#pragma once

#include <QLabel>

#include "models/tables/cell.h"
#include "views/theme/theme.h"

namespace daybook::console {

// One line of plain text, perhaps after an icon. If it is cut short, its tooltip has all of it.
class Label : public QLabel {
 public:
  explicit Label(const QString& text = {}, TextStyle style = TextStyle::body,
                 Tone tone = Tone::plain);

  void setTone(Tone tone, Icon icon = Icon::none);
  void setCell(const Cell& cell);

  QSize sizeHint() const override;
  QSize minimumSizeHint() const override;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  int iconRoom() const;

  Tone tone_;
  Icon icon_ = Icon::none;
};

// Plain text that wraps, and can be selected and copied.
class Paragraph : public QLabel {
 public:
  explicit Paragraph(const QString& text = {}, Tone tone = Tone::plain);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Tone tone_;
};

}  // namespace daybook::console
