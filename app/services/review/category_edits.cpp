#include "app/services/review/category_edits.h"

#include "app/services/catalog_lookup.h"
#include "core/models/classic/category_proposal.h"
#include "core/rules/category_rules.h"
#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/stores/catalog_store.h"
#include "database/stores/edit_store.h"

namespace goeswith {
namespace {

/// Returns an edit that replaces the category plan and maps the category rules to the new categories.
WorkspaceEdit makePlanEdit(const WorkspaceData& data, std::string label, const CategoryPlan& plan,
                           ObsoleteRules obsoleteRules) {
    Workspace workspace(data.getDirectory());
    const CategoryPlan oldPlan = loadCategoryPlan(workspace);
    CategoryMapping mapping;
    for (const std::string& path : loadCategoryPaths(workspace)) {
        mapping[oldPlan.resolveCategory(path)].insert(plan.resolveCategory(path));
    }
    return {.label = std::move(label),
            .rules = remapCategoryRules(loadRules(workspace), mapping, obsoleteRules),
            .settings = {{categoriesSetting, plan}}};
}

} // namespace

CategoryPlan readCategoryPlan(const WorkspaceData& data) {
    Workspace workspace(data.getDirectory());
    return loadCategoryPlan(workspace);
}

int getMaxCategoryDepth(const WorkspaceData& data) {
    Workspace workspace(data.getDirectory());
    return loadMaxCategoryDepth(workspace);
}

WorkspaceEdit makeCategoryDepthEdit(const WorkspaceData& data, int depth) {
    return makePlanEdit(data, "change the categories' depth", {.depth = depth}, ObsoleteRules::Retain);
}

WorkspaceEdit makeCategoryMergeEdit(const WorkspaceData& data, const std::vector<std::string>& categories,
                                    const std::string& mergedName) {
    if (categories.empty() || trimWhitespace(mergedName).empty()) {
        throw InputError("Choose the categories to merge, and a name for them.");
    }
    for (const std::string& category : categories) {
        // Throws for an unknown name.
        getCategoryIndex(data.getCatalog(), category);
    }
    CategoryPlan plan = readCategoryPlan(data);
    plan.mergeCategories(categories, mergedName);
    return makePlanEdit(data, "merge into " + truncateText(mergedName, 40), plan, ObsoleteRules::Clear);
}

WorkspaceEdit makeClusteringEdit(const FeatureProvider& featureProvider, const ProgressCallbacks& callbacks) {
    const WorkspaceData& data = featureProvider.getData();
    const Dataset dataset{.snapshot = data.shareSnapshot(),
                          .imageFeatures = featureProvider.getFeatures(data.getDefaultBackbone(), callbacks)};
    callbacks.onProgress("Sorting into categories", 0);
    WorkspaceEdit edit{.label = "sort into categories", .clusters = proposeCategories(dataset)};
    if (edit.clusters.empty()) {
        throw InputError("There is nothing to sort: every item has a category, or none has a photo or a title.");
    }
    return edit;
}

} // namespace goeswith
