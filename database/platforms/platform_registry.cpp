#include "database/platforms/platform_registry.h"

#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/import/builtin_formats.h"
#include "database/platforms/google/google.h"
#include "database/platforms/magento/magento.h"
#include "database/platforms/plain/plain.h"
#include "database/platforms/shopify/shopify.h"
#include "database/platforms/woocommerce/woocommerce.h"

#include <format>
#include <ranges>

namespace goeswith {
namespace {

/// In detection order.
const std::vector<Platform>& getPlatforms() {
    static const std::vector platforms{
        makeShopifyPlatform(),
        makeWooPlatform(),
        makeMagentoPlatform(),
        makeGooglePlatform(),
    };
    return platforms;
}

} // namespace

const ImportRegistry& getImportRegistry() {
    static const ImportRegistry registry = [] {
        ImportRegistry result;
        for (const Platform& platform : getPlatforms()) {
            result.formats.append_range(platform.importFormats);
            result.platforms.push_back(platform.traits);
        }
        result.formats.append_range(makeBuiltInFormats());
        return result;
    }();
    return registry;
}

const std::vector<LinkFormat>& getLinkFormats() {
    static const std::vector<LinkFormat> formats = [] {
        auto result = getPlatforms() | std::views::transform(&Platform::linkFormat) | std::ranges::to<std::vector>();
        result.append_range(makePlainLinkFormats());
        return result;
    }();
    return formats;
}

const LinkFormat& findLinkFormat(std::string_view name) {
    const auto found = std::ranges::find(getLinkFormats(), name, &LinkFormat::name);
    if (found == getLinkFormats().end()) {
        const auto names = getLinkFormats() | std::views::transform(&LinkFormat::name) | std::ranges::to<std::vector>();
        throw InputError(std::format("There is no format \"{}\". Choose one of: {}.", name, joinStrings(names, ", ")));
    }
    return *found;
}

} // namespace goeswith
