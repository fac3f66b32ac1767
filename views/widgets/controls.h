#pragma once

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include <functional>

// Qt's own controls, each made with its accessible name.
namespace daybook::console {

// Takes its short text, icon, tooltip and enabled state from the action, and follows them.
QPushButton* buttonFor(QAction* action, const char* look = "");
QPushButton* button(const QString& text, std::function<void()> run, const char* look = "");

QLineEdit* searchField(const QString& placeholder);
QComboBox* choiceField(const QString& name);

QFormLayout* newForm();
// Adds a row, and names the field after its label.
void addField(QFormLayout* form, const QString& label, QWidget* field);

enum class PathKind { file_to_read, file_to_write, folder };
// Opens the desktop's chooser and returns at once.
void choosePath(QWidget* parent, const QString& title, PathKind kind,
                std::function<void(const QString&)> chosen, const QString& filter = {},
                const QString& suggestion = {});

}  // namespace daybook::console
