#include "views/theme/icons.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

#include "views/theme/theme.h"

// A static library's resources are linked only if they are named, and only outside any namespace.
void loadConsoleIcons() {
  Q_INIT_RESOURCE(icons);
}
Q_CONSTRUCTOR_FUNCTION(loadConsoleIcons)

namespace daybook::console {
namespace {

QPixmap tinted(Icon icon, QSize pixels, const QColor& colour) {
  const int number = static_cast<int>(icon);
  const QString key =
      QString::asprintf("icon %d %d %d %x", number, pixels.width(), pixels.height(), colour.rgba());
  QPixmap pixmap;
  if (!QPixmapCache::find(key, &pixmap)) {
    pixmap = QPixmap(pixels);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    // Room beyond a square stays empty, which parts a button's icon from its text.
    const int side = std::min(pixels.width(), pixels.height());
    QSvgRenderer(QString(":/icons/%1.svg").arg(number)).render(&painter, QRect(0, 0, side, side));
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(pixmap.rect(), colour);
    painter.end();
    QPixmapCache::insert(key, pixmap);
  }
  return pixmap;
}

class TintedIcon : public QIconEngine {
 public:
  TintedIcon(Icon icon, Tone tone) : icon_(icon), tone_(tone) {}

  QIconEngine* clone() const override { return new TintedIcon(icon_, tone_); }

  void paint(QPainter* painter, const QRect& area, QIcon::Mode mode,
             QIcon::State /*state*/) override {
    drawIcon(*painter, area, icon_, colourFor(mode));
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
    return tinted(icon_, size, colourFor(mode));
  }

 private:
  QColor colourFor(QIcon::Mode mode) const {
    return mode == QIcon::Disabled ? colours().faint : colours().ink(tone_);
  }

  Icon icon_;
  Tone tone_;
};

}  // namespace

QIcon iconFor(Icon icon, Tone tone) {
  return icon == Icon::none ? QIcon() : QIcon(new TintedIcon(icon, tone));
}

void drawIcon(QPainter& painter, const QRect& area, Icon icon, const QColor& colour) {
  if (icon != Icon::none) {
    const QSize pixels = area.size() * painter.device()->devicePixelRatio();
    painter.drawPixmap(area, tinted(icon, pixels, colour));
  }
}

QIcon applicationIcon(Tone alarm) {
  QPixmap pixmap(256, 256);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  QSvgRenderer(QString(":/icons/daybook.svg")).render(&painter);
  if (alarm >= Tone::warning) {
    const QRect badge(80, 80, 176, 176);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().surface);
    painter.drawRoundedRect(badge, 56, 56);
    drawIcon(painter, badge.adjusted(12, 12, -12, -12), alarmIcon(alarm), colours().ink(alarm));
  }
  painter.end();
  return {pixmap};
}

}  // namespace daybook::console
