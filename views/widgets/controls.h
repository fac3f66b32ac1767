#pragma once

#include <QComboBox>
#include <QDateEdit>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>

#include <functional>

// Qt's own controls, each made with its accessible name.
namespace daybook::console {

// Takes its short text, tooltip and enabled state from the action, and follows them.
QPushButton* buttonFor(QAction* action, const char* look = "");
// The same with its icon, for the few that an operator must find at a glance.
QPushButton* iconButtonFor(QAction* action);
QPushButton* button(const QString& text, std::function<void()> run, const char* look = "");

QLineEdit* searchField(const QString& placeholder);
QComboBox* choiceField(const QString& name);
QDateEdit* dateField(QDate date);
// For what a program printed.
QPlainTextEdit* outputBox(const QString& key, const QString& name);

// Start it at each keystroke, and `run` follows once they pause.
QTimer* afterTyping(QObject* owner, std::function<void()> run,
                    std::chrono::milliseconds pause = std::chrono::milliseconds(200));

QFormLayout* newForm();
// Adds a row, and names the field after its label.
void addField(QFormLayout* form, const QString& label, QWidget* field);

enum class PathKind { file_to_read, file_to_write, folder };
// Opens the desktop's chooser and returns at once.
void choosePath(QWidget* parent, const QString& title, PathKind kind,
                std::function<void(const QString&)> chosen, const QString& filter = {},
                const QString& suggestion = {});

}  // namespace daybook::console
