#pragma once

#include <QWidget>

#include "models/format.h"
#include "models/icon.h"

namespace daybook::console {

// A line scaled from zero to its highest value, with no axes.
void drawSparkline(QPainter& painter, const QRect& area, const QList<double>& values,
                   const QColor& colour);

// Values over time, from zero up. Under the pointer it gives their figures.
class Chart : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(Chart)

 public:
  struct Series {
    QString name;
    Tone tone = Tone::accent;
    // One a step, oldest first. All series end together.
    QList<double> values;

    bool operator==(const Series&) const = default;
  };

  // The format must outlive it.
  Chart(const QString& name, const Format& format);

  // The last series is drawn in front, and filled.
  void plot(QList<Series> series, Instant end, Duration step);

  QSize sizeHint() const override { return {280, 120}; }
  QSize minimumSizeHint() const override { return {160, 72}; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  // How many there are values for, and how many the axis has room for.
  qsizetype stepsKnown() const;
  qsizetype steps() const { return std::max<qsizetype>(stepsKnown(), 30); }
  void paintTimes(QPainter& painter, const QRect& area) const;
  void paintLegend(QPainter& painter, qsizetype steps_back) const;

  const Format& format_;
  QList<Series> series_;
  Instant end_;
  Duration step_{};
  std::optional<int> pointer_x_;
};

}  // namespace daybook::console
