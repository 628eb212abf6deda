#include "core/util/strings.h"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace goeswith {
namespace {

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return U8_IS_SINGLE(byte); });
}

bool isAsciiSpace(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

} // namespace

std::string_view trimWhitespace(std::string_view text) {
    constexpr std::string_view noBreakSpace = "\xc2\xa0";
    while (!text.empty() && (isAsciiSpace(text.front()) || text.starts_with(noBreakSpace))) {
        text.remove_prefix(isAsciiSpace(text.front()) ? 1 : noBreakSpace.size());
    }
    while (!text.empty() && (isAsciiSpace(text.back()) || text.ends_with(noBreakSpace))) {
        text.remove_suffix(isAsciiSpace(text.back()) ? 1 : noBreakSpace.size());
    }
    return text;
}

std::string toLowerCase(std::string_view text) {
    if (isAscii(text)) {
        std::string lower(text);
        std::ranges::transform(text, lower.begin(), [](char character) {
            return character >= 'A' && character <= 'Z' ? static_cast<char>(character + ('a' - 'A')) : character;
        });
        return lower;
    }
    std::string lower;
    return icu::UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()).toUTF8String(lower);
}

std::string foldCase(std::string_view text) {
    if (isAscii(text)) {
        return toLowerCase(text);
    }
    UErrorCode status = U_ZERO_ERROR;
    std::string folded;
    return icu::Normalizer2::getNFKCCasefoldInstance(status)
        ->normalize(icu::UnicodeString::fromUTF8(text), status)
        .toUTF8String(folded);
}

std::size_t countCodePoints(std::string_view text) {
    return icu::UnicodeString::fromUTF8(text).countChar32();
}

std::string joinStrings(const std::vector<std::string>& parts, std::string_view separator) {
    std::string result;
    for (const std::string& part : parts) {
        result.append(&part == parts.data() ? "" : separator).append(part);
    }
    return result;
}

std::vector<std::string> splitString(std::string_view text, std::string_view separators) {
    std::vector<std::string> parts;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (const std::string_view part = trimWhitespace(text.substr(0, end)); !part.empty()) {
            parts.emplace_back(part);
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

std::string truncateText(std::string_view text, std::size_t maxBytes) {
    if (text.size() <= maxBytes) {
        return std::string(text);
    }
    while (maxBytes > 0 && U8_IS_TRAIL(text[maxBytes])) {
        --maxBytes;
    }
    return std::string(text.substr(0, maxBytes)) + "…";
}

std::optional<double> parseNumber(std::string_view text) {
    double value = 0;
    const auto [end, errorCode] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (errorCode != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

int findSortedIndex(const std::vector<std::string>& names, const std::string& name) {
    const auto found = std::ranges::lower_bound(names, name);
    return static_cast<int>((found != names.end() && *found == name ? found : names.end()) - names.begin());
}

} // namespace goeswith
