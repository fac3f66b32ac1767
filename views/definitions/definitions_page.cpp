#include "views/definitions/definitions_page.h"

#include <QRegularExpression>

#include "models/strings.h"
#include "models/tables/sheet.h"
#include "views/definitions/open_files.h"
#include "views/definitions/remark_card.h"
#include "views/widgets/card.h"
#include "views/widgets/controls.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

using protocol::DefinitionFile;
using protocol::Right;

class DefinitionsPage : public Page {
  Q_DECLARE_TR_FUNCTIONS(DefinitionsPage)

 public:
  explicit DefinitionsPage(Shell& shell);

 protected:
  void showEvent(QShowEvent* event) override {
    Page::showEvent(event);
    reload(false);
  }

 private:
  void addCommands();
  void reload(bool drop_edits);
  void listVersions(std::vector<protocol::DefinitionsVersion> versions);
  void chooseVersion();
  void restoreVersion();
  void askForNewFile();
  void askToRevert();
  void takeEdit();
  void check();
  void apply();
  void showFiles();
  void showFile(const QString& path);
  void showLine(const QString& path, int line);
  void showChanges(const QString& heading, const QStringList& changes);
  void showProblems(const Error& error);

  bool inPast() const { return version_->currentIndex() > 0; }
  const OpenFiles& shown() const { return inPast() ? past_ : current_; }
  bool hasEdits() const { return std::ranges::any_of(current_.all(), &OpenFiles::File::edited); }

  Shell& shell_;
  CodeEditor* editor_ = new CodeEditor;
  OpenFiles current_{*editor_, [this] { takeEdit(); }};
  OpenFiles past_{*editor_, [] {}};
  std::vector<protocol::DefinitionsVersion> versions_;
  QString path_ = "site.toml";
  QStringList listed_;
  // Why Apply cannot run; empty if it can.
  QString obstacle_ = tr("Nothing has changed");
  QTimer* typing_ = afterTyping(
      this, [this] { check(); }, std::chrono::milliseconds(500));
  int question_ = 0;

  SheetModel* files_ = new SheetModel(this);
  TableView* files_view_ = new TableView(*files_, "definition-files", tr("Files"), nullptr);
  QComboBox* version_ = choiceField(tr("Version"));
  QPushButton* restore_ = button(tr("Edit from This Version"), [this] { restoreVersion(); });
  Card* editor_card_ = new Card(path_, editor_, {restore_});
  RemarkCard* remarks_ =
      new RemarkCard([this](const QString& path, int line) { showLine(path, line); });
};

DefinitionsPage::DefinitionsPage(Shell& shell)
    : Page(PageId::definitions, tr("Definitions"), Icon::file_earmark_code), shell_(shell) {
  editor_->setObjectName("definition-editor");
  editor_->setAccessibleName(tr("Text of the file"));
  editor_->setReadOnly(true);
  files_view_->makePlainList();
  version_->setObjectName("definition-version");
  version_->setMinimumContentsLength(24);
  restore_->hide();
  auto* list = new Card(tr("Files"), files_view_);
  list->setFixedWidth(216);
  setFocusProxy(files_view_);
  setLayout(across({list, {down({{editor_card_, 1}, remarks_}), 1}}, space::apart));
  addTool(version_);
  addCommands();

  connect(version_, &QComboBox::currentIndexChanged, this, &DefinitionsPage::chooseVersion);
  connect(files_view_, &TableView::selectionMoved, this, [this] {
    if (const QList<int> rows = files_view_->selection(); !rows.isEmpty()) {
      showFile(files_->cell(rows.front(), 0).text);
    }
  });
  connect(&shell.site(), &LiveSite::descriptionChanged, this, [this] {
    if (isVisible()) {
      reload(false);
    }
  });
}

