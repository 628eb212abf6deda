#include "app/services/catalog_lookup.h"

#include "core/util/error.h"
#include "core/util/strings.h"

#include <format>

namespace goeswith {

ItemIndex getItemIndex(const Catalog& catalog, std::string_view id) {
    if (const auto item = catalog.findItem(id)) {
        return *item;
    }
    throw InputError(std::format("The item \"{}\" is not in the catalog.", truncateText(id)));
}

CategoryIndex getCategoryIndex(const Catalog& catalog, std::string_view name) {
    const CategoryIndex category = catalog.findCategory(name);
    if (category == noCategory) {
        throw InputError(std::format("The category \"{}\" is not in the catalog.", truncateText(name, 200)));
    }
    return category;
}

} // namespace goeswith
