#pragma once

#include "engine/protocol/route.h"

// The folders into which files are dropped.
namespace daybook::protocol {

struct RejectedFile {
  std::string name;
  // When the file was last changed.
  Instant written_at;
  // One to a line.
  std::string reasons;
};
BOOST_DESCRIBE_STRUCT(RejectedFile, (), (name, written_at, reasons))

struct IntakeStatus {
  std::string name;
  std::string folder;
  std::int64_t unread = 0;
  std::int64_t rejected = 0;
  // The oldest two hundred.
  std::vector<RejectedFile> rejected_files;
  // Why files cannot be read at present.
  std::optional<std::string> fault;
};
BOOST_DESCRIBE_STRUCT(IntakeStatus, (), (name, folder, unread, rejected, rejected_files, fault))

struct ListIntakes {
  static constexpr Route route{Method::get, "/v1/intakes", Right::view,
                               "List the intakes, with their unread and rejected files"};
  using Response = std::vector<IntakeStatus>;
};
BOOST_DESCRIBE_STRUCT(ListIntakes, (), ())

// It only waits for what a running engine does unasked, hence the low right.
struct ReadIntakes {
  static constexpr Route route{Method::post, "/v1/intakes/read", Right::view,
                               "Read the files that have been dropped, once they have settled"};
  using Response = std::vector<IntakeStatus>;
};
BOOST_DESCRIBE_STRUCT(ReadIntakes, (), ())

struct RetryFile {
  static constexpr Route route{Method::post, "/v1/intakes/{intake}/retry", Right::support,
                               "Put a rejected file back, to be read again"};
  using Response = Done;
  std::string intake;
  std::string file;
};
BOOST_DESCRIBE_STRUCT(RetryFile, (), (intake, file))

struct DismissFile {
  static constexpr Route route{Method::post, "/v1/intakes/{intake}/dismiss", Right::support,
                               "Set a rejected file aside, unposted, with a reason"};
  using Response = Done;
  std::string intake;
  std::string file;
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(DismissFile, (), (intake, file, reason))

}  // namespace daybook::protocol
