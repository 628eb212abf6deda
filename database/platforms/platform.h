#pragma once

#include "database/import/import_format.h"
#include "database/platforms/link_format.h"

namespace goeswith {

/// An e-commerce platform: the exports that GoesWith imports from it, and the link file that it exports to it.
/// To add one, create a subdirectory with a function that returns this struct, and list it in platform_registry.cpp.
struct Platform {
    PlatformTraits traits;
    /// In detection order.
    std::vector<ImportFormat> importFormats;
    /// Its `name` must equal `traits.name`.
    LinkFormat linkFormat;
};

} // namespace goeswith
