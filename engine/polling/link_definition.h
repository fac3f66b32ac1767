#pragma once

#include "engine/definitions/definitions.h"

namespace daybook::polling {

// What may pass a link in one direction.
struct Filter {
  bool passesType(std::string_view type) const;
  bool passesMaster(std::string_view master) const;

  // Either may be just "*".
  std::vector<std::string> masters;
  std::vector<std::string> types;
  std::vector<ChangeKind> operations;
  // SQL conditions, by master file.
  std::map<std::string, std::string, std::less<>> where;
  std::string place;
};

BOOST_DEFINE_ENUM_CLASS(OnConflict, hold, parent)
// By the key that gives its address.
BOOST_DEFINE_ENUM_CLASS(CarrierKind, url, folder, broker)

struct LinkDefinition {
  bool mustReportOn(Date date) const;

  // The peer's site id.
  std::string name;
  bool is_parent = false;
  // It has neither if the peer dials.
  std::optional<CarrierKind> carrier;
  std::string address;
  std::string secret_file;
  std::string ca_file;
  Filter send;
  Filter receive;
  // How often the two exchange when there is no news.
  Duration every{};
  // Whether what comes over this link goes on over the others.
  bool forward = false;
  // From Sunday.
  std::array<bool, 7> must_report{};
  OnConflict conflict = OnConflict::hold;
  std::string place;
};

struct PollingDefinition {
  std::vector<LinkDefinition> links;
  // In place of the columns that posting updates, by master file.
  std::map<std::string, std::vector<std::string>> local;
  Duration silence = std::chrono::minutes(10);
};

// Where what came over any link is held when it is stuck. Only a site with links has it.
inline constexpr std::string_view polling_queue = "polling";

// A SectionReader.
void readPolling(const Section& root, Definitions& definitions);

// Throws if there is none.
const LinkDefinition& linkNamed(const Definitions& definitions, std::string_view name);

// The sender, in the log and the journal, of what came over the link.
std::string senderOf(std::string_view link);
// The link that something came over, or null if it did not.
const LinkDefinition* linkOfSender(const Definitions& definitions, std::string_view sender);

}  // namespace daybook::polling
