#pragma once

#include <span>

#include "engine/scripts/master.h"

// A master file's fields and values, as people name and type them. Any thread.
namespace daybook {

// Throws for an unknown name.
const Master& masterNamed(const std::vector<Master>& masters, std::string_view name);

// A record has a field for each column and, if the table has no primary key, `rowid` after them.
std::size_t widthOf(const Master& master);
const FieldDefinition& fieldAt(const Master& master, std::size_t index);
// In either case, as in SQL. Throws for an unknown name.
std::size_t fieldNamed(const Master& master, std::string_view name);
bool isKeyField(const Master& master, std::size_t index);

// For SQL: every field, and the key's.
std::string fieldList(const Master& master);
std::string keyList(const Master& master);

// Empty text is NULL. A text value is a view of `text`. Errors name the field.
Value parseField(const FieldDefinition& field, std::string_view text, int money_decimals);
// What parseField reads back. A blob is hexadecimal.
std::string plainText(const FieldDefinition& field, Value value, int money_decimals);

// As the audit trail spells it.
std::string keyJson(const Master& master, std::span<const Value> record);

}  // namespace daybook
