#include "database/import/importer.h"

#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/formats/amazon_records.h"
#include "database/import/builtin_formats.h"
#include "database/import/format_detection.h"
#include "database/import/listing_sync.h"
#include "database/import/order_line_matcher.h"
#include "database/stores/edit_store.h"
#include "database/stores/file_registry.h"
#include "database/stores/import_undo.h"
#include "database/stores/item_store.h"
#include "database/stores/link_store.h"
#include "database/stores/rename_tracker.h"
#include "database/stores/table_counts.h"

#include <format>
#include <ranges>

namespace goeswith {
namespace {

void validateRequest(const ImportRequest& request, const ImportRegistry& registry) {
    std::set<std::string> canonicalNames{"vector"};
    for (const ImportFormat& format : registry.formats | std::views::filter(&ImportFormat::isBuiltIn)) {
        canonicalNames.insert_range(format.columns | std::views::transform(&ColumnSpec::name));
    }
    for (const std::string& name : std::views::keys(request.columns)) {
        if (!canonicalNames.contains(name)) {
            throw InputError(std::format("No built-in table has a column \"{}\". The valid names are: {}.", name,
                                         joinStrings({canonicalNames.begin(), canonicalNames.end()}, ", ")));
        }
    }
    if (!request.preprocess.empty() && !isAmazonMetadata(request.items)) {
        throw InputError(std::format("The preprocessing preset \"{}\" requires Amazon metadata as the items file.",
                                     request.preprocess));
    }
}

/// Runs one import. It must be constructed and destroyed within a write transaction.
class Importer {
public:
    Importer(Workspace& workspace, const ImportRequest& request, const ImportRegistry& registry)
        : import_(workspace, request, registry), renameTracker_(workspace), recorder_(workspace),
          lastOldKey_(getLastItemKey(workspace)) {}

    ImportReport run() {
        for (const auto& [formatName, member] : importTableFields) {
            if (const std::string& file = import_.request.*member;
                !file.empty() && member != &ImportRequest::features) {
                readInput({.file = file}, formatName);
            }
        }
        for (const TableSource& source : import_.request.files) {
            if (!importFeatureShard(import_, source.file)) {
                readInput(source, "");
            }
        }
        if (!import_.importedItemKeys.empty()) {
            reconcileProducts();
        }
        for (const auto& [format, table] : deferredTables_) {
            const std::size_t revivedOrderCount = import_.revivedOrderCount;
            format->read(import_, *table);
            registerFile(table->getFile(), format->name, import_.revivedOrderCount > revivedOrderCount);
        }
        if (const std::string& features = import_.request.features;
            !features.empty() && !importFeatureShard(import_, features)) {
            importFeatures(import_);
            registerFile(features);
        }
        import_.customerIds.numberAddedCustomers();
        recordImport();
        return makeReport();
    }

private:
    /// Imports `source` if it has products. Otherwise defers it until all products are imported.
    void readInput(const TableSource& source, const std::string& defaultFormat) {
        const bool mayBeItems = source.format.empty() && (defaultFormat.empty() || defaultFormat == "items");
        if (mayBeItems && std::filesystem::is_directory(source.file)) {
            importImageDirectory(import_, source.file);
        } else if (mayBeItems && isAmazonMetadata(source.file)) {
            importAmazonMetadata(import_, source.file);
            registerFile(source.file);
        } else if (DetectedTable detected = detectTableFormat(import_, source, defaultFormat);
                   detected.format->hasProducts) {
            importProductTable(*detected.format, *detected.table);
        } else {
            deferredTables_.push_back(std::move(detected));
        }
    }

    void importProductTable(const ImportFormat& format, const Table& table) {
        format.read(import_, table);
        const auto age =
            std::filesystem::file_time_type::clock::now() - std::filesystem::last_write_time(table.getFile());
        if (!format.isBuiltIn && age > maxImportAge) {
            import_.addNote(std::format("{} was saved {} days ago. Import a fresh export before you export links.",
                                        table.getFile().filename().string(),
                                        std::chrono::floor<std::chrono::days>(age).count()));
        }
        // Item tables with different headers complement each other, so each header is a series of its own.
        std::string series = format.name;
        if (format.isBuiltIn) {
            series += ' ' + normalizeColumnName(joinStrings(table.getHeader(), ","));
        }
        const bool hasOldItems =
            std::ranges::any_of(import_.importedItemKeys, [&](std::int64_t key) { return key <= lastOldKey_; });
        registerFile(table.getFile(), std::move(series), hasOldItems);
    }

