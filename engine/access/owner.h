#pragma once

#include "engine/definitions/catalog.h"

// What the owner of the site's folder gets, and keeps from others.
namespace daybook {

struct ConsoleDefinition {
  // Of a console on the site's socket, until somebody signs in.
  Role role = Role::admin;
};

// Reads [console], and makes the folder of a new site private.
void defineOwner(const Store& store, Catalog& catalog);

}  // namespace daybook
