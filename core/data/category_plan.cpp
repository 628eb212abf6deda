#include "core/data/category_plan.h"

#include "core/util/strings.h"

namespace goeswith {

std::string CategoryPlan::truncatePath(std::string_view path) const {
    if (depth == 0) {
        return std::string(path);
    }
    std::vector<std::string> levels = splitString(path, ">");
    levels.resize(std::min<std::size_t>(levels.size(), depth));
    return joinStrings(levels, " > ");
}

std::string CategoryPlan::resolveCategory(std::string_view path) const {
    const std::string name = truncatePath(path);
    const auto merged = merges.find(name);
    return merged == merges.end() ? name : merged->second;
}

void CategoryPlan::mergeCategories(const std::vector<std::string>& categories, const std::string& targetCategory) {
    for (auto& [path, category] : merges) {
        if (std::ranges::contains(categories, category)) {
            category = targetCategory;
        }
    }
    for (const std::string& category : categories) {
        merges.try_emplace(category, targetCategory);
    }
}

} // namespace goeswith
