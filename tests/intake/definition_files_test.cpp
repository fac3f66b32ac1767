#include "engine/protocol/definition_files.h"

#include <QTest>

#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

protocol::EditedFile appended(const TestSite& site, const std::string& path, const char* more) {
  const std::string was = site.files().read(path);
  return {{path, was + more}, was};
}

}  // namespace

class DefinitionFilesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void anEditIsPreviewedThenSavedAndApplied() {
    const TestSite site;
    const std::vector<protocol::EditedFile> edits{
        appended(site, "site.toml", "\n[program.tidy]\nsql = \"sql/tidy.sql\"\n"),
        {{"sql/tidy.sql", "DELETE FROM item WHERE on_hand = 0;"}}};
    const protocol::Applied preview = site.call(protocol::SaveDefinitions{edits, true});
    VERIFY_CONTAINS(joined(preview.changes), "added program.tidy");
    COMPARE_TEXT(site.files().read("site.toml"), *edits[0].was);
    QCOMPARE(site.status().definitions, 1);

    QCOMPARE(site.call(protocol::SaveDefinitions{edits}).changes, preview.changes);
    COMPARE_TEXT(site.files().read("sql/tidy.sql"), edits[1].text);
    const auto versions = site.call(protocol::ListDefinitionsVersions{});
    QCOMPARE(versions.size(), 2);
    QCOMPARE(versions[0].version, 2);
    COMPARE_TEXT(versions[0].changes, joined(preview.changes));
    COMPARE_TEXT(site.call(protocol::GetDefinitionFiles{1}).at(0).text, *edits[0].was);
    COMPARE_TEXT(site.call(protocol::GetDefinitionFiles{}).at(0).text, edits[0].text);
  }

  void nothingIsSavedThatWouldNotApply() {
    const TestSite site;
    const protocol::EditedFile edit = appended(site, "post.sql", "\nDELETE FROM nowhere;");
    VERIFY_CONTAINS(errorOf([&] { site.call(protocol::SaveDefinitions{{edit}}); }), "post.sql:");
    COMPARE_TEXT(site.files().read("post.sql"), *edit.was);
  }

  void aChangeMadeElsewhereIsNotOverwritten() {
    const TestSite site;
    const protocol::EditedFile edit = appended(site, "site.toml", "\n# mine");
    site.files().write("site.toml", "broken = ");
    VERIFY_CONTAINS(errorOf([&] { site.call(protocol::SaveDefinitions{{edit}}); }), "conflict");
    // The broken file is given for mending, with those that it named before.
    const auto files = site.call(protocol::GetDefinitionFiles{});
    COMPARE_TEXT(files.at(0).text, "broken = ");
    QCOMPARE(files.size(), site.call(protocol::GetDefinitionFiles{1}).size());
  }

  void anIncludedFileIsEditedLikeAnyOther() {
    Files files = Shop().files();
    files["site.toml"].insert(0, "include = [\"chain.toml\"]\n");
    files["chain.toml"] = "[queue.returns]\n";
    const TestSite site(files);
    site.call(protocol::SaveDefinitions{{appended(site, "chain.toml", "workers = 3\n")}});
    QCOMPARE(site.queue("returns").workers, 3);
  }
};
DAYBOOK_TEST(DefinitionFilesTest)

}  // namespace daybook::test

#include "definition_files_test.moc"