    /// Adds `path` to the imported files. If it `replacesStoredData`, it must be the newest file of its `series`.
    void registerFile(const Path& path, std::string series = {}, bool replacesStoredData = false) {
        if (!std::filesystem::is_regular_file(path)) {
            return;
        }
        const ImportedFile& file = files_.emplace_back(path, std::move(series));
        if (!replacesStoredData || import_.request.force) {
            return;
        }
        if (const auto newerFile = findNewerImportedFile(import_.workspace, file)) {
            outdatedFile_ = OutdatedFile{.path = path, .newerPath = *newerFile};
        }
    }

    /// Updates the order-only items, rules and listings that depend on the imported products.
    void reconcileProducts() {
        mergeOrderOnlyItems(import_);
        if (!import_.fullCatalogSources.empty()) {
            if (const std::vector<std::string> ids = retireOrderOnlyItems(import_.workspace); !ids.empty()) {
                import_.addNote(std::format("{} items of earlier orders are not in the catalog, and are retired: {}.",
                                            ids.size(), truncateText(joinStrings(ids, ", "), 300)));
            }
        }
        renameTracker_.applyCategoryRenames();
        synchronizeListings(import_,
                            files_.empty() ? 0 : std::ranges::min(files_ | std::views::transform(&ImportedFile::time)));
    }

    std::string makeUndoLabel() const {
        if (files_.empty()) {
            return "import photos";
        }
        if (files_.size() == 1) {
            return "import " + truncateText(files_[0].path.filename().string(), 40);
        }
        return std::format("import {} files", files_.size());
    }

    void recordImport() {
        const bool hasChanges = recorder_.storeChanges();
        if (hasChanges && outdatedFile_) {
            throw OutdatedFileError(
                std::format("{}: The file is older than {}, which was imported last, and would roll the workspace "
                            "back. Export it from the shop again, undo the last import, or import it with --force.",
                            outdatedFile_->path.string(), outdatedFile_->newerPath.filename().string()));
        }
        recordImportedFiles(import_.workspace, files_, hasChanges);
        if (hasChanges) {
            saveImportTimes(import_.workspace);
            storeImportEdit(import_.workspace, makeUndoLabel());
        }
        for (const std::string& platform : std::views::keys(import_.platforms)) {
            storeImportTime(import_.workspace, platform);
        }
    }

    /// The ids of the stored products that are absent from a full catalog of their source.
    std::vector<std::string> findMissingProducts() const {
        std::vector<std::string> ids;
        forEachActiveItem(import_.workspace, [&](const ItemRow& item) {
            if (!import_.importedItemKeys.contains(item.key) && import_.fullCatalogSources.contains(item.source)) {
                ids.push_back(item.id);
            }
        });
        return ids;
    }

    ImportReport makeReport() {
        ImportReport report = countWorkspaceContents(import_.workspace);
        report.features += import_.shardRowCount;
        report.added = getLastItemKey(import_.workspace) - lastOldKey_;
        // A file that has only new items extends the catalog and does not replace it.
        if (!import_.fullCatalogSources.empty() && import_.importedItemKeys.size() > report.added) {
            report.missing = findMissingProducts();
        }
        report.notes = std::move(import_.notes);
        report.rejections = std::move(import_.rejections);
        return report;
    }

    struct OutdatedFile {
        Path path;
        Path newerPath;
    };

    ImportContext import_;
    RenameTracker renameTracker_;
    ImportRecorder recorder_;
    /// The highest item key before this import.
    std::int64_t lastOldKey_;
    std::vector<DetectedTable> deferredTables_;
    std::vector<ImportedFile> files_;
    std::optional<OutdatedFile> outdatedFile_;
};

} // namespace

ImportReport importFiles(Workspace& workspace, const ImportRequest& request, const ImportRegistry& registry) {
    validateRequest(request, registry);
    Transaction transaction(workspace.getConnection());
    const ImportReport report = Importer(workspace, request, registry).run();
    transaction.commit();
    return report;
}

TablePreview previewFile(Workspace* workspace, const Path& file, const ImportRegistry& registry) {
    if (std::filesystem::is_directory(file)) {
        return {.format = "items", .label = "photos, with the subfolders as categories"};
    }
    if (isAmazonMetadata(file)) {
        return {.format = "items", .label = "Amazon metadata"};
    }
    return previewTable(workspace, file, registry);
}

} // namespace goeswith
