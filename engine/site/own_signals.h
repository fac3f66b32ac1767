#pragma once

#include "engine/alarms/alarms.h"
#include "engine/days/closing.h"
#include "engine/dispatch/dispatch.h"

// The events that Daybook raises about itself.
namespace daybook {

// day.complete and day.failed
void signalEndsOfDays(Closing& closing, Dispatch& dispatch);
// alarm.raised and alarm.cleared
void signalAlarms(Alarms& alarms, Dispatch& dispatch);

}  // namespace daybook
