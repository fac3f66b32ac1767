#include "views/welcome/new_site_prompt.h"

#include <QDir>

#include "models/strings.h"
#include "views/widgets/path_field.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

class NewSitePrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(NewSitePrompt)

 public:
  NewSitePrompt(QWidget* parent, const std::vector<TemplateChoice>& templates, CreateSite create)
      : Prompt(parent, tr("New site"),
               tr("A site is one folder, with its definitions and its database. The folder is made "
                  "if need be, and nothing in it is overwritten.")) {
    auto* folder = new PathField(tr("Folder"), PathKind::folder);
    folder->setPath(QDir::home().filePath("daybook"));
    QComboBox* choice = choiceField(tr("Template"));
    auto* summary = new Paragraph({}, Tone::muted);
    addField(tr("Folder"), folder);
    addField(tr("Template"), choice);
    body().addWidget(summary);
    connect(choice, &QComboBox::currentIndexChanged, this, [summary, templates](int index) {
      summary->setText(toQt(templates.at(static_cast<std::size_t>(index)).summary));
    });
    for (const TemplateChoice& offered : templates) {
      choice->addItem(toQt(offered.name));
    }
    choice->setCurrentText("retail");
    QPushButton* confirm = addChoice(
        tr("Create"),
        [choice, folder, create = std::move(create)] {
          create(choice->currentText().toStdString(), folder->path());
        },
        "primary");
    connect(&folder->editor(), &QLineEdit::textChanged, this,
            [confirm, folder] { confirm->setEnabled(!folder->path().isEmpty()); });
  }
};

}  // namespace

void askForNewSite(QWidget* parent, const std::vector<TemplateChoice>& templates,
                   CreateSite create) {
  (new NewSitePrompt(parent, templates, std::move(create)))->open();
}

}  // namespace daybook::console
