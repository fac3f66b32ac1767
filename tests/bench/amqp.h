#pragma once

#include "tests/bench/sale.h"

// The least that an AMQP 1.0 client can do, as fast as Proton does it.
namespace daybook::bench {

// Returns once the broker has accepted that many durable sales, one to a message.
void fillQueue(const std::string& url, const std::string& address, SaleMaker& maker,
               std::int64_t count);
// Takes and accepts that many messages, and does nothing with them.
void drainQueue(const std::string& url, const std::string& address, std::int64_t count);

}  // namespace daybook::bench
