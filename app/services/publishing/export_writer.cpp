#include "app/services/publishing/export_writer.h"

#include "app/services/output_files.h"
#include "app/services/publishing/export_text.h"
#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/platforms/link_format.h"
#include "database/platforms/platform_registry.h"
#include "database/stores/link_store.h"

#include <format>
#include <ranges>

namespace goeswith {
namespace {

/// Inserts `suffix` before the extension: "links.csv" with ".restore" becomes "links.restore.csv".
Path insertSuffix(const Path& file, std::string_view suffix) {
    return Path(file).replace_filename(std::format("{}{}{}", file.stem().string(), suffix, file.extension().string()));
}

std::vector<Path> makePartPaths(const Path& file, std::size_t partCount) {
    std::vector<Path> paths;
    for (std::size_t number = 1; number <= partCount; ++number) {
        paths.push_back(number == 1 ? file : insertSuffix(file, std::format(".part{}", number)));
    }
    return paths;
}

/// Returns the first set of restore file paths of which none exists.
std::vector<Path> makeRestorePaths(const Path& file, std::size_t partCount) {
    for (int number = 1;; ++number) {
        const auto paths =
            makePartPaths(insertSuffix(file, number == 1 ? ".restore" : std::format(".restore-{}", number)), partCount);
        if (std::ranges::none_of(paths, [](const Path& path) { return std::filesystem::exists(path); })) {
            return paths;
        }
    }
}

bool hasExportedLinks(std::span<const Listing> listings) {
    return std::ranges::any_of(listings, [](const Listing& listing) {
        return std::ranges::any_of(listing.links.live,
                                   [](const Link& link) { return link.origin != LinkOrigin::HandPicked; });
    });
}

void recordExport(Workspace& workspace, const Catalog& catalog, const LinkChangeSet& changeSet, const Path& file) {
    const ExportOptions& options = changeSet.options;
    storeExportPreferences(
        workspace, options.format,
        {.includesUnreviewed = options.includesUnreviewed, .assumesNoLinks = options.assumesNoLinks});
    if (findLinkFormat(options.format).isPlatform && !changeSet.changes.empty()) {
        std::vector<ExportedList> lists;
        lists.reserve(changeSet.changes.size());
        for (const LinkChange& change : changeSet.changes) {
            lists.push_back({change.seedItem, &change.after});
        }
        storePendingExport(workspace, catalog, options.format, getFileTime(file), lists);
    }
}

} // namespace

ExportedFiles writeExport(const WorkspaceData& data, const LinkChangeSet& changeSet, const Path& file, bool force) {
    const LinkFormat& format = findLinkFormat(changeSet.options.format);
    const std::vector<Listing>& listings = changeSet.planner->getListings();
    Workspace workspace(data.getDirectory());
    validateOutputPath(workspace, file, force);
    if (changeSet.refusal) {
        throw InputError(describeExportRefusal(changeSet));
    }
    // If the platform is up to date, a file without rows is written, so that the previous file is not loaded again.
    if (changeSet.changes.empty() && !hasExportedLinks(listings)) {
        std::vector<std::string> sentences{"There is nothing to export."};
        sentences.append_range(describeExportWarnings(changeSet));
        throw InputError(joinStrings(sentences, " ") + " Approve or pin some links, or ask for the unreviewed ones.");
    }
    std::vector<LinkRow> rows;
    std::vector<LinkRow> restoreRows;
    for (const LinkChange& change : changeSet.changes) {
        rows.push_back(
            {.seedItem = change.seedItem, .links = &change.after, .mayRemoveLinks = !change.removed.empty()});
        if (format.isPlatform || !change.before.empty()) {
            restoreRows.push_back({.seedItem = change.seedItem, .links = &change.before, .mayRemoveLinks = true});
        }
    }
    std::vector<std::string> parts = format.encode({data.getCatalog(), listings, rows});
    std::vector<std::string> restoreParts;
    if (!restoreRows.empty()) {
        restoreParts = format.encode({data.getCatalog(), listings, restoreRows});
    }
    const ExportedFiles files{.linkFiles = makePartPaths(file, parts.size()),
                              .restoreFiles = makeRestorePaths(file, restoreParts.size())};
    std::vector<FileContent> contents;
    for (const auto& [path, bytes] : std::views::zip(files.restoreFiles, restoreParts)) {
        contents.push_back({.path = path, .bytes = std::move(bytes)});
    }
    for (const auto& [path, bytes] : std::views::zip(files.linkFiles, parts)) {
        contents.push_back({.path = path, .bytes = std::move(bytes)});
    }

    Transaction transaction(workspace.getConnection());
    if (workspace.getRevision() != data.getRevision()) {
        throw InputError("The workspace has changed since the export was prepared. Export again.");
    }
    writeOutputFiles(workspace, contents, force);
    try {
        recordExport(workspace, data.getCatalog(), changeSet, file);
        transaction.commit();
    } catch (const std::exception&) {
        for (const FileContent& content : contents) {
            std::filesystem::remove(content.path);
        }
        throw;
    }
    return files;
}

} // namespace goeswith
