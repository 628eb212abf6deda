#include "database/platforms/link_format.h"

#include "core/util/strings.h"

#include <ranges>

namespace goeswith {

std::string getReference(const Item& item, const Listing& listing, std::string_view reservedCharacters) {
    const std::string& reference = listing.presence == Presence::Unlisted ? item.id : listing.reference;
    return reference.find_first_of(reservedCharacters) == std::string::npos ? reference : "";
}

std::string joinLinkTexts(const LinkList& links, std::string_view separator) {
    return joinStrings(links | std::views::transform(&Link::text) | std::ranges::to<std::vector>(), separator);
}

} // namespace goeswith
