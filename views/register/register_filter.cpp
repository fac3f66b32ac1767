#include "views/register/register_filter.h"

#include "models/live_query.h"
#include "models/strings.h"
#include "views/widgets/layouts.h"

namespace daybook::console {
namespace {

std::optional<std::string> unlessEmpty(const QString& text) {
  return text.isEmpty() ? std::nullopt : std::optional(text.toStdString());
}

// Keeps the choices after the first in order, and never removes one, so that none shifts in use.
void includeChoice(QComboBox& field, const QString& text, const QString& value, bool rising) {
  if (field.findData(value) < 0) {
    int at = 1;
    while (at < field.count() && (field.itemData(at).toString() < value) == rising) {
      ++at;
    }
    field.insertItem(at, text, value);
  }
}

}  // namespace

RegisterFilter::RegisterFilter(LiveSite& site, std::function<void()> changed)
    : site_(site), changed_(std::move(changed)) {
  search_->setObjectName("register-search");
  day_->addItem(tr("All days"));
  day_->setMinimumContentsLength(11);
  type_->addItem(tr("All types"));
  origin_->addItem(tr("All origins"));
  setLayout(across({{search_, 1}, day_, type_, origin_}));
  origin_->hide();

  typing_.setSingleShot(true);
  typing_.setInterval(std::chrono::milliseconds(200));
  connect(&typing_, &QTimer::timeout, this, changed_);
  connect(search_, &QLineEdit::textChanged, &typing_, qOverload<>(&QTimer::start));
  for (QComboBox* field : {day_, type_, origin_}) {
    connect(field, &QComboBox::activated, this, changed_);
  }
  (new LiveQuery(site, this, LiveQuery::Repeat::when_revised, std::chrono::seconds(3)))
      ->followCall(protocol::ListTotals{}, [this](const auto& totals) { offer(totals); });
}

void RegisterFilter::offer(const std::vector<protocol::DayTotals>& totals) {
  for (const protocol::DayTotals& part : totals) {
    if (const QString date = toQt(part.date.text()); day_->findData(date) < 0) {
      includeChoice(*day_, site_.format().fullDay(part.date), date, false);
    }
    includeChoice(*type_, toQt(part.type), toQt(part.type), true);
    includeChoice(*origin_, toQt(part.origin), toQt(part.origin), true);
  }
  // "All origins" and this site's own leave nothing to choose.
  origin_->setVisible(origin_->count() > 2);
}

protocol::ListRegister RegisterFilter::request() const {
  return {.date = Date::tryParse(day_->currentData().toString().toStdString()),
          .type = unlessEmpty(type_->currentData().toString()),
          .origin = unlessEmpty(origin_->currentData().toString()),
          .search = unlessEmpty(search_->text().trimmed())};
}

void RegisterFilter::reset(const QString& search) {
  for (QComboBox* field : {day_, type_, origin_}) {
    field->setCurrentIndex(0);
  }
  search_->setText(search);
  typing_.stop();
  changed_();
}

void RegisterFilter::focusSearch() {
  search_->setFocus();
  search_->selectAll();
}

}  // namespace daybook::console
