#pragma once

#include <set>

#include "tests/support/test_site.h"

namespace daybook::test {

// What the simulation's users know: what they sent, and what they were told.
struct Model {
  // It was asked for, and the answer was an error or never came.
  enum class Sure { no, maybe, yes };

  struct Sent {
    std::string item;  // empty for a charge
    std::int64_t quantity = 0;
    Sure discarded = Sure::no;
    bool posted = false;
    // How often a person has allowed its program to be called again, or said that it was.
    int retries = 0;
    bool marked_done = false;
  };

  // It is stored whole or not at all.
  struct Request {
    std::vector<std::string> keys;
    std::string json;
    bool acknowledged = false;
    // Its sales are too many to follow one by one, and are only counted.
    bool is_rush = false;
  };

  // Throws the first way in which the site, which must be at rest, is not as it was told to be.
  void check(const TestSite& site, Client& client) const;

  std::map<std::string, Sent> sent;
  std::vector<Request> requests;
  std::map<std::string, Sure> cancelled;
  // The definitions are at least this version.
  std::int64_t version = 1;
  // Each complete day's seal and count.
  std::map<Date, std::string> sealed;

 private:
  void checkTransactions(const TestSite& site) const;
  void checkRushes(const TestSite& site) const;
};

}  // namespace daybook::test
