#pragma once

#include "engine/protocol/files.h"
#include "models/icon.h"
#include "models/site/live_site.h"

namespace daybook::console {

// Submits one file at a time, off the GUI thread, and puts how it goes into words.
class FileRun : public QObject {
  Q_OBJECT

 public:
  FileRun(LiveSite& site, QObject* parent) : QObject(parent), site_(site) {}
  ~FileRun() override { cancel(); }

  void start(const QString& path, const protocol::FileOptions& options);
  // The end follows as usual, and says what had been accepted.
  void cancel() { cancelled_.request_stop(); }
  bool running() const { return running_; }

 Q_SIGNALS:
  // `thousandths` is negative while the size of the stage is unknown.
  void progressed(const QString& stage, int thousandths);
  // In place of `ended`, for a dry run that got as far as reading the file.
  void previewed(const daybook::protocol::FileProgress& checked);
  // `complete` is for a file of which all is accepted.
  void ended(const QString& outcome, daybook::console::Tone tone, bool complete);

 private:
  void report(const protocol::FileProgress& progress);
  void conclude(const protocol::FileProgress& result);
  QString summary(const protocol::FileProgress& result) const;

  LiveSite& site_;
  std::stop_source cancelled_;
  bool running_ = false;
};

}  // namespace daybook::console
