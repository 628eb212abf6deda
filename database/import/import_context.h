#pragma once

#include "database/import/import_format.h"
#include "database/stores/customer_id_hasher.h"
#include "database/stores/item_code_store.h"
#include "database/stores/item_key_cache.h"

#include <set>
#include <unordered_set>

namespace goeswith {

/// The products and links of one platform in the files of one import.
struct PlatformImport {
    std::unordered_set<std::int64_t> itemKeys;
    /// The number of `itemKeys` that already had a listing on this platform.
    std::size_t knownItemCount = 0;
    /// False if the files contain only links.
    bool hasCatalog = false;
    /// The link texts by seed item key, for the products whose file has a links column.
    std::map<std::int64_t, std::vector<std::string>> linkTexts;
};

/// The state that the importers of one import share.
class ImportContext {
public:
    ImportContext(Workspace& targetWorkspace, const ImportRequest& importRequest, const ImportRegistry& importRegistry);

    /// Looks up a SKU or platform id, ignoring case. See `ItemCodeStore::findKey`.
    std::optional<std::int64_t> findKeyByCode(std::string_view code);
    /// The id of the item that `findKeyByCode` finds; empty if there is none.
    std::string findIdByCode(std::string_view code);
    /// Looks up `id` as an item id, then as a SKU, then as a former id.
    std::optional<std::int64_t> findKey(std::string_view id);
    /// Like `findKey`, but throws a RowError that names `column` if there is no such item.
    std::int64_t resolveKey(std::string_view id, std::string_view column);
    /// Appends `text` to `notes`, unless it is already there.
    void addNote(std::string text);

    Workspace& workspace;
    const ImportRequest& request;
    const ImportRegistry& registry;
    ItemKeyCache keys;
    ItemCodeStore codes;
    CustomerIdHasher customerIds;

    std::vector<RejectedRow> rejections;
    std::vector<std::string> notes;
    /// The id in each data row of this import's items table, if it has one.
    std::vector<std::string> itemIdByRow;
    /// The item sources for which this import has a full catalog.
    std::set<std::string> fullCatalogSources;
    /// The keys of the items in this import's files, including stored items whose rows were rejected.
    std::unordered_set<std::int64_t> importedItemKeys;
    /// By platform name.
    std::map<std::string, PlatformImport> platforms;
    /// The number of stored void orders that this import made valid again.
    std::size_t revivedOrderCount = 0;
    std::size_t shardRowCount = 0;
};

} // namespace goeswith
