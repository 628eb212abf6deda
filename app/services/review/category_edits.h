#pragma once

#include "app/workspace/feature_provider.h"
#include "core/data/category_plan.h"

namespace goeswith {

/// Returns the stored mapping from imported category paths to categories.
CategoryPlan readCategoryPlan(const WorkspaceData& data);

/// Returns the number of levels in the longest imported category path.
int getMaxCategoryDepth(const WorkspaceData& data);

/// Returns an edit that truncates category paths to `depth` levels. It discards merges, which apply to one depth only.
WorkspaceEdit makeCategoryDepthEdit(const WorkspaceData& data, int depth);

/// Returns an edit that merges `categories` into one. Throws InputError if a category is unknown or `mergedName` is
/// blank.
WorkspaceEdit makeCategoryMergeEdit(const WorkspaceData& data, const std::vector<std::string>& categories,
                                    const std::string& mergedName);

/// Returns an edit that assigns a category to each item without one, by clustering image and text features. Throws
/// InputError if no item can be assigned.
WorkspaceEdit makeClusteringEdit(const FeatureProvider& featureProvider, const ProgressCallbacks& callbacks);

} // namespace goeswith
