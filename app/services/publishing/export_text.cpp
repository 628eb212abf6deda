#include "app/services/publishing/export_text.h"

#include "app/reporting/link_text.h"
#include "core/util/strings.h"
#include "database/platforms/link_format.h"
#include "database/platforms/platform_registry.h"

#include <format>
#include <ranges>
#include <utility>

namespace goeswith {
namespace {

/// Returns the text that follows the warning's count.
std::string describeWarningKind(ExportWarning::Kind kind, const LinkFormat& format) {
    using enum ExportWarning::Kind;
    switch (kind) {
    case ProductsNotImported:
        return std::format("products are left out: the latest {} import lacks them, or could not read their rows. "
                           "Import all products at once to include them.",
                           format.label);
    case ProductsUnsupported:
        return std::format("products are left out: {}.", format.exclusionCause);
    case LinksOverLimit:
        return std::format("links are left out: {} takes {} for a product.", format.label, format.maxLinkCount);
    case ApprovalsOmitted:
        return "approved links are left out: their product is sold out, free or not in the latest import, or the link "
               "was deleted in the shop.";
    case UnconfirmedExport:
        return "products were in an export that no import has confirmed. This file includes those changes, and "
               "replaces that export.";
    case FormulaTitles:
        return "titles start like a formula. Shopify needs them unchanged, so upload the file without opening it in a "
               "spreadsheet.";
    }
    std::unreachable();
}

std::string joinPaths(const std::vector<Path>& paths) {
    return joinStrings(paths | std::views::transform([](const Path& path) { return path.string(); }) |
                           std::ranges::to<std::vector>(),
                       ", ");
}

} // namespace

std::string summarizeChanges(const LinkChangeSet& changeSet) {
    std::size_t addedCount = 0;
    std::size_t removedCount = 0;
    std::size_t keptCount = 0;
    for (const LinkChange& change : changeSet.changes) {
        addedCount += change.added.size();
        removedCount += change.removed.size();
        keptCount += change.after.size() - change.added.size();
    }
    return std::format("{} product{}: {} links added, {} removed and {} kept.", changeSet.changes.size(),
                       changeSet.changes.size() == 1 ? "" : "s", addedCount, removedCount, keptCount);
}

std::string describeExportRefusal(const LinkChangeSet& changeSet) {
    if (!changeSet.refusal) {
        return {};
    }
    const ExportRefusal& refusal = *changeSet.refusal;
    const LinkFormat& format = findLinkFormat(changeSet.options.format);
    switch (refusal.kind) {
    case ExportRefusal::Kind::NoImport:
        return std::format("No {0} product export has been imported, and {0} creates a product for each handle that "
                           "it lacks. Import that export first, or choose another format.",
                           format.label);
    case ExportRefusal::Kind::UnknownLinks:
        return std::format(
            "The workspace lacks the current {} links of {} of the products that change, so this file could "
            "replace links that were picked by hand. {} Import that export. If the shop has no links "
            "of its own, say so with --assume-no-links, or tick \"The shop has no links of its own\".",
            format.label, changeSet.unknownLinksCount, format.linksColumnHelp);
    case ExportRefusal::Kind::OutdatedImport:
        return std::format(
            "The {} products were last imported {}, so this file could undo changes that were made in the shop "
            "since. Import a fresh product export; your decisions stay.",
            format.label,
            refusal.importTime ? std::format("on {:%F}", *refusal.importTime) : "by an earlier version of GoesWith");
    }
    std::unreachable();
}

std::vector<std::string> describeExportWarnings(const LinkChangeSet& changeSet) {
    const LinkFormat& format = findLinkFormat(changeSet.options.format);
    std::vector<std::string> texts;
    texts.reserve(changeSet.warnings.size());
    for (const ExportWarning& warning : changeSet.warnings) {
        texts.push_back(std::format("{} {}", warning.count, describeWarningKind(warning.kind, format)));
    }
    return texts;
}

ReportTable makePreviewTable(const LinkChangeSet& changeSet, const Catalog& catalog) {
    constexpr std::array originLabels{"hand-picked", "approved", "suggested"};
    ReportTable table{.name = "changes",
                      .title = "What the export changes",
                      .header = {"Product", "Title", "Change", "Link", "Its title", "Reason"}};
    for (const LinkChange& change : changeSet.changes) {
        const auto addRow = [&](const char* changeLabel, const Link& link, std::string_view reason) {
            const Item& seed = catalog[change.seedItem];
            const bool isInCatalog = link.item != noItem;
            table.rows.push_back({seed.id, seed.title, changeLabel, isInCatalog ? catalog[link.item].id : link.text,
                                  isInCatalog ? catalog[link.item].title : "", std::string(reason)});
        };
        for (const auto& [link, reason] : change.removed) {
            addRow("removed", link, describeRemovalReason(reason));
        }
        for (const Link& link : change.added) {
            addRow("added", link, originLabels.at(std::to_underlying(link.origin)));
        }
        if (change.hasEffect && change.added.empty() && change.removed.empty()) {
            addRow("moved", change.after.front(), "pinned links go first");
        }
    }
    return table;
}

std::string describeExport(const ExportedFiles& files) {
    std::string text = std::format("Wrote {}.", joinPaths(files.linkFiles));
    if (!files.restoreFiles.empty()) {
        text += std::format(" To put the shop's links back as they were last imported, load {}.",
                            joinPaths(files.restoreFiles));
    }
    return text;
}

} // namespace goeswith
