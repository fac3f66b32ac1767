#include "views/days/report_prompt.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QPrintDialog>
#include <QPrinter>
#include <QTextBrowser>

#include "models/days/report_page.h"
#include "models/strings.h"
#include "models/tables/sheet.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

// More would hold up the window while it is laid out.
constexpr std::size_t previewed_rows = 200;

// What a worker thread needs in order to put the report on paper.
struct Printable {
  void printTo(QPagedPaintDevice& device) const {
    QTextDocument document;
    document.setDefaultFont(font);
    document.setHtml(ReportPage::html(report, format));
    document.print(&device);
  }

  protocol::DayReport report;
  Format format;
  QFont font = fontFor(TextStyle::body);
};

QByteArray reportPdf(const Printable& page) {
  QBuffer bytes;
  bytes.open(QIODevice::WriteOnly);
  QPdfWriter writer(&bytes);
  writer.setTitle(toQt(fmt::format("{} {}", page.report.site_name, page.report.date.text())));
  writer.setPageMargins({});
  page.printTo(writer);
  return bytes.data();
}

QByteArray reportSpreadsheet(const Printable& page) {
  return spreadsheetBytes(toQt(reportCsv(reportTables(page.report))));
}

class ReportPrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(ReportPrompt)

 public:
  ReportPrompt(Shell& shell, protocol::DayReport report)
      : Prompt(&shell, tr("Day report")),
        page_(std::make_shared<Printable>(std::move(report), shell.site().format())) {
    setFixedWidth(860);
    auto* paper = new QTextBrowser;
    paper->setObjectName("day-report");
    paper->setAccessibleName(tr("Day report"));
    paper->setStyleSheet("QTextBrowser { background: white; }");
    paper->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    paper->document()->setDocumentMargin(24);
    paper->setHtml(ReportPage::html(page_->report, page_->format, previewed_rows));
    paper->setFixedHeight(std::max(240, shell.height() - 230));
    body().addWidget(paper);
    cancelButton().setText(tr("Close"));
    addAttempt(tr("Save CSV…"), [this] { save("csv", tr("CSV (*.csv)"), reportSpreadsheet); });
    addAttempt(tr("Save PDF…"), [this] { save("pdf", tr("PDF (*.pdf)"), reportPdf); });
    addAttempt(
        tr("Print…"), [this] { print(); }, "primary");
  }

 private:
  // `work` runs on a worker thread.
  void produce(const std::function<void()>& work, const QString& result) {
    notice().say(tr("Working…"), Tone::plain, Icon::hourglass_split);
    Workers::shared().run(
        this,
        [work] {
          work();
          return true;
        },
        [this, result](bool /*done*/) { notice().say(result, Tone::plain, Icon::check_circle); },
        complaint());
  }

  void save(const char* ending, const QString& filter, QByteArray (*bytes_of)(const Printable&)) {
    choosePath(
        this, tr("Save the day report"), PathKind::file_to_write,
        [this, bytes_of](const QString& path) {
          produce([page = page_, bytes_of, path] { writeWhole(bytes_of(*page), path); },
                  tr("Saved as %1").arg(path));
        },
        filter,
        toQt(fmt::format("{}-{}.{}", page_->report.site, page_->report.date.text(), ending)));
  }

  void print() {
    const auto printer = std::make_shared<QPrinter>();
    auto* dialog = new QPrintDialog(printer.get(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, printer] {
      produce(
          [page = page_, printer] {
            page->printTo(*printer);
            if (printer->printerState() == QPrinter::Error) {
              fail(ErrorCode::unavailable, "the printer did not take the report");
            }
          },
          tr("Sent to the printer"));
    });
    dialog->QDialog::open();
  }

  std::shared_ptr<const Printable> page_;
};

}  // namespace

void openDayReport(Shell& shell, Date date) {
  shell.perform(protocol::ReportDay{date}, ReportPrompt::tr("The report could not be read"),
                [&shell](protocol::DayReport report) {
                  (new ReportPrompt(shell, std::move(report)))->open();
                });
}

}  // namespace daybook::console
