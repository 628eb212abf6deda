#include "core/data/privacy.h"

#include "core/util/strings.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <unordered_map>

namespace goeswith {
namespace {

bool isEmailCharacter(unsigned char character) {
    return std::isalnum(character) != 0 || character >= 0x80 || std::string_view("._%+-").contains(character);
}

/// The first substring of the form local@domain.tld, or an empty view. Skips file names such as a@2x.png.
std::string_view findEmailAddress(std::string_view text) {
    for (std::size_t separator = text.find('@'); separator != std::string_view::npos;
         separator = text.find('@', separator + 1)) {
        const auto* atSign = text.begin() + separator;
        const auto* begin = std::find_if_not(std::make_reverse_iterator(atSign), text.rend(), isEmailCharacter).base();
        const auto* end = std::find_if_not(atSign + 1, text.end(), isEmailCharacter);
        const std::string_view domain(atSign + 1, end);
        const std::size_t dot = domain.find('.');
        if (begin != atSign && dot > 0 && dot != std::string_view::npos && dot + 2 < domain.size() &&
            !domain.substr(1).starts_with("x.")) {
            return {begin, end};
        }
    }
    return {};
}

} // namespace

std::vector<std::string> splitColumnName(std::string_view name) {
    std::string spaced;
    for (unsigned char previous = 0; const unsigned char character : name) {
        if (std::isupper(character) != 0 && std::islower(previous) != 0) {
            spaced += ' ';
        }
        spaced += character < 0x80 && std::isalnum(character) == 0 ? ' ' : static_cast<char>(character);
        previous = character;
    }
    return splitString(toLowerCase(spaced), " ");
}

bool isCostAttribute(std::string_view name) {
    const std::vector<std::string> words = splitColumnName(name);
    const std::string joinedWords = joinStrings(words, "");
    const bool hasCostWord = std::ranges::any_of(
        std::array{"cost", "costs", "cogs", "margin", "markup", "profit", "ek", "coût", "coste", "costo"},
        [&](const char* word) { return std::ranges::contains(words, word); });
    // Attribute names are stored in lower case, so UnitCost has no word boundary.
    return hasCostWord || joinedWords.ends_with("cost") ||
           std::ranges::any_of(std::array{"costprice", "costper", "costof", "wholesale", "purchaseprice", "buyprice",
                                          "buyingprice", "supplierprice", "einkauf", "inkoop", "achat"},
                               [&](const char* part) { return joinedWords.contains(part); });
}

bool containsEmailAddress(std::string_view text) {
    return !findEmailAddress(text).empty();
}

std::string removeEmailAddresses(std::string_view text) {
    std::string result;
    for (std::string_view address; !(address = findEmailAddress(text)).empty();) {
        result.append(text.begin(), address.begin());
        text = {address.end(), text.end()};
    }
    return result.append(text);
}

bool isConfidential(const Attribute& attribute) {
    // Cached by name, because a catalog has few attribute names and many values.
    thread_local std::unordered_map<std::string, bool> isCostByName;
    const auto [entry, isNew] = isCostByName.try_emplace(attribute.name);
    if (isNew) {
        entry->second = isCostAttribute(attribute.name);
    }
    return entry->second || containsEmailAddress(attribute.value);
}

} // namespace goeswith
