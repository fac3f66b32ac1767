#pragma once

#include "engine/books/books.h"

namespace daybook {

// Moves some of the day's unfinished transactions to the day after, on the record: as many as suit
// one commit, from those with an id above `after`. Gives the id to go on after, unless that was
// all.
std::optional<ItemId> holdOverSome(Commit& commit, Books& books, Date date, ItemId after);

}  // namespace daybook
