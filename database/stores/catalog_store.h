#pragma once

#include "core/data/category_plan.h"
#include "core/data/dataset.h"
#include "database/stores/item_store.h"
#include "database/stores/workspace.h"

namespace goeswith {

/// Loads the catalog, baskets, interaction history and labels in one read transaction. An image URL is replaced by the
/// path of the downloaded file, if that exists. Throws CorruptDatabaseError for inconsistent tables.
CatalogSnapshot loadSnapshot(Workspace& workspace);

CategoryPlan loadCategoryPlan(Workspace& workspace);
/// The distinct category paths before the `CategoryPlan` is applied. An item without a category contributes its
/// cluster.
std::vector<std::string> loadCategoryPaths(Workspace& workspace);
/// The maximum number of levels in an imported category path.
int loadMaxCategoryDepth(Workspace& workspace);
/// Maps each set id that starts with `prefix` to the ids of its items.
std::map<std::string, std::vector<std::string>> loadSets(Workspace& workspace, std::string_view prefix);
void deleteSetsWithPrefix(Workspace& workspace, std::string_view prefix);

/// The property that holds a hash, which changes whenever an import changes a feature vector.
inline constexpr auto featureFingerprintProperty = "feature_fingerprint";

bool hasImportedFeatures(Workspace& workspace);
/// Returns a matrix of shape (catalog.size(), dimension), with zeros for items that have no imported vector.
ImageFeatures loadImportedFeatures(Workspace& workspace, const Catalog& catalog);

/// Maps each item key to the item's index in `catalog`, or to `noItem`.
std::vector<ItemIndex> loadIndexByKey(Workspace& workspace, const Catalog& catalog);
/// Returns `indexByKey[key]`. Throws CorruptDatabaseError if `key` refers to no item.
ItemIndex getItemIndex(std::span<const ItemIndex> indexByKey, std::int64_t key);
/// Parses a JSON object of strings. The result is sorted by name.
std::vector<Attribute> parseAttributes(std::string_view json);

} // namespace goeswith
