#pragma once

#include "core/util/json.h"

#include <map>

namespace goeswith {

/// The user's mapping from imported category paths, such as "Clothing > Tops > Shirts", to categories.
struct CategoryPlan {
    /// The number of leading path levels to keep; 0 keeps all.
    int depth = 0;
    /// Maps a truncated path to the category that it is merged into.
    std::map<std::string, std::string> merges;

    /// The first `depth` levels of `path`.
    std::string truncatePath(std::string_view path) const;
    /// Truncates `path`, then applies `merges`.
    std::string resolveCategory(std::string_view path) const;
    /// Merges `categories`, which are results of `resolveCategory`, into `targetCategory`.
    void mergeCategories(const std::vector<std::string>& categories, const std::string& targetCategory);
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CategoryPlan, depth, merges)

} // namespace goeswith
