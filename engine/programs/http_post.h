#pragma once

#include <curl/curl.h>

#include <array>
#include <chrono>
#include <filesystem>
#include <memory>
#include <string>

#include "engine/definitions/program.h"
#include "engine/programs/outside_program.h"

namespace daybook {

// One call of an HTTP program, as a transfer for libcurl.
class HttpPost {
 public:
  // The call must outlive it. Throws if the program's secret cannot be read.
  HttpPost(const std::filesystem::path& site_folder, const ProgramDefinition& program,
           const Call& call);
  HttpPost(const HttpPost&) = delete;
  HttpPost& operator=(const HttpPost&) = delete;

  CURL* handle() const { return handle_.get(); }
  // Whether the server may have seen the request.
  bool connected() const { return connected_; }

  CallResult finished(CURLcode outcome) const;
  CallResult stopped() const;

 private:
  void addHeader(const std::string& line);
  CallResult answered(long status) const;
  CallResult completed(CallResult result) const;

  const Call& call_;
  const Duration timeout_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::string secret_;
  std::string body_;
  bool connected_ = false;
  // Whether libcurl sent it again, after a reused connection had closed.
  bool resent_ = false;
  std::array<char, CURL_ERROR_SIZE> error_{};
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{nullptr,
                                                                       curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace daybook
