// The console's threads rule out a mount of its own, so here SQLite is told that there is no room.
#include <sqlite3.h>
#include <unistd.h>

#include "tests/gui/desk.h"

namespace daybook::test {
namespace {

std::atomic<bool> disk_is_full = false;

ssize_t writeIfThereIsRoom(int file, const void* bytes, std::size_t size, off_t offset) {
  if (disk_is_full) {
    errno = ENOSPC;
    return -1;
  }
  return ::pwrite(file, bytes, size, offset);
}

}  // namespace

class FullDiskTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void theBannerSaysSoUntilThereIsRoom() {
    sqlite3_vfs* system = sqlite3_vfs_find("unix");
    for (const char* call : {"pwrite", "pwrite64"}) {
      system->xSetSystemCall(system, call, reinterpret_cast<void (*)()>(writeIfThereIsRoom));
    }
    Desk desk;
    QTRY_VERIFY(desk.banner().startsWith("All is well"));
    disk_is_full = true;
    VERIFY_CONTAINS(errorOf([&] { desk.submit(sale("S-1")); }), "the disk is full");
    QTRY_VERIFY2_WITH_TIMEOUT(desk.banner().contains("the disk is full"), qPrintable(desk.banner()),
                              20'000);
    disk_is_full = false;
    QTRY_VERIFY2_WITH_TIMEOUT(desk.banner().startsWith("All is well"), qPrintable(desk.banner()),
                              20'000);
    desk.submit(sale("S-1"));
    QTRY_COMPARE(desk.site().status().totals.posted, 1);
  }
};
DAYBOOK_TEST(FullDiskTest)

}  // namespace daybook::test

#include "full_disk_test.moc"
