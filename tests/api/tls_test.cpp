#include "engine/api/api_definition.h"
#include "engine/api/listen_address.h"
#include "engine/tls/context.h"
#include "tests/api/network_site.h"
#include "tests/support/program.h"

namespace daybook::test {
namespace {

namespace fs = std::filesystem;

std::string healthAt(const Endpoint& endpoint) {
  return errorOf([&] { Client(endpoint).call(protocol::Health{}); });
}

void makeCertificate(const fs::path& folder, const QString& name, const QString& host) {
  runProgram({.program = "openssl",
              .arguments = {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=" + name,
                            "-addext", "subjectAltName=" + host, "-keyout", name + ".key", "-out",
                            name + ".crt"},
              .folder = folder.c_str()})
      .succeeded();
}

}  // namespace

class TlsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void onlyLoopbackGoesWithout() {
    for (const char* address : {"127.0.0.1:1", "127.8.9.1:1", "[::1]:1", "localhost:1"}) {
      QVERIFY2(!needsTls(address, {}), address);
      QVERIFY2(needsTls(address, {.always = true}), address);
      QVERIFY2(needsTls(address, {.cert_file = "a.crt"}), address);
    }
    for (const char* address : {"0.0.0.0:1", "[::]:1", "192.0.2.1:1", "[2001:db8::1]:1"}) {
      QVERIFY2(needsTls(address, {}), address);
    }
    const std::vector<std::string> hosts = hostsOf("0.0.0.0:1");
    QCOMPARE(std::ranges::count(hosts, "127.0.0.1"), 1);
    QCOMPARE(std::ranges::count(hosts, "0.0.0.0"), 0);
  }

  void addressesAreReadAsPeopleTypeThem() {
    COMPARE_TEXT(SiteUrl::parse(" HO.example ").text(), "https://ho.example:8640");
    COMPARE_TEXT(SiteUrl::parse("https://ho.example/").text(), "https://ho.example:443");
    COMPARE_TEXT(SiteUrl::parse("http://[::1]:80").text(), "http://[::1]:80");
    for (const char* wrong : {"", "ftp://a", "a:99999", "a/b", "https://ann:secret@a", "a\r\nb"}) {
      const std::string error = errorOf([&] { SiteUrl::parse(wrong); });
      QVERIFY2(error.starts_with("invalid") && error.find("secret") == std::string::npos, wrong);
    }
  }

  void aClientTrustsOnlyWhatWasConfirmedOrVouchedFor() {
    const NetworkSite site("tls = true");
    const NetworkSite other("tls = true");
    Endpoint endpoint = site.endpoint();
    const std::string fingerprint = std::exchange(endpoint.fingerprint, {});
    VERIFY_CONTAINS(healthAt(endpoint), "is not trusted");
    COMPARE_TEXT(untrustedFingerprint(endpoint).value(), fingerprint);
    endpoint.ca_file = other.folder() / "site.crt";
    VERIFY_CONTAINS(healthAt(endpoint), "is not trusted");
    endpoint.ca_file = site.folder() / "site.crt";
    COMPARE_TEXT(healthAt(endpoint), "no error");
    endpoint.fingerprint = other.endpoint().fingerprint;
    VERIFY_CONTAINS(healthAt(endpoint), "not the one that was confirmed");
    COMPARE_TEXT(healthAt(site.endpoint()), "no error");
    QCOMPARE(site.metric(R"(daybook_request_duration_seconds_count{operation="GET /healthz"})"), 2);
  }

