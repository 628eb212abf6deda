#pragma once

#include "database/import/import_context.h"
#include "database/stores/item_store.h"

#include <unordered_map>

namespace goeswith {

/// Inserts and updates the items of one input file, and registers them in the `ImportContext`.
class ItemWriter {
public:
    /// `fields` are the fields that the file provides; a stored item keeps its other fields. A file that has categories
    /// or images is a full catalog of `source`. Relative image paths are resolved against `directory`.
    ItemWriter(ImportContext& import, const std::string& source, const ItemFields& fields, const Path& directory);

    /// Returns the item's key. An attribute with an empty value is deleted.
    std::int64_t write(const Item& item);

private:
    /// Unifies categories that differ only in case: returns the stored spelling, or else the first one in the file.
    const std::string& getCanonicalCategory(std::string_view category);

    ImportContext& import_;
    Path directory_;
    ItemUpserter upserter_;
    std::unordered_map<std::string, std::string> categoryByFoldedName_;
};

/// The fields for which `table` has at least one of the listed canonical columns.
ItemFields findPresentFields(const Table& table, const std::map<ItemField, std::vector<std::string>>& columnsByField);

} // namespace goeswith
