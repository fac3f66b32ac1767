#pragma once

#include "engine/books/books.h"
#include "engine/protocol/days.h"

// Days as users see them. For readers.
namespace daybook {

protocol::DayInfo describeDay(const Reading& reading, const Books& books, Date date);
std::vector<protocol::DaySummary> listDays(const protocol::ListDays& request,
                                           const Reading& reading);
protocol::DayReport reportDay(const Reading& reading, const Books& books, Date date);

}  // namespace daybook
