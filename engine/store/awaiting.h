#pragma once

#include "engine/store/writer.h"

// Both block, so never from the loop.
namespace daybook {

// As Writer::await, in a commit of its own: one that writes nothing then works on a full disk.
void awaitAlone(Writer& writer, std::function<void(Commit&)> run,
                std::string actor = std::string(engine_actor));

// Gives the fault of the store that kept it from committing, if waiting may mend that. Throws any
// other failure.
std::optional<Error> tryCommit(Writer& writer, std::function<void(Commit&)> run,
                               std::string actor = std::string(engine_actor));

}  // namespace daybook
