#include "views/stuck/conflict_prompt.h"

#include "engine/protocol/links.h"
#include "models/strings.h"
#include "models/tables/sheet.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

class ConflictPrompt {
  Q_DECLARE_TR_FUNCTIONS(ConflictPrompt)

 public:
  static void ask(Shell& shell, ItemId id, const QString& name) {
    shell.site().call(
        &shell, protocol::ShowConflict{id},
        [&shell, id, name](const protocol::Conflict& conflict) { open(shell, id, name, conflict); },
        shell.complaint(tr("The conflict could not be read")));
  }

 private:
  // A row for each field. A group's lines are one value.
  static Sheet sidesOf(const protocol::Conflict& conflict) {
    Sheet sheet{{{tr("Field")},
                 {tr("Before"), ColumnKind::prose},
                 {tr("Theirs"), ColumnKind::prose},
                 {tr("Ours"), ColumnKind::prose}}};
    std::map<QString, std::array<QString, 3>> fields;
    std::size_t side = 0;
    for (const protocol::RawJson* json : {&conflict.before, &conflict.theirs, &conflict.ours}) {
      if (json->text.starts_with('{')) {
        const protocol::JsonDocument image(json->text);
        for (const auto& [field, value] : image.root().members()) {
          fields[toQt(field)].at(side) = toQt(value.plain());
        }
      } else if (json->text != "null") {
        fields[tr("lines")].at(side) = toQt(json->text);
      }
      ++side;
    }
    for (const auto& [field, values] : fields) {
      const bool differs = values[1] != values[2];
      sheet.rows.push_back({Cell{field},
                            Cell{.text = values[0], .tone = Tone::muted, .detail = values[0]},
                            Cell{.text = values[1], .strong = differs, .detail = values[1]},
                            Cell{.text = values[2], .strong = differs, .detail = values[2]}});
    }
    return sheet;
  }

  static void open(Shell& shell, ItemId id, const QString& name,
                   const protocol::Conflict& conflict) {
    auto* prompt =
        new Prompt(&shell, tr("Resolve the conflict over %1").arg(name),
                   tr("Theirs applies what the other site sent. Ours keeps what is here. For a "
                      "record, both sites then have the same."));
    auto* sides = new SheetModel(prompt);
    auto* view = new TableView(*sides, "conflict", tr("Both sides"), nullptr);
    sides->show(sidesOf(conflict));
    view->fitRows(8);
    prompt->body().addWidget(view);
    for (const protocol::Side side : {protocol::Side::ours, protocol::Side::theirs}) {
      prompt->addChoice(
          side == protocol::Side::ours ? tr("Keep Ours") : tr("Take Theirs"), [&shell, id, side] {
            shell.perform(protocol::ResolveConflict{id, side}, tr("It was not resolved"),
                          [&shell](const protocol::Mended& /*mended*/) {
                            shell.tell(tr("The conflict is settled."));
                          });
          });
    }
    prompt->open();
  }
};

}  // namespace

void askToResolve(Shell& shell, ItemId id, const QString& name) {
  ConflictPrompt::ask(shell, id, name);
}

}  // namespace daybook::console
