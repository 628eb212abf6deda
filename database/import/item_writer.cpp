#include "database/import/item_writer.h"

#include "core/util/strings.h"
#include "database/stores/table_counts.h"

#include <algorithm>

namespace goeswith {
namespace {

/// Resolves `image` against `tableDirectory`. A path inside the workspace is made relative to it, so that the workspace
/// can be moved. A URL is returned unchanged.
std::string makeStoredImagePath(std::string image, const Path& tableDirectory, const Path& workspaceDirectory) {
    if (image.empty() || isUrl(image)) {
        return image;
    }
    std::ranges::replace(image, '\\', '/');
    const Path absolutePath = (tableDirectory / image).lexically_normal();
    const Path relativePath = absolutePath.lexically_relative(workspaceDirectory);
    return (relativePath.empty() || *relativePath.begin() == ".." ? absolutePath : relativePath).generic_string();
}

bool isFullCatalog(std::string_view source, const ItemFields& fields) {
    return source != ordersSource && (fields.contains(ItemField::Category) || fields.contains(ItemField::Image));
}

} // namespace

ItemWriter::ItemWriter(ImportContext& import, const std::string& source, const ItemFields& fields,
                       const Path& directory)
    : import_(import), directory_(std::filesystem::canonical(directory)),
      upserter_(import.workspace, source, fields, isFullCatalog(source, fields)) {
    for (const std::string& category : loadCategoryNames(import.workspace)) {
        getCanonicalCategory(category);
    }
    if (isFullCatalog(source, fields)) {
        import.fullCatalogSources.insert(source);
    }
}

const std::string& ItemWriter::getCanonicalCategory(std::string_view category) {
    return categoryByFoldedName_.try_emplace(foldCase(category), category).first->second;
}

std::int64_t ItemWriter::write(const Item& item) {
    const std::int64_t key =
        upserter_.upsert(item, getCanonicalCategory(item.category),
                         makeStoredImagePath(item.image, directory_, import_.workspace.getDirectory()));
    import_.keys.set(item.id, key);
    import_.importedItemKeys.insert(key);
    return key;
}

ItemFields findPresentFields(const Table& table, const std::map<ItemField, std::vector<std::string>>& columnsByField) {
    ItemFields fields;
    for (const auto& [field, columns] : columnsByField) {
        if (std::ranges::any_of(columns, [&](const std::string& column) { return table.hasColumn(column); })) {
            fields.insert(field);
        }
    }
    return fields;
}

} // namespace goeswith
