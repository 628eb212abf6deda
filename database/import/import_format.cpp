#include "database/import/import_format.h"

#include "core/util/error.h"
#include "core/util/strings.h"

#include <algorithm>
#include <format>
#include <utility>

namespace goeswith {

std::string_view describeMismatch(TableMismatch mismatch) {
    switch (mismatch) {
    case TableMismatch::OrderLines:
        return "The table holds orders, but its item column is not recognized. Map the columns, as in --interactions "
               "FILE --column item_id=THEIRS --column order_id=THEIRS.";
    case TableMismatch::Recommendations:
        return "The table lists recommendations, not a catalog.";
    case TableMismatch::Customers:
        return "The table lists people, not a catalog. Import it with --customers FILE --column customer_id=THEIRS.";
    }
    std::unreachable();
}

const ImportFormat& ImportRegistry::findFormat(std::string_view name) const {
    const auto found = std::ranges::find(formats, name, &ImportFormat::name);
    if (found == formats.end()) {
        throw InputError(std::format("There is no format \"{}\".", truncateText(name)));
    }
    return *found;
}

bool ImportRegistry::isFeed(std::string_view platform) const {
    const auto found = std::ranges::find(platforms, platform, &PlatformTraits::name);
    return found != platforms.end() && found->isFeed;
}

std::string_view ImportRegistry::stripLinkPrefix(std::string_view linkText) const {
    for (const PlatformTraits& platform : platforms) {
        if (!platform.linkPrefix.empty() && linkText.starts_with(platform.linkPrefix)) {
            return linkText.substr(platform.linkPrefix.size());
        }
    }
    return linkText;
}

} // namespace goeswith
