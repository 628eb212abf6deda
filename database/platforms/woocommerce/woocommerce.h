#pragma once

#include "database/platforms/platform.h"

namespace goeswith {

inline constexpr auto wooPlatform = "woocommerce";

ImportFormat makeWooProductsFormat();
/// The order export of the WebToffee plugin.
ImportFormat makeWooOrdersFormat();
LinkFormat makeWooLinkFormat();

inline Platform makeWooPlatform() {
    return {.traits = PlatformTraits{.name = wooPlatform},
            .importFormats = {makeWooOrdersFormat(), makeWooProductsFormat()},
            .linkFormat = makeWooLinkFormat()};
}

} // namespace goeswith