  void largeRequestsAndAnswersPassThrough() {
    const NetworkSite site("tls = true");
    Client client(site.endpoint(site.token(Role::admin)));
    std::string sales;
    for (int number = 0; number < 10'000; ++number) {
      sales += sale(std::string(200, 'k') + std::to_string(number), "A", 0);
    }
    QCOMPARE(client.call(protocol::Submit{protocol::WaitFor::posted, sales}).posted, 10'000);
    // A page ends when its time is up, so the two may differ in length.
    const auto remote = client.call(protocol::ListRegister{.limit = 10'000}).rows;
    const auto local = site.call(protocol::ListRegister{.limit = 10'000}).rows;
    const auto [remote_end, local_end] = std::ranges::mismatch(remote, local);
    QVERIFY(remote_end != remote.begin());
    QVERIFY(remote_end == remote.end() || local_end == local.end());
  }

  void theWrongSchemeIsNamed() {
    const NetworkSite site("tls = true");
    VERIFY_CONTAINS(RawHttp(site.url()).ask("GET /healthz").body, "takes https");
    site.apply(servedShop());
    Endpoint endpoint = site.endpoint();
    COMPARE_TEXT(healthAt(endpoint), "no error");
    endpoint.url->secure = true;
    VERIFY_CONTAINS(healthAt(endpoint), "does not answer as an https address");
  }

  void newNamesOutdateNeitherTheFingerprintNorTheCaFile() {
    NetworkSite site("tls = true");
    const std::string fingerprint = site.endpoint().fingerprint;
    const std::string authority = site.files().read("site.crt");
    const auto curl = [&] {
      const QString port = site.endpoint().url->port.c_str();
      return runProgram(
          {"curl",
           {"-sS", "--noproxy", "*", "--cacert", (site.folder() / "site.crt").c_str(), "--resolve",
            "shop.example:" + port + ":127.0.0.1", "https://shop.example:" + port + "/healthz"}});
    };
    QVERIFY(curl().err.contains("subject name"));
    site.apply(servedShop("tls = true\nnames = [\"shop.example\"]"));
    QCOMPARE(curl().succeeded().out, "{}");
    site.restart();
    COMPARE_TEXT(site.endpoint().fingerprint, fingerprint);
    COMPARE_TEXT(site.files().read("site.crt"), authority);
  }

  void theUsersCertificateIsCheckedServedAndRenewed() {
    const NetworkSite site;
    makeCertificate(site.folder(), "old", "DNS:elsewhere.example");
    makeCertificate(site.folder(), "new", "IP:127.0.0.1");
    const auto use = [&](const std::string& keys) {
      return errorOf([&] { site.apply(servedShop(keys)); });
    };
    const std::string old = "cert_file = \"old.crt\"\nkey_file = \"old.key\"";
    VERIFY_CONTAINS(use("cert_file = \"old.crt\""), "go together");
    VERIFY_CONTAINS(use("cert_file = \"no.crt\"\nkey_file = \"old.key\""), "No such file");
    VERIFY_CONTAINS(use("cert_file = \"old.crt\"\nkey_file = \"new.key\""),
                    "not that certificate's");
    fs::permissions(site.folder() / "old.key", fs::perms::others_read, fs::perm_options::add);
    VERIFY_CONTAINS(use(old), "everybody may read");
    fs::permissions(site.folder() / "old.key", fs::perms::owner_all);
    COMPARE_TEXT(use(old), "no error");

    const Endpoint endpoint{.url = site.endpoint().url, .ca_file = site.folder() / "old.crt"};
    VERIFY_CONTAINS(healthAt(endpoint), "mismatch");
    fs::rename(site.folder() / "new.key", site.folder() / "old.key");
    COMPARE_TEXT(healthAt(site.endpoint()), "no error");
    fs::rename(site.folder() / "new.crt", site.folder() / "old.crt");
    COMPARE_TEXT(healthAt(endpoint), "no error");
  }

  void theFolderAndItsSecretsAreTheOwnersAlone() {
    const TestFolder folder;
    for (const auto& [name, text] : servedShop("tls = true")) {
      folder.write(name, text);
    }
    fs::permissions(folder.path(), fs::perms::all);
    const OpenSite site = openSite({.folder = folder.path(), .may_create = true});
    site.client->call(protocol::Apply{});
    for (const char* name : {".", "daybook.db", "daybook.db-wal", "daybook.sock", "site.key"}) {
      const fs::perms mode = fs::status(folder.path() / name).permissions();
      QVERIFY2((mode & (fs::perms::group_all | fs::perms::others_all)) == fs::perms::none, name);
    }
  }
};
DAYBOOK_TEST(TlsTest)

}  // namespace daybook::test

#include "tls_test.moc"
