#pragma once

#include <QAbstractButton>

#include "models/place.h"
#include "views/widgets/label.h"
#include "views/widgets/layouts.h"

namespace daybook::console {

// A page's line in the sidebar.
class PageButton : public QAbstractButton {
 public:
  PageButton(const QString& name, Icon icon);

  Icon symbol() const { return symbol_; }
  const QString& badge() const { return badge_; }
  void setBadge(const QString& text, Tone tone);
  QSize sizeHint() const override { return {160, 32}; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Icon symbol_;
  QString badge_;
  Tone badge_tone_ = Tone::muted;
};

// Give it a layout of cards, and hand it to Shell::addPage.
class Page : public QWidget {
 public:
  Page(PageId id, const QString& name, Icon icon);

  // Shows what a Place on this page names.
  virtual void reveal(const QStringList& /*subject*/) {}

  PageId id() const { return id_; }
  PageButton& sidebarButton() { return *button_; }
  // Holds the next three.
  QWidget& header() { return *header_; }
  Label& title() { return *title_; }
  Label& subtitle() { return *subtitle_; }
  void addTool(QWidget* tool) { header_->layout()->addWidget(tool); }

 protected:
  // In place of setLayout, for a page that may have nothing at all to show.
  void setContent(QLayout* content, QWidget* vacancy);
  void setVacant(bool vacant);

 private:
  PageId id_;
  PageButton* button_;
  Label* title_;
  Label* subtitle_ = new Label({}, TextStyle::body, Tone::muted);
  QWidget* header_;
  QWidget* content_ = nullptr;
  QWidget* vacancy_ = nullptr;
};

}  // namespace daybook::console
