#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace daybook::test {

struct HttpRequest {
  std::string method;
  std::string target;
  // By name in lower case.
  std::map<std::string, std::string> headers;
  std::string body;
  // Counts the server's connections, from 1.
  int connection = 0;
};

struct HttpAnswer {
  enum class Manner {
    whole,
    silence,    // says nothing, until the client gives up
    drop,       // hangs up without a word
    half_body,  // hangs up in the middle of the body
  };

  int status = 200;
  std::string body;
  std::map<std::string, std::string> headers;
  Manner manner = Manner::whole;
};

// A real HTTP/1.1 server on a free loopback port, for Daybook to call.
class HttpServer {
 public:
  // Called on the thread of the request's connection, so several may run at once.
  using Handler = std::function<HttpAnswer(const HttpRequest&)>;

  // With `certificate_file` it speaks TLS, and writes there what a client must trust.
  explicit HttpServer(Handler handler, const std::filesystem::path& certificate_file = {});
  // Gives these answers in turn, and then the last again and again.
  explicit HttpServer(std::vector<HttpAnswer> answers);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  std::string url(const std::string& target = "/") const;
  // All that have come, whether answered or not.
  std::vector<HttpRequest> requests() const;
  // Refuses connections from now on. The port stays taken, so that no other server gets them.
  void stopListening();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace daybook::test
