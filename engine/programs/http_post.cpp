#include "engine/programs/http_post.h"

#include <boost/algorithm/string/replace.hpp>

#include "engine/programs/call_limits.h"
#include "engine/programs/call_results.h"
#include "engine/programs/secret_file.h"
#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

constexpr std::size_t secret_bytes = 16 * limits::kibibyte;
constexpr long connect_seconds = 30;
constexpr std::chrono::seconds longest_retry_after = std::chrono::hours(24);

bool isVisibleAscii(char letter) {
  return letter > ' ' && letter <= '~';
}

// It is read for every call, so a new token takes effect at once.
std::string readToken(const std::filesystem::path& path) {
  std::string token = readSecretText(path, secret_bytes);
  if (token.empty() || !std::ranges::all_of(token, isVisibleAscii)) {
    fail(ErrorCode::invalid, "{} must hold the token alone: one word of ASCII, up to 16 KiB",
         path.string());
  }
  return token;
}

// Percent-encodes what a header cannot carry, so that users' text stays one value.
std::string headerValue(std::string_view text) {
  std::string value;
  for (const char letter : text) {
    if (isVisibleAscii(letter) && letter != '%') {
      value += letter;
    } else {
      value += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
  }
  return value;
}

std::string withoutSecret(const std::string& text, const std::string& secret) {
  return boost::algorithm::replace_all_copy(text, secret, "[secret]");
}

Ending endingOfStatus(long status) {
  if (status / 100 == 2) {
    return Ending::succeeded;
  }
  if (status == 429 || status == 503) {
    return Ending::passing;
  }
  // A server that broke down, or a gateway that gave up on one, does not know what was done either.
  return status >= 500 && status != 501 ? Ending::unknown : Ending::refused;
}

}  // namespace

HttpPost::HttpPost(const std::filesystem::path& site_folder, const ProgramDefinition& program,
                   const Call& call)
    : call_(call), timeout_(timeoutOf(call, program)) {
  if (!program.secret_file.empty()) {
    secret_ = readToken(site_folder / program.secret_file);
    addHeader("Authorization: Bearer " + secret_);
  }
  addHeader("Content-Type: " + call.content_type);
  // libcurl leaves out a header that has no value, its own Expect included.
  addHeader("Expect:");
  addHeader("Idempotency-Key: " + headerValue(call.idempotency_key));
  addHeader("Daybook-Param1: " + headerValue(call.param1));
  addHeader("Daybook-Param2: " + headerValue(call.param2));

  const auto set = [this](CURLoption option, auto value) {
    if (const CURLcode code = curl_easy_setopt(handle(), option, value); code != CURLE_OK) {
      fail(ErrorCode::internal, "cannot prepare the request: {}", curl_easy_strerror(code));
    }
  };
  set(CURLOPT_URL, program.url.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_USERAGENT, fmt::format("Daybook/{}", version()).c_str());
  set(CURLOPT_HTTPHEADER, headers_.get());
  set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(call.input.size()));
  set(CURLOPT_POSTFIELDS, call.input.data());
  set(CURLOPT_ERRORBUFFER, error_.data());
  set(CURLOPT_NOSIGNAL, 1L);
  // Otherwise giving up on a slow name look-up waits for it, and holds up every other transfer.
  set(CURLOPT_QUICK_EXIT, 1L);
  set(CURLOPT_TIMEOUT_MS, static_cast<long>(timeout_.count()));
  set(CURLOPT_CONNECTTIMEOUT, connect_seconds);
  if (!program.ca_file.empty()) {
    set(CURLOPT_CAINFO, (site_folder / program.ca_file).c_str());
    set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
  }
  if (!program.idempotent) {
    // When a reused connection closes without an answer, libcurl sends the request again unasked.
    set(CURLOPT_FRESH_CONNECT, 1L);
    set(CURLOPT_FORBID_REUSE, 1L);
  }

  set(CURLOPT_PREREQDATA, this);
  set(
      CURLOPT_PREREQFUNCTION, +[](void* self, char*, char*, int, int) {
        auto& post = *static_cast<HttpPost*>(self);
        post.resent_ = std::exchange(post.connected_, true);
        return CURL_PREREQFUNC_OK;
      });
  set(CURLOPT_WRITEDATA, this);
  set(
      CURLOPT_WRITEFUNCTION, +[](char* bytes, std::size_t, std::size_t count, void* self) {
        auto& post = *static_cast<HttpPost*>(self);
        // With room for a secret that straddles the cut, which could not be recognised by its
        // start.
        appendUpTo(
            post.call_.wants_result ? limits::result_bytes : limits::output_bytes + secret_bytes,
            post.body_, {bytes, count});
        return count;
      });
}

CallResult HttpPost::finished(CURLcode outcome) const {
  long status = 0;
  curl_easy_getinfo(handle(), CURLINFO_RESPONSE_CODE, &status);
  // A server may refuse without reading all of the request, and hang up.
  if (connected_ && (outcome == CURLE_OK || status >= 300)) {
    return completed(answered(status));
  }
  const std::string cause = error_[0] != '\0' ? error_.data() : curl_easy_strerror(outcome);
  if (connected_) {
    return completed({.ending = Ending::unknown,
                      .message = outcome == CURLE_OPERATION_TIMEDOUT
                                     ? "the request timed out after " + describeDuration(timeout_)
                                     : "the connection broke before the answer came: " + cause});
  }
  if (outcome == CURLE_UNSUPPORTED_PROTOCOL || outcome == CURLE_URL_MALFORMAT) {
    return cannotStart("the url is not a valid http or https address");
  }
  if (outcome == CURLE_SSL_CACERT_BADFILE) {
    return cannotStart("cannot use ca_file: " + cause);
  }
  return completed({.ending = Ending::passing, .message = "no connection: " + cause});
}

CallResult HttpPost::stopped() const {
  return completed({.ending = Ending::unknown, .message = "the request was stopped"});
}

void HttpPost::addHeader(const std::string& line) {
  curl_slist* first = curl_slist_append(headers_.get(), line.c_str());
  if (first == nullptr) {
    throw std::bad_alloc();
  }
  if (!headers_) {
    headers_.reset(first);
  }
}

CallResult HttpPost::answered(long status) const {
  CallResult result{.ending = endingOfStatus(status), .code = static_cast<int>(status)};
  if (call_.wants_result) {
    result.result = body_;
  }
  if (result.ending != Ending::succeeded) {
    const std::string_view said =
        status / 100 == 3 ? "redirections are not followed; correct the url" : trimmed(body_);
    result.message = fmt::format("HTTP {}{}{}", status, said.empty() ? "" : ": ", said);
  }
  curl_off_t seconds = 0;
  curl_easy_getinfo(handle(), CURLINFO_RETRY_AFTER, &seconds);
  if (result.ending == Ending::passing && seconds > 0) {
    result.retry_after = std::min(std::chrono::seconds(seconds), longest_retry_after);
  }
  // "Not now" is the answer to the second request, and says nothing of the first.
  if (result.ending == Ending::passing && resent_) {
    result.ending = Ending::unknown;
  }
  return result;
}

// A server may echo the request's headers, and what it says is shown to every viewer.
CallResult HttpPost::completed(CallResult result) const {
  result.message = withoutSecret(result.message, secret_);
  result.output = withoutSecret(body_, secret_);
  result.took =
      std::chrono::ceil<std::chrono::microseconds>(std::chrono::steady_clock::now() - began_);
  return storable(std::move(result));
}

}  // namespace daybook
