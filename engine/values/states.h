#pragma once

#include "engine/values/names.h"

// The words that the store, the protocol and the console share.
namespace daybook {

BOOST_DEFINE_ENUM_CLASS(Order, unordered, keyed, ordered)
BOOST_DEFINE_ENUM_CLASS(MonitorState, stopped, waiting, posting, blocked, stopping, failed)
BOOST_DEFINE_ENUM_CLASS(WorkState, waiting, running, stuck, posted, discarded)
BOOST_DEFINE_ENUM_CLASS(StuckClass, refused, exhausted, outcome_unknown, conflict)
BOOST_DEFINE_ENUM_CLASS(DayState, open, complete_in_progress, complete_waiting, complete,
                        complete_failed)
BOOST_DEFINE_ENUM_CLASS(FieldKind, text, integer, money, decimal, boolean, date, datetime)
BOOST_DEFINE_ENUM_CLASS(ChangeKind, add, alter, delete_)
BOOST_DEFINE_ENUM_CLASS(Role, sender, viewer, operator_, support, supervisor, admin)

}  // namespace daybook
