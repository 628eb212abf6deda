#pragma once

#include "database/platforms/platform.h"

namespace goeswith {

inline constexpr auto googlePlatform = "google";
inline constexpr auto googleLinkPrefix = "often_bought_with:id:";

ImportFormat makeGoogleFeedFormat();
LinkFormat makeGoogleLinkFormat();

inline Platform makeGooglePlatform() {
    return {.traits = PlatformTraits{.name = googlePlatform, .linkPrefix = googleLinkPrefix, .isFeed = true},
            .importFormats = {makeGoogleFeedFormat()},
            .linkFormat = makeGoogleLinkFormat()};
}

} // namespace goeswith
