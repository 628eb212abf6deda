#pragma once

#include "database/platforms/platform.h"

namespace goeswith {

inline constexpr auto shopifyPlatform = "shopify";
inline constexpr auto shopifyLinksColumn =
    "Complementary products (product.metafields.shopify--discovery--product_recommendation.complementary_products)";

ImportFormat makeShopifyProductsFormat();
ImportFormat makeShopifyOrdersFormat();
LinkFormat makeShopifyLinkFormat();

inline Platform makeShopifyPlatform() {
    return {.traits = PlatformTraits{.name = shopifyPlatform},
            .importFormats = {makeShopifyOrdersFormat(), makeShopifyProductsFormat()},
            .linkFormat = makeShopifyLinkFormat()};
}

} // namespace goeswith
