#pragma once

#include <string>
#include <vector>

namespace goeswith {

/// Splits the valid UTF-8 `text` into lower-case tokens: the maximal runs of Unicode letters, marks and numbers.
std::vector<std::string> tokenizeText(std::string_view text);

} // namespace goeswith
