// Past each limit the real engine, capped at 512 MiB, refuses quickly and goes on. Its work is
// measured in processor time, which other load on the machine does not stretch.
#include "engine/values/limits.h"

#include <arpa/inet.h>
#include <sys/resource.h>
#include <unistd.h>

#include <QTest>

#include <fstream>

#include "engine/values/descriptor.h"
#include "tests/support/program.h"
#include "tests/support/sanitized.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (all.reserve(text.size() * times); times > 0; --times) {
    all += text;
  }
  return all;
}

std::string saleOf(const std::string& data) {
  return R"({"type":"sale","key":"k","data":)" + data + '}';
}

std::string groupOf(std::size_t lines) {
  const std::string line = R"({"item":"A","quantity":0,"price":"1"})";
  return saleOf('[' + repeated(line + ',', lines - 1) + line + ']');
}

std::string noteOf(const std::string& json) {
  return saleOf(R"({"item":"A","quantity":0,"price":"1","note":)" + json + '}');
}

}  // namespace

class LimitsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() {
    site_.stop();
    engine_.emplace(capped({"serve", "--listen", "127.0.0.1:0"}));
    QCOMPARE(engine_->readLine(), "ready");
  }

  void aTransactionPastALimit() {
    const std::size_t most = limits::body_bytes - limits::kibibyte;
    const std::vector<std::pair<std::string, std::string>> cases{
        {sale(std::string(256, 'k')), "255 bytes"},
        {groupOf(20'001), "20,000 lines"},
        {groupOf(most / 40), "4 MiB"},
        {noteOf('"' + std::string(limits::transaction_bytes, 'n') + '"'), "4 MiB"},
        {noteOf('"' + std::string(most, 'n') + '"'), "4 MiB"},
        {noteOf(std::string(65, '[') + std::string(65, ']')), "64 deep"},
        {noteOf(std::string(most, '[')), "64 deep"},
        {std::string(limits::body_bytes + 1, ' '), "64 MiB"}};
    for (const auto& [body, limit] : cases) {
      const double before = engineSeconds();
      const std::string refusal = submit(body);
      VERIFY_CONTAINS(refusal, "too_large");
      VERIFY_CONTAINS(refusal, limit);
      report(limit, engineSeconds() - before);
    }
  }

  void whatIsAtALimitIsAccepted() {
    COMPARE_TEXT(submit(sale(std::string(255, 'k')) + groupOf(20'000)), "no error");
  }

  void aFilePastItsLimit() {
    site_.files().write("large.csv", "item,quantity,price\n");
    std::filesystem::resize_file(site_.folder() / "large.csv", limits::file_bytes + 1);
    const double before = engineSeconds() + childrensSeconds();
    const Ended ended = runProgram(capped(
        {"submit", (site_.folder() / "large.csv").c_str(), "--type", "sale", "--batch", "b"}));
    QVERIFY2(ended.err.contains("larger than 1 GiB"), qPrintable(ended.err));
    report("1 GiB", engineSeconds() + childrensSeconds() - before);
  }

  void oneConnectionTooMany() {
    rlimit files{};
    ::getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = std::min<rlim_t>(files.rlim_max, 4096);
    ::setrlimit(RLIMIT_NOFILE, &files);
    const std::string listen = *Client(site_.folder()).call(protocol::GetStatus{}).engine.listen;
    const sockaddr_in address{
        AF_INET,
        htons(static_cast<std::uint16_t>(std::stoi(listen.substr(listen.find(':') + 1)))),
        {htonl(INADDR_LOOPBACK)}};
    const double before = engineSeconds();
    std::vector<Descriptor> sockets;
    std::string answer;
    const std::string request =
        fmt::format("GET /v1/address HTTP/1.1\r\nAuthorization: Bearer {}\r\n\r\n",
                    Client(site_.folder()).call(protocol::AddToken{"crowd", Role::viewer}).token);
    while (sockets.size() <= limits::connections && !answer.starts_with("HTTP/1.1 503")) {
      const Descriptor& socket =
          sockets.emplace_back(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
      QCOMPARE(::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
               0);
      socket.write(request, "a request");
      answer = socket.read(12, "an answer");
    }
    QCOMPARE(sockets.size(), limits::connections + 1);
    VERIFY_CONTAINS(sockets.back().read(1000, "an answer"), "1,024 connections");
    report("1,024 connections", engineSeconds() - before);
    QVERIFY(Client(site_.folder()).call(protocol::Verify{}).ok);
  }

 private:
  Launch capped(const QStringList& words) const {
    return {"prlimit", QStringList{sanitized ? "--" : "--data=536870912",
                                   programFolder() + "/daybookctl", "-s", site_.folder().c_str()} +
                           words};
  }

  std::string submit(const std::string& body) const {
    return errorOf([&] { Client(site_.folder()).call(protocol::Submit{.body = body}); });
  }

  double engineSeconds() const {
    clockid_t clock{};
    timespec used{};
    if (::clock_getcpuclockid(static_cast<pid_t>(engine_->pid()), &clock) != 0 ||
        ::clock_gettime(clock, &used) != 0) {
      throw std::runtime_error("the engine is gone");
    }
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
  }

  static double childrensSeconds() {
    rusage used{};
    ::getrusage(RUSAGE_CHILDREN, &used);
    return static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           static_cast<double>(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
  }

  static void report(const std::string& limit, double seconds) {
    qInfo("%s: %.0f ms", limit.c_str(), seconds * 1000);
    QVERIFY(sanitized || seconds < 1);
  }

  TestSite site_;
  std::optional<Program> engine_;
};
DAYBOOK_TEST(LimitsTest)

}  // namespace daybook::test

#include "limits_test.moc"
