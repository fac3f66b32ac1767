#pragma once

#include <span>

#include "engine/definitions/program.h"
#include "engine/scripts/guard.h"

namespace daybook {

// The parameters that a script may use.
struct Vocabulary {
  // With their prefixes, such as ":quantity" and "$key", in the order of the values to come.
  std::vector<std::string> names;
  // Whether it is a `then` script, which also has @name for each member of a program's result.
  bool has_result = false;
  // For checking a script whose use is not known.
  bool any_name = false;
};

// A SQL file of the site, compiled on the writer's connection.
class Script {
 public:
  // Errors name the file and line.
  Script(Guard& guard, const SourceFile& source, const Vocabulary& vocabulary);

  // The values for its @names, from a program's result. They follow the vocabulary's in run().
  void appendResult(std::string_view json, std::vector<Value>& values, Arena& text) const;

  // Only within Sandbox::attempt. Throws what the script refuses, or why it failed.
  void run(std::span<const Value> values);

 private:
  struct Step {
    Statement statement;
    // For each parameter, the index of its value.
    std::vector<std::size_t> slots;
    std::string place;
  };

  std::size_t slotOf(std::string_view parameter, const Vocabulary& vocabulary);

  Guard& guard_;
  std::vector<Step> steps_;
  std::vector<std::string> result_names_;
};

// Runs a schema file, one statement after another. Errors name the file and line.
void runSchemaFile(Guard& guard, const SourceFile& source);

}  // namespace daybook
