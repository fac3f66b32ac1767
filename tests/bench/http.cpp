#include "tests/bench/http.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "tests/bench/measure.h"

namespace daybook::bench {

HttpConnection::HttpConnection(Port port, std::string_view token)
    : socket_(dialLoopback(port)),
      headers_(fmt::format(" HTTP/1.1\r\nHost: {}\r\nAuthorization: Bearer {}\r\n"
                           "Content-Type: application/x-ndjson\r\nContent-Length: ",
                           loopback_host, token)) {}

std::string_view HttpConnection::call(std::string_view request,
                                      std::span<const std::string> json_lines) {
  constexpr std::string_view blank_line = "\r\n\r\n";
  constexpr std::string_view length_label = "content-length:";

  std::size_t size = 0;
  for (const std::string& line : json_lines) {
    size += line.size() + 1;
  }
  text_.assign(request).append(headers_).append(std::to_string(size)).append(blank_line);
  for (const std::string& line : json_lines) {
    text_.append(line).push_back('\n');
  }
  socket_.write(text_, "a request");

  text_.clear();
  while (text_.find(blank_line) == std::string::npos) {
    readMore();
  }
  const char* length = strcasestr(text_.c_str(), length_label.data());
  require(length != nullptr, "the answer has no Content-Length");
  const std::size_t body = text_.find(blank_line) + blank_line.size();
  const std::size_t end = body + std::strtoul(length + length_label.size(), nullptr, 10);
  while (text_.size() < end) {
    readMore();
  }
  require(text_.starts_with("HTTP/1.1 200"), text_);
  return std::string_view(text_).substr(body);
}

void HttpConnection::readMore() {
  std::array<char, 4096> chunk;
  const ssize_t size = read(socket_.get(), chunk.data(), chunk.size());
  require(size > 0, "Daybook closed the connection");
  text_.append(chunk.data(), static_cast<std::size_t>(size));
}

}  // namespace daybook::bench
