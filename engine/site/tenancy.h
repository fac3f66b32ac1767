#pragma once

#include "engine/site/engine.h"
#include "engine/values/descriptor.h"

namespace daybook {

// An engine's hold on a site's folder. It makes the database if there is none, and removes that
// again unless it is told to keep it, so that a first `apply` that fails leaves nothing behind.
class Tenancy {
 public:
  // Gives nothing if another engine has the site.
  static std::unique_ptr<Tenancy> tryTake(const EngineOptions& options);
  Tenancy(const Tenancy&) = delete;
  Tenancy& operator=(const Tenancy&) = delete;
  ~Tenancy();

  bool isNew() const { return is_new_; }
  void keep() { is_new_ = false; }

 private:
  Tenancy(std::filesystem::path database, Descriptor lock);

  std::filesystem::path database_;
  Descriptor lock_;
  bool is_new_;
};

}  // namespace daybook
