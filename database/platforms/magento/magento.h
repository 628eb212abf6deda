#pragma once

#include "database/platforms/platform.h"

namespace goeswith {

inline constexpr auto magentoPlatform = "magento";
/// The only value that removes links in Magento's Add/Update mode. It removes all of a product's links of one type.
inline constexpr auto magentoEmptyValue = "__EMPTY__VALUE__";

ImportFormat makeMagentoProductsFormat();
/// The link tables of Magento's sample data.
ImportFormat makeMagentoLinksFormat();
LinkFormat makeMagentoLinkFormat();

inline Platform makeMagentoPlatform() {
    return {.traits = PlatformTraits{.name = magentoPlatform},
            .importFormats = {makeMagentoLinksFormat(), makeMagentoProductsFormat()},
            .linkFormat = makeMagentoLinkFormat()};
}

} // namespace goeswith