void DefinitionsPage::addCommands() {
  const auto add = [this](Command command, const char* look = "") {
    command.group = 1;
    command.submenu = tr("Defini&tions");
    command.right = Right::own_site;
    command.obstacle = [this, own = command.obstacle] {
      if (!isVisible()) {
        return tr("Go to the Definitions page first");
      }
      if (inPast()) {
        return tr("A past version is shown");
      }
      return own ? own() : QString();
    };
    addTool(buttonFor(shell_.addCommand(std::move(command)), look));
  };
  add({.id = "definitions.new",
       .text = tr("New Definitions &File…"),
       .short_text = tr("New File…"),
       .summary = tr("Add a SQL or TOML file to the site"),
       .run = [this] { askForNewFile(); }});
  add({.id = "definitions.revert",
       .text = tr("&Revert Definitions…"),
       .short_text = tr("Revert…"),
       .summary = tr("Drop your edits, and read the site's files again"),
       .obstacle = [this] { return hasEdits() ? QString() : tr("Nothing has been edited"); },
       .run = [this] { askToRevert(); }});
  add({.id = "definitions.apply",
       .text = tr("&Apply Definitions"),
       .short_text = tr("Apply"),
       .shortcut = QKeySequence::Save,
       .summary = tr("Save the files and put them into effect"),
       .obstacle = [this] { return obstacle_; },
       .run = [this] { apply(); }},
      "primary");
}

void DefinitionsPage::reload(bool drop_edits) {
  shell_.site().use(
      this,
      [](Client& client) {
        return std::pair(client.call(protocol::GetDefinitionFiles{}),
                         client.call(protocol::ListDefinitionsVersions{}));
      },
      [this, drop_edits](auto found) {
        current_.load(found.first, drop_edits);
        listVersions(std::move(found.second));
        showFiles();
        check();
      },
      [this](const Error& error) {
        files_->fail(tr("They could not be read"));
        listed_.clear();
        showProblems(error);
      });
}

void DefinitionsPage::listVersions(std::vector<protocol::DefinitionsVersion> versions) {
  if (versions == versions_ && version_->count() > 0) {
    return;
  }
  versions_ = std::move(versions);
  const QSignalBlocker quiet(version_);
  version_->clear();
  version_->addItem(tr("The files in the folder"));
  const LiveSite& site = shell_.site();
  for (const protocol::DefinitionsVersion& each : versions_) {
    version_->addItem(tr("Version %1 · %2 · %3")
                          .arg(QString::number(each.version),
                               site.format().moment(each.at, site.status().now), toQt(each.actor)));
  }
  if (!versions_.empty()) {
    subtitle().setText(tr("Version %1 is in force").arg(versions_.front().version));
  }
}

void DefinitionsPage::chooseVersion() {
  ++question_;
  if (!inPast()) {
    showFiles();
    check();
    return;
  }
  editor_->setReadOnly(true);
  const protocol::DefinitionsVersion version =
      versions_.at(static_cast<std::size_t>(version_->currentIndex() - 1));
  shell_.site().call(
      this, protocol::GetDefinitionFiles{version.version},
      [this, version, question = question_](const std::vector<DefinitionFile>& files) {
        if (question != question_) {
          return;
        }
        past_.load(files, true);
        showFiles();
        // A change may have commas of its own.
        static const QRegularExpression between(", (?=added |changed |removed |local, )");
        showChanges(tr("Version %1 made these changes").arg(version.version),
                    toQt(version.changes).split(between));
      },
      [this](const Error& error) { showProblems(error); });
}

void DefinitionsPage::restoreVersion() {
  for (const OpenFiles::File& file : past_.all()) {
    current_.write(file.path, exactText(*file.document));
  }
  version_->setCurrentIndex(0);
}

void DefinitionsPage::askForNewFile() {
  auto* prompt = new Prompt(&shell_, tr("New file"),
                            tr("It is saved when you apply, once site.toml names it."));
  auto* name = new QLineEdit;
  name->setPlaceholderText("post_refund.sql");
  prompt->addField(tr("Name"), name);
  QPushButton* add = prompt->addChoice(
      tr("Add"),
      [this, name] {
        path_ = name->text().trimmed();
        current_.write(path_, {});
        takeEdit();
        editor_->setFocus();
      },
      "primary");
  add->setEnabled(false);
  connect(name, &QLineEdit::textChanged, add, [this, add](const QString& text) {
    add->setEnabled(!text.trimmed().isEmpty() && current_.find(text.trimmed()) < 0);
  });
  prompt->open();
}

