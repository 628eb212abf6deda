#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// All strings are UTF-8.

namespace goeswith {

/// Removes ASCII whitespace and no-break spaces (U+00A0) from both ends of `text`.
std::string_view trimWhitespace(std::string_view text);

/// Locale-independent Unicode lower case.
std::string toLowerCase(std::string_view text);

/// NFKC case folding: the results are equal for strings that differ only in case or in normalization form.
std::string foldCase(std::string_view text);

std::size_t countCodePoints(std::string_view text);

std::string joinStrings(const std::vector<std::string>& parts, std::string_view separator);

/// Splits `text` at each byte that occurs in `separators`, trims the parts, and omits the empty ones.
std::vector<std::string> splitString(std::string_view text, std::string_view separators);

/// If `text` is longer than `maxBytes`, cuts it at a code point boundary and appends an ellipsis.
std::string truncateText(std::string_view text, std::size_t maxBytes = 60);

/// Parses all of `text` as a finite number with "." as the decimal separator. Returns nullopt otherwise.
std::optional<double> parseNumber(std::string_view text);

/// The index of `name` in the sorted `names`, or `names.size()` if it is absent.
int findSortedIndex(const std::vector<std::string>& names, const std::string& name);

} // namespace goeswith
