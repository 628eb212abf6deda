#pragma once

#include "core/data/dataset.h"
#include "core/util/path.h"
#include "core/util/progress.h"
#include "core/vision/backbone.h"

namespace goeswith {

/// Returns the bytes of an image file, or an empty string if it is unreadable or larger than 200 MB.
std::string readImageBytes(const Path& file);

/// Reads and decodes an image file; see `decodeImage` for `minSideLength`. Returns nullopt if either step fails.
std::optional<Image> loadImage(const Path& file, int minSideLength);

/// Returns the features of every item with a readable image. Features that are not in the cache in
/// `workspaceDirectory` are computed and added to it.
ImageFeatures embedCatalog(const Path& workspaceDirectory, const Catalog& catalog, const Backbone& backbone,
                           const ProgressCallbacks& callbacks);

/// Loads the network of `backbone`, downloading its weights if necessary. Returns null if it has no network.
std::unique_ptr<ImageEncoder> loadImageEncoder(const Backbone& backbone, const Path& workspaceDirectory,
                                               const ProgressCallbacks& callbacks,
                                               Precision precision = Precision::Native);

} // namespace goeswith
