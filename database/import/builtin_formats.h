#pragma once

#include "database/import/import_context.h"

// The importers of the inputs that belong to no platform.

namespace goeswith {

/// All of the formats below, in detection order.
std::vector<ImportFormat> makeBuiltInFormats();

ImportFormat makeItemsFormat();
ImportFormat makePairsFormat();
ImportFormat makeSetsFormat();
ImportFormat makeSplitFormat();
ImportFormat makeInteractionsFormat();
ImportFormat makeCustomersFormat();
ImportFormat makeImpressionsFormat();

/// Imports each image under `directory` as an item, with the path of its subdirectory as its category.
void importImageDirectory(ImportContext& import, const Path& directory);
/// Streams the items and co-purchase pairs of an Amazon metadata file.
void importAmazonMetadata(ImportContext& import, const Path& file);

/// Imports the vectors in `ImportRequest::features`. They replace all stored vectors of another dimension.
void importFeatures(ImportContext& import);
/// Copies a feature shard into the workspace's feature cache. Returns false if `file` is not a shard.
bool importFeatureShard(ImportContext& import, const Path& file);

} // namespace goeswith
