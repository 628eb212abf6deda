#pragma once

#include "database/import/import_format.h"
#include "database/platforms/link_format.h"

namespace goeswith {

/// The import formats of all platforms, followed by the built-in ones.
const ImportRegistry& getImportRegistry();

/// The link formats of all platforms, followed by the plain ones.
const std::vector<LinkFormat>& getLinkFormats();
/// Throws InputError if there is no format `name`.
const LinkFormat& findLinkFormat(std::string_view name);

} // namespace goeswith
