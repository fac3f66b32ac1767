#include "engine/polling/carriers.h"

namespace daybook::polling {

Carriers::Carriers(Store& store, Catalog& catalog, Links& links)
    : store_(store),
      catalog_(catalog),
      links_(links),
      dialer_(store.loop, store.folder, store.clock) {
  catalog.onApply([this](Commit& commit, const Definitions& /*previous*/, auto& /*changes*/) {
    commit.whenDurable([this] { carry(catalog_.current()); });
  });
}

void Carriers::start(Commit& commit) {
  commit.whenDurable([this] {
    carry(catalog_.current());
    const std::lock_guard lock(mutex_);
    resident_ = true;
    for (const auto& [name, carrier] : carriers_) {
      carrier->start();
    }
  });
}

std::vector<std::shared_ptr<Carrier>> Carriers::of(const std::optional<std::string>& link) {
  const std::shared_ptr<const Definitions> definitions = catalog_.published();
  if (link) {
    linkNamed(*definitions, *link);
  }
  carry(definitions);
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<Carrier>> chosen;
  for (const auto& [name, carrier] : carriers_) {
    if (link.value_or(name) == name) {
      chosen.push_back(carrier);
    }
  }
  return chosen;
}

// An exchange that is under way finishes as it began.
void Carriers::carry(const std::shared_ptr<const Definitions>& definitions) {
  const std::lock_guard lock(mutex_);
  if (carried_ && carried_->version >= definitions->version) {
    return;
  }
  carried_ = definitions;
  for (const auto& [name, carrier] : std::exchange(carriers_, {})) {
    carrier->stop();
  }
  const std::vector<LinkDefinition>& links = definitions->part<PollingDefinition>().links;
  std::vector<ProgramDefinition> dialled;
  for (const LinkDefinition& link : links) {
    if (link.carrier == CarrierKind::url) {
      dialled.push_back(programToDial(link, definitions->site.id));
    }
  }
  dialer_.define(dialled);
  for (const LinkDefinition& link : links) {
    if (link.carrier) {
      const auto& carrier = carriers_[link.name] = make(link, definitions->site.id);
      if (resident_) {
        carrier->start();
      }
    }
  }
}

std::shared_ptr<Carrier> Carriers::make(const LinkDefinition& link, const std::string& own_site) {
  if (link.carrier == CarrierKind::url) {
    return dialingCarrier(store_, links_, link, dialer_.find(link.name));
  }
  return link.carrier == CarrierKind::folder ? folderCarrier(store_, links_, link, own_site)
                                             : broker_carrier_(links_, link, own_site);
}

}  // namespace daybook::polling
