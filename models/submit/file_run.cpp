#include "models/submit/file_run.h"

#include <fcntl.h>

#include "engine/client/file_submission.h"
#include "engine/values/text.h"
#include "models/strings.h"
#include "models/submit/file_sheets.h"

namespace daybook::console {

using protocol::FileProgress;
using protocol::FileStage;

void FileRun::start(const QString& path, const protocol::FileOptions& options) {
  running_ = true;
  cancelled_ = {};
  report({});
  site_.use(
      this,
      [this, alive = QPointer<QObject>(this), file = toPath(path), options,
       stop = cancelled_.get_token()](Client& client) {
        return submitFile(client, Descriptor::open(file, O_RDONLY), file.filename(), options,
                          [&](const FileProgress& progress) {
                            post(alive, [this, progress] { report(progress); });
                            return !stop.stop_requested();
                          });
      },
      [this](const FileProgress& result) { conclude(result); },
      [this, dry_run = options.dry_run](const Error& error) {
        running_ = false;
        const bool interrupted = !dry_run && (error.code() == ErrorCode::unreachable ||
                                              error.code() == ErrorCode::unavailable);
        Q_EMIT ended(interrupted ? tr("%1\nSome of the file may have been accepted. Submitting it "
                                      "again completes it, and posts nothing twice.")
                                       .arg(messageOf(error))
                                 : FileSheets::reworded(error.what()),
                     Tone::danger, false);
      });
}

void FileRun::report(const FileProgress& progress) {
  const Format& format = site_.format();
  QString stage =
      progress.stage == FileStage::uploading ? tr("Reading the file…") : tr("Checking every row…");
  if (progress.stage >= FileStage::accepting) {
    stage = (progress.stage == FileStage::accepting ? tr("Accepting: %1 of %2")
                                                    : tr("Posting: %1 of %2"))
                .arg(format.count(progress.done), format.count(progress.total));
  }
  Q_EMIT progressed(
      stage, progress.total > 0 ? static_cast<int>(progress.done * 1000 / progress.total) : -1);
}

void FileRun::conclude(const FileProgress& result) {
  running_ = false;
  if (result.preview) {
    Q_EMIT previewed(result);
    return;
  }
  site_.refresh();
  if (result.stage >= FileStage::posting) {
    Q_EMIT ended(summary(result), result.stuck > 0 ? Tone::warning : Tone::plain, true);
  } else if (result.accepted == 0) {
    Q_EMIT ended(tr("Cancelled. Nothing was accepted."), Tone::plain, false);
  } else {
    Q_EMIT ended(tr("Cancelled after %1 had been accepted. Submitting the file again completes it, "
                    "and posts nothing twice.")
                     .arg(site_.format().count(result.accepted)),
                 Tone::warning, false);
  }
}

QString FileRun::summary(const FileProgress& result) const {
  const Format& format = site_.format();
  QStringList fates;
  const auto add = [&](std::int64_t count, const QString& one, const QString& many) {
    if (count > 0) {
      fates << format.counted(count, one, many);
    }
  };
  add(result.accepted, tr("%1 accepted"), tr("%1 accepted"));
  add(result.duplicates, tr("%1 duplicate, not posted again"),
      tr("%1 duplicates, not posted again"));
  add(result.posted, tr("%1 posted"), tr("%1 posted"));
  add(result.waiting, tr("%1 waiting"), tr("%1 waiting"));
  add(result.stuck, tr("%1 stuck"), tr("%1 stuck"));
  QStringList lines{tr("The file has %1 in %2, worth %3.")
                        .arg(format.counted(result.accepted + result.duplicates,
                                            tr("%1 transaction"), tr("%1 transactions")),
                             format.counted(result.lines, tr("%1 line"), tr("%1 lines")),
                             format.money(result.amount))};
  if (!fates.isEmpty()) {
    lines << fates.join(" · ");
  }
  if (!result.ignored_columns.empty()) {
    lines << tr("Columns that were not used: %1").arg(toQt(joined(result.ignored_columns)));
  }
  return lines.join('\n');
}

}  // namespace daybook::console
