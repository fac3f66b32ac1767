#include "tests/manual/reader.h"

#include <QRegularExpression>

namespace daybook::test {
namespace {

QString shellWord(QString text) {
  return '\'' + text.replace('\'', R"('\'')") + '\'';
}

// Makes each command that ends in "# exits with N" succeed if it does so, and only then.
QString expectingFailures(QString commands) {
  static const QRegularExpression remark(R"( +# exits with (\d)$)",
                                         QRegularExpression::MultilineOption);
  return commands.replace(remark, R"( && status=0 || status=$?; test $status = \1)");
}

}  // namespace

Reader::Reader(const Page& page, const QString& beginning) : path_(page.path) {
  plan(page);
  if (steps_.empty()) {
    return;
  }
  steps_.insert(steps_.begin(), {1, beginning});
  QString script = "source " + shellWord(sourceFolder() + "/tests/manual/reader.sh") + '\n';
  for (std::size_t step = 0; step < steps_.size(); ++step) {
    script += steps_[step].command + " >" + shellWord(outputFile(step)) + " 2>&1\n";
  }
  const QString home = scratch_.path();
  shell_.emplace(Launch{.program = "bash",
                        .arguments = {"-c", script},
                        .folder = home,
                        .environment = {{"HOME", home},
                                        {"TMPDIR", home},
                                        {"XDG_CONFIG_HOME", home},
                                        {"XDG_RUNTIME_DIR", home},
                                        {"PATH", programFolder() + ':' + qgetenv("PATH")},
                                        {"CPATH", sourceFolder() + "/include"},
                                        {"QT_QPA_PLATFORM", "offscreen"},
                                        {"no_proxy", "*"}}});
}

void Reader::plan(const Page& page) {
  // The check waits for the blocks that follow, since they may be the scripts that it needs.
  std::optional<Step> check;
  const auto check_now = [&] {
    if (check) {
      steps_.push_back(*std::exchange(check, std::nullopt));
    }
  };
  for (const Block& block : page.blocks) {
    if (block.not_run || block.language == "cpp") {
      continue;
    }
    if (block.language == "sh" || block.language == "toml") {
      check_now();
    }
    if (block.language == "sh") {
      steps_.push_back(
          {block.line, "source " + save(block, expectingFailures(block.text)), block.output});
    } else if (!block.file.isEmpty()) {
      steps_.push_back({block.line, "cp " + save(block, block.text) + ' ' + block.file});
    } else if (block.language == "toml") {
      steps_.push_back({block.line, "add_definitions " + save(block, block.text)});
    }
    if (!check && (block.language == "toml" || block.file.endsWith(".sql"))) {
      check = Step{block.line, "check_definitions"};
    }
  }
  check_now();
}

// Gives the file's path, for the shell.
QString Reader::save(const Block& block, const QString& text) const {
  QFile file(scratch_.filePath(QString::number(block.line)));
  if (!file.open(QIODevice::WriteOnly) || file.write(text.toUtf8()) < 0) {
    throw std::runtime_error(file.errorString().toStdString());
  }
  return shellWord(file.fileName());
}

QString Reader::outputFile(std::size_t step) const {
  return scratch_.filePath(QString("step-%1.out").arg(step));
}

QString Reader::finish() {
  const Ended ended = shell_ ? shell_->finish() : Ended();
  QString faults;
  for (std::size_t step = 0; step < steps_.size() && QFile::exists(outputFile(step)); ++step) {
    const QString place = QString("\n%1:%2: ").arg(path_).arg(steps_[step].line);
    const QString printed = contentsOf(outputFile(step));
    if (ended.status != 0 && !QFile::exists(outputFile(step + 1))) {
      faults += place + "failed:\n" + printed;
    } else if (steps_[step].output && !shows(*steps_[step].output, printed)) {
      faults += place + "printed this instead:\n" + printed;
    }
  }
  if (!steps_.empty() && faults.isEmpty() && !QFile::exists(outputFile(steps_.size() - 1))) {
    faults = path_ + ": the shell ended before the page did\n" + ended.err;
  }
  return faults;
}

}  // namespace daybook::test
