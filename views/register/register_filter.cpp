#include "views/register/register_filter.h"

#include <QDateEdit>

#include "models/site/live_query.h"
#include "models/strings.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

std::optional<std::string> unlessEmpty(const QString& text) {
  return text.isEmpty() ? std::nullopt : std::optional(text.toStdString());
}

}  // namespace

RegisterFilter::RegisterFilter(LiveSite& site, std::function<void()> changed)
    : site_(site), changed_(std::move(changed)) {
  day_->setObjectName("register-day");
  type_->setObjectName("register-type");
  // Only recent days are listed.
  day_->addItems({tr("All days"), tr("Another day…")});
  day_->setMinimumContentsLength(11);
  origin_->setMinimumContentsLength(11);
  type_->addItem(tr("All types"));
  origin_->addItem(tr("All origins"));
  setLayout(across({{search_, 1}, day_, type_, origin_}));
  origin_->hide();

  connect(search_, &QLineEdit::textChanged, typing_, qOverload<>(&QTimer::start));
  connect(day_, &QComboBox::activated, this, [this](int index) {
    if (index == day_->count() - 1) {
      askForDay();
    }
  });
  for (QComboBox* field : {day_, type_, origin_}) {
    connect(field, &QComboBox::activated, this, changed_);
  }
  (new LiveQuery(site, this, LiveQuery::Repeat::when_revised, std::chrono::seconds(3)))
      ->followCall(protocol::ListTotals{}, [this](const auto& totals) { offer(totals); });
}

// Keeps the choices in order, and never removes one, so that none shifts while it is in use.
void RegisterFilter::include(QComboBox* field, const QString& value) {
  if (!offered_.emplace(field, value).second) {
    return;
  }
  const bool is_day = field == day_;
  int at = 1;
  while (field->itemData(at).isValid() && (field->itemData(at).toString() > value) == is_day) {
    ++at;
  }
  field->insertItem(at, is_day ? site_.format().fullDay(Date::parse(value.toStdString())) : value,
                    value);
}

void RegisterFilter::askForDay() {
  day_->setCurrentIndex(0);
  auto* prompt = new Prompt(this, tr("Show one day"));
  QDateEdit* date = dateField(toQDate(site_.status().day.date));
  prompt->addField(tr("Business day"), date);
  prompt->addChoice(
      tr("Show"),
      [this, date] {
        const QString chosen = date->date().toString(Qt::ISODate);
        include(day_, chosen);
        day_->setCurrentIndex(day_->findData(chosen));
        changed_();
      },
      "primary");
  prompt->open();
}

void RegisterFilter::offer(const std::vector<protocol::DayTotals>& totals) {
  for (const protocol::TypeInfo& type : site_.info().types) {
    include(type_, toQt(type.name));
  }
  for (const protocol::DayTotals& part : totals) {
    include(day_, toQt(part.date.text()));
    include(type_, toQt(part.type));
    include(origin_, toQt(part.origin));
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

void RegisterFilter::focusSearch() {
  search_->setFocus();
  search_->selectAll();
}

}  // namespace daybook::console
