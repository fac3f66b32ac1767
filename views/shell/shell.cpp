#include "views/shell/shell.h"

#include <QPainter>

#include "models/strings.h"
#include "views/shell/concern_banner.h"
#include "views/shell/finder.h"
#include "views/shell/status_line.h"
#include "views/shell/toast.h"
#include "views/theme/icons.h"
#include "views/widgets/controls.h"

namespace daybook::console {
namespace {

// Fades the pages while what they show may no longer be true.
class Veil : public QWidget {
 public:
  explicit Veil(QWidget* parent) : QWidget(parent) {
    setObjectName("veil");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QColor haze = colours().canvas;
    haze.setAlphaF(0.55F);
    QPainter(this).fillRect(rect(), haze);
  }
};

}  // namespace

Shell::Shell(LiveSite& site, Commands& commands, Preferences& preferences)
    : site_(site),
      commands_(commands),
      preferences_(preferences),
      banner_(new ConcernBanner(*this)) {
  headers_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  QBoxLayout* content = down({headers_, banner_, {bodies_, 1}});
  content->setContentsMargins(space::margin, space::apart, space::margin, space::apart);
  setLayout(down({{across({makeSidebar(), {content, 1}}, 0), 1}, new StatusLine(site)}, 0));

  veil_ = new Veil(this);
  toast_ = new Toast(this);
  finder_ = new Finder(commands, this);
}

QWidget* Shell::makeFindButton() {
  QAction* find = addCommand({.id = "view.find",
                              .menu = Menu::view,
                              .group = 1,
                              .text = tr("&Find…"),
                              .icon = Icon::search,
                              .shortcut = tr("Ctrl+K"),
                              .summary = tr("Find a transaction, monitor, page or command"),
                              .run = [this] { finder_->open(); }});
  QPushButton* field = buttonFor(find, "field");
  field->setIcon(iconFor(Icon::search, Tone::muted));
  field->setIconSize({space::icon + 6, space::icon});
  field->setLayout(across({spring, new Label(find->shortcut().toString(QKeySequence::NativeText),
                                             TextStyle::caption, Tone::muted)}));
  field->layout()->setContentsMargins(0, 0, space::near, 0);
  return field;
}

QWidget* Shell::makeSidebar() {
  auto* name = new Label({}, TextStyle::strong);
  auto* place = new Label({}, TextStyle::caption, Tone::muted);
  const auto describe = [this, name, place] {
    name->setText(toQt(site_.info().name));
    place->setText(tr("%1 · %2").arg(toQt(site_.info().id), toQt(site_.info().time_zone)));
  };
  connect(&site_, &LiveSite::descriptionChanged, this, describe);
  describe();
  QBoxLayout* identity = down({name, place}, 2);
  identity->setContentsMargins(10, space::near, 0, 0);

  auto* sidebar = new QFrame;
  setLook(sidebar, "panel");
  sidebar->setFixedWidth(188);
  sidebar->setLayout(down({identity, makeFindButton(), page_buttons_, spring}));
  sidebar->layout()->setContentsMargins(space::near, space::near, space::near, space::near);
  return sidebar;
}

void Shell::addPage(Page* page) {
  const auto added = pages_.emplace(page->id(), page).first;
  page_buttons_->insertWidget(static_cast<int>(std::distance(pages_.begin(), added)),
                              &page->sidebarButton());
  headers_->addWidget(&page->header());
  bodies_->addWidget(page);
  // The arrow keys check a button too, and the focus then stays in the sidebar.
  connect(&page->sidebarButton(), &QAbstractButton::toggled, this, [this, page](bool checked) {
    if (checked) {
      headers_->setCurrentWidget(&page->header());
      bodies_->setCurrentWidget(page);
      refreshCommands();
    }
  });
  connect(&page->sidebarButton(), &QAbstractButton::clicked, this, [page] {
    if (!showsFocus(page->sidebarButton())) {
      page->setFocus();
    }
  });
}

QAction* Shell::addCommand(Command command) {
  if (command.right != protocol::Right::none) {
    command.obstacle = [this, right = command.right, own = std::move(command.obstacle)] {
      const QString general = site_.obstacle(right);
      return general.isEmpty() && own ? own() : general;
    };
  }
  return commands_.add(this, std::move(command));
}

void Shell::addConcerns(std::function<std::vector<Concern>()> source) {
  concern_sources_.push_back(std::move(source));
}

void Shell::addSearch(Search search) {
  finder_->addSearch(std::move(search));
}

void Shell::start() {
  int number = 0;
  for (const auto& [id, page] : pages_) {
    addCommand(
        {.id = QString("view.page%1").arg(static_cast<int>(id)),
         .menu = Menu::view,
         .text = page->sidebarButton().text(),
         .icon = page->sidebarButton().symbol(),
         .shortcut = ++number <= 9 ? QKeySequence(tr("Ctrl+%1").arg(number)) : QKeySequence(),
         .summary = tr("Go to this page"),
         .run = [this, page_id = id] { go({page_id}); }});
  }
  go({pages_.begin()->first});
  // Connected last, so that the features' tables have each status before their commands are asked.
  connect(&site_, &LiveSite::statusChanged, this, &Shell::showStatus);
  showStatus();
}

TableView* Shell::newTable(TableModel& model, const QString& key, const QString& name) {
  auto* table = new TableView(model, key, name, &preferences_);
  connect(table, &TableView::selectionMoved, this, &Shell::refreshCommands);
  return table;
}

PageId Shell::currentPage() const {
  return static_cast<Page*>(bodies_->currentWidget())->id();
}

void Shell::go(const Place& place) {
  if (QAction* command = commands_.find(place.command)) {
    command->trigger();
    return;
  }
  Page* page = pages_.at(place.page);
  page->sidebarButton().setChecked(true);
  page->setFocus();
  if (!place.subject.isEmpty()) {
    page->reveal(place.subject);
  }
  refreshCommands();
}

void Shell::tell(const QString& text, Tone tone) {
  toast_->pop(text, tone);
}

OnError Shell::complaint(const QString& what) {
  return [this, what](const Error& error) {
    tell(error.code() == ErrorCode::unreachable
             ? tr("There is no telling whether that took effect: %1").arg(messageOf(error))
             : tr("%1: %2").arg(what, messageOf(error)),
         Tone::danger);
  };
}

void Shell::showStatus() {
  std::vector<Concern> concerns;
  for (const auto& source : concern_sources_) {
    std::ranges::move(source(), std::back_inserter(concerns));
  }
  std::ranges::stable_sort(concerns, std::greater(), &Concern::tone);
  banner_->showConcerns(std::move(concerns));
  veil_->setGeometry(bodies_->geometry());
  veil_->setVisible(site_.stale());
  refreshCommands();
}

void Shell::resizeEvent(QResizeEvent* /*event*/) {
  veil_->setGeometry(bodies_->geometry());
  finder_->setGeometry(rect());
  toast_->place();
}

}  // namespace daybook::console
