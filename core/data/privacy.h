#pragma once

#include "core/data/catalog.h"

namespace goeswith {

/// Whether the attribute `name` denotes a cost price or a margin, in English or one of several other languages.
bool isCostAttribute(std::string_view name);
bool containsEmailAddress(std::string_view text);
std::string removeEmailAddresses(std::string_view text);

/// Whether `attribute` is a cost attribute or contains an email address. Models are not trained on such attributes.
bool isConfidential(const Attribute& attribute);

/// Splits the column or attribute `name` into lower-case words, at punctuation and at camel-case boundaries.
std::vector<std::string> splitColumnName(std::string_view name);

} // namespace goeswith
