#include "views/widgets/chart.h"

#include <QMouseEvent>

#include <cmath>

#include "views/theme/lettering.h"
#include "views/theme/theme.h"

namespace daybook::console {
namespace {

constexpr int legend_height = 20;

double highestOf(const QList<double>& values) {
  return values.isEmpty() ? 0 : std::ranges::max(values);
}

// The first round number that is high enough and has a whole half.
double axisTop(double highest) {
  const double scale = std::pow(10, std::floor(std::log10(std::max(highest, 1.0))));
  for (const double multiple : {1.0, 1.2, 1.6, 2.0, 3.0, 4.0, 6.0, 8.0}) {
    if (const double top = std::round(multiple * scale); top >= highest && std::fmod(top, 2) == 0) {
      return top;
    }
  }
  return 10 * scale;
}

// The last value is at the right edge, and the width has room for `steps` values.
QPolygonF lineOf(const QList<double>& values, const QRectF& area, double top, qsizetype steps) {
  QPolygonF line;
  const double stride = area.width() / static_cast<double>(steps - 1);
  auto steps_back = static_cast<double>(values.size());
  for (const double value : values) {
    line << QPointF(area.right() - --steps_back * stride,
                    area.bottom() - area.height() * value / top);
  }
  return line;
}

void stroke(QPainter& painter, const QPolygonF& line, const QColor& colour, double width) {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
  painter.drawPolyline(line);
}

}  // namespace

void drawSparkline(QPainter& painter, const QRect& area, const QList<double>& values,
                   const QColor& colour) {
  // One point for every three pixels, each the highest of its run, so that no peak is lost.
  const qsizetype run = values.size() * 3 / std::max(area.width(), 1) + 1;
  QList<double> peaks;
  for (qsizetype at = 0; at < values.size(); at += run) {
    peaks << highestOf(values.mid(at, run));
  }
  if (peaks.size() < 2) {
    peaks = {highestOf(peaks), highestOf(peaks)};
  }
  // A depth of one or two is no mountain.
  stroke(painter, lineOf(peaks, area, std::max(highestOf(peaks), 5.0), peaks.size()), colour, 1.2);
}

Chart::Chart(const QString& name, const Format& format) : format_(format) {
  setAccessibleName(name);
  setMouseTracking(true);
  setFont(fontFor(TextStyle::caption));
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Chart::plot(QList<Series> series, Instant end, Duration step) {
  if (series != series_ || end != end_) {
    series_ = std::move(series);
    end_ = end;
    step_ = step;
    update();
  }
}

qsizetype Chart::stepsKnown() const {
  qsizetype most = 0;
  for (const Series& one : series_) {
    most = std::max(most, one.values.size());
  }
  return most;
}

void Chart::mouseMoveEvent(QMouseEvent* event) {
  pointer_x_ = event->pos().x();
  update();
}

void Chart::leaveEvent(QEvent* /*event*/) {
  pointer_x_.reset();
  update();
}

void Chart::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  double highest = 0;
  for (const Series& one : series_) {
    highest = std::max(highest, highestOf(one.values));
  }
  const double top = axisTop(highest);
  const int gutter =
      std::max(textWidth(font(), format_.count(std::llround(top))), 20) + space::near;
  const QRect area = rect().adjusted(gutter, legend_height + space::apart, -1, -legend_height);
  const int gaps = area.height() < 48 ? 1 : 2;
  for (int level = 0; level <= gaps; ++level) {
    const int y = area.bottom() + 1 - area.height() * level / gaps;
    painter.fillRect(area.left(), y, area.width(), 1,
                     level == 0 ? colours().line : colours().hairline);
    painter.setPen(colours().muted);
    drawTextLine(painter, {0, y - 8, gutter - space::near, 16},
                 format_.count(std::llround(top * level / gaps)), Qt::AlignRight);
  }
  if (stepsKnown() < 2) {
    drawTextLine(painter, area.adjusted(0, 0, 0, -area.height() / 2), tr("Collecting figures…"),
                 Qt::AlignHCenter);
    return;
  }
  paintTimes(painter, area);
  for (const Series& one : series_) {
    const QPolygonF line = lineOf(one.values, area, top, steps());
    const QColor ink = one.tone == Tone::muted ? colours().faint : colours().ink(one.tone);
    if (&one == &series_.constLast() && !line.isEmpty()) {
      QColor fill = ink;
      fill.setAlphaF(0.12F);
      const double base = area.bottom() + 1;
      painter.setRenderHint(QPainter::Antialiasing, false);
      painter.setPen(Qt::NoPen);
      painter.setBrush(fill);
      painter.drawPolygon(QPolygonF(line)
                          << QPointF(line.last().x(), base) << QPointF(line.first().x(), base));
    }
    stroke(painter, line, ink, 1.5);
  }
  qsizetype steps_back = 0;
  if (pointer_x_) {
    const double stride = area.width() / static_cast<double>(steps() - 1);
    steps_back = std::clamp<qsizetype>(std::llround((area.right() - *pointer_x_) / stride), 0,
                                       stepsKnown() - 1);
    painter.fillRect(area.right() - qRound(static_cast<double>(steps_back) * stride), area.top(), 1,
                     area.height(), colours().faint);
  }
  paintLegend(painter, steps_back);
}

void Chart::paintTimes(QPainter& painter, const QRect& area) const {
  using namespace std::chrono_literals;
  constexpr int room = 84;
  const Duration span = step_ * (steps() - 1);
  Duration interval = 1h;
  for (const Duration shorter :
       std::initializer_list<Duration>{15min, 5min, 2min, 1min, 30s, 15s, 10s, 5s}) {
    interval = shorter * area.width() >= span * room ? shorter : interval;
  }
  for (Instant at = end_ - end_.time_since_epoch() % interval; at > end_ - span; at -= interval) {
    const QString time = interval < 1min ? format_.second(at) : format_.minute(at);
    const int half = textWidth(font(), time) / 2 + 1;
    const int x = area.right() - static_cast<int>((end_ - at) * area.width() / span);
    if (x + half <= width() && x - half >= area.left()) {
      drawTextLine(painter, {x - half, area.bottom() + 4, 2 * half, 16}, time, Qt::AlignHCenter);
    }
  }
}

void Chart::paintLegend(QPainter& painter, qsizetype steps_back) const {
  QRect rest(0, 0, width(), legend_height);
  const auto write = [&](const QString& text, const QColor& ink, int gap) {
    painter.setPen(ink);
    drawTextLine(painter, rest, text);
    rest.setLeft(rest.left() + textWidth(font(), text) + gap);
  };
  for (const Series& one : series_) {
    painter.fillRect(rest.left(), legend_height / 2 - 1, 10, 2,
                     one.tone == Tone::muted ? colours().faint : colours().ink(one.tone));
    rest.setLeft(rest.left() + 15);
    const double value = one.values.value(one.values.size() - 1 - steps_back);
    write(one.name, colours().muted, space::tight);
    write(value == std::round(value) ? format_.count(std::llround(value)) : format_.rate(value),
          colours().text, space::apart);
  }
  if (pointer_x_) {
    painter.setPen(colours().muted);
    drawTextLine(painter, rest, format_.second(end_ - step_ * steps_back), Qt::AlignRight);
  }
}

}  // namespace daybook::console
