#pragma once

#include "engine/access/tokens.h"

namespace daybook {

// Decides, from a request's head alone, which operation it is and whether its caller may have it.
// Every request passes through here, so this is the one place where roles are enforced.
class Gate {
 public:
  struct Head {
    std::string_view method;
    std::string_view target;
    std::string_view authorization;
    // Who is at the other end of the Unix socket; null over TCP.
    const protocol::Caller* local = nullptr;
  };
  struct Pass {
    const Operations::Entry* operation = nullptr;
    protocol::Parameters parameters;
    protocol::Caller caller;
    // Of the operation, in the table.
    std::size_t index = 0;
    std::size_t body_bytes = 0;
  };

  Gate(const Store& store, const Catalog& catalog, const Operations& operations,
       const Tokens& tokens)
      : store_(store), catalog_(catalog), operations_(operations), tokens_(tokens) {}

  // Throws the refusal.
  Pass admit(const Head& head) const;

 private:
  protocol::Caller identify(const Head& head) const;

  const Store& store_;
  const Catalog& catalog_;
  const Operations& operations_;
  const Tokens& tokens_;
};

int httpStatusOf(ErrorCode code);

}  // namespace daybook