void DefinitionsPage::askToRevert() {
  auto* prompt = new Prompt(&shell_, tr("Drop your edits?"),
                            tr("The files are read again as they are in the site's folder."));
  prompt->addChoice(
      tr("Drop Edits"), [this] { reload(true); }, "danger");
  prompt->open();
}

void DefinitionsPage::takeEdit() {
  if (inPast()) {
    return;
  }
  ++question_;
  obstacle_ = tr("The files are being checked");
  showFiles();
  typing_->start();
}

void DefinitionsPage::check() {
  if (inPast()) {
    return;
  }
  const int question = ++question_;
  shell_.site().call(
      this, protocol::SaveDefinitions{current_.edits(), true},
      [this, question](const protocol::Applied& preview) {
        if (question == question_) {
          QStringList changes;
          for (const std::string& change : preview.changes) {
            changes << toQt(change);
          }
          obstacle_ = changes.empty() && !hasEdits() ? tr("Nothing has changed") : QString();
          showChanges(changes.empty() ? tr("No changes") : tr("Apply will make these changes"),
                      changes);
        }
      },
      [this, question](const Error& error) {
        if (question == question_) {
          showProblems(error);
        }
      });
}

void DefinitionsPage::apply() {
  const std::vector<protocol::EditedFile> edits = current_.edits();
  ++question_;
  obstacle_ = tr("The files are being applied");
  shell_.refreshCommands();
  shell_.site().call(
      this, protocol::SaveDefinitions{edits},
      [this, edits](const protocol::Applied& applied) {
        current_.markSaved(edits);
        shell_.site().refresh();
        shell_.tell(tr("Version %1 is in force.").arg(applied.version));
        reload(false);
      },
      [this](const Error& error) { showProblems(error); });
}

void DefinitionsPage::showFiles() {
  Sheet sheet{.headings = {{tr("File"), ColumnKind::prose}, {tr("State")}}};
  QStringList listed;
  for (const OpenFiles::File& file : shown().all()) {
    const QString state = file.edited() ? tr("Edited") : QString();
    sheet.rows.push_back({{file.path}, {state, Tone::accent}});
    listed << file.path << state;
  }
  if (shown().find(path_) < 0 && !shown().all().empty()) {
    path_ = shown().all().front().path;
  }
  if (std::exchange(listed_, listed) != listed) {
    files_->show(std::move(sheet));
    files_view_->selectOnly(shown().find(path_));
  }
  showFile(path_);
  restore_->setVisible(inPast());
  sidebarButton().setBadge(hasEdits() ? tr("Edited") : QString(), Tone::accent);
  shell_.setUnsavedWork(
      hasEdits() ? tr("Your edits to the definitions have not been applied, and will be lost.")
                 : QString());
  shell_.refreshCommands();
}

void DefinitionsPage::showFile(const QString& path) {
  const int index = shown().find(path);
  if (index < 0) {
    return;
  }
  path_ = path;
  editor_card_->title().setText(path_);
  editor_card_->note().setText(inPast() ? tr("Read only") : QString());
  editor_->turnTo(shown().all().at(static_cast<std::size_t>(index)).document);
  editor_->setReadOnly(inPast());
  editor_->markLines(remarks_->faultyLines(path_));
}

void DefinitionsPage::showLine(const QString& path, int line) {
  if (const int row = shown().find(path); row >= 0) {
    files_view_->selectOnly(row);
    // At once, since the selection is heard of only later.
    showFile(path);
    editor_->goToLine(line);
  }
}

void DefinitionsPage::showChanges(const QString& heading, const QStringList& changes) {
  remarks_->showChanges(heading, changes);
  showFile(path_);
  shell_.refreshCommands();
}

void DefinitionsPage::showProblems(const Error& error) {
  obstacle_ = tr("The files have errors");
  remarks_->showErrors(error, shell_.site().format());
  showFile(path_);
  shell_.refreshCommands();
}

}  // namespace

void addDefinitions(Shell& shell) {
  // The files name programs and paths, so they never cross the network.
  if (shell.site().info().caller.owns_site) {
    shell.addPage(new DefinitionsPage(shell));
  }
}

}  // namespace daybook::console
