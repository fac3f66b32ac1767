// A test cannot mount a share, so this program's statfs says that one folder is on one.
#include <linux/magic.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <QTest>

#include "tests/support/suite.h"
#include "tests/support/test_site.h"

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
extern "C" int statfs(const char* path, struct statfs* disk) noexcept {
  const long result = ::syscall(SYS_statfs, path, disk);
  if (std::string_view(path).ends_with("/on-a-share")) {
    disk->f_type = NFS_SUPER_MAGIC;
  }
  return static_cast<int>(result);
}

namespace daybook::test {

class NetworkShareTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aSiteThereIsRefusedBeforeAnythingIsWritten() {
    const TestFolder folder;
    folder.write("on-a-share/site.toml", Shop().files().at("site.toml"));
    const std::filesystem::path site = folder.path() / "on-a-share";
    VERIFY_CONTAINS(errorOf([&] { openSite({.folder = site, .may_create = true}); }),
                    "refused: " + site.string() + " is on a network share (NFS)");
    QCOMPARE(std::distance(std::filesystem::directory_iterator(site), {}), 1);
  }
};
DAYBOOK_TEST(NetworkShareTest)

}  // namespace daybook::test

#include "network_share_test.moc"
