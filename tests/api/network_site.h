#pragma once

#include <QTest>

#include "engine/protocol/access.h"
#include "engine/values/descriptor.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {

// The tests' shop, on a free loopback port. `api` is further keys of [api].
Files servedShop(const std::string& api = {});

class NetworkSite : public TestSite {
 public:
  explicit NetworkSite(const std::string& api = {}) : TestSite(servedShop(api)) {}

  std::string url() const { return call(protocol::GetAddress{}).url.value(); }
  // A new one, named after the role unless `name` is given.
  std::string token(Role role, const std::string& name = {}) const;
  // Pinned to the site's key, if it has one.
  Endpoint endpoint(std::string token = {}) const;
  // One sample of /metrics, by its name with its labels; -1 if there is none.
  double metric(const std::string& series) const;
};

struct HttpAnswer {
  // 0 if the connection ended instead.
  int status = 0;
  std::string head;
  std::string body;
};

// HTTP as bytes, for what no well-behaved client would send. Waiting 20 s is an Error.
class RawHttp {
 public:
  explicit RawHttp(const std::string& url);

  // False if the connection has ended.
  bool send(std::string_view bytes) const;
  HttpAnswer read();
  HttpAnswer ask(std::string_view request, std::string_view token = {}, std::string_view body = {});

 private:
  bool readMore();

  Descriptor socket_;
  std::string input_;
};

// `request` is a method and a target, and `more` is whole header lines.
std::string httpHead(std::string_view request, std::string_view token, std::size_t length,
                     std::string_view more = {});

}  // namespace daybook::test
