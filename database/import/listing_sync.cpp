#include "database/import/listing_sync.h"

#include "core/links/link_sync.h"
#include "core/util/strings.h"
#include "database/stores/edit_store.h"
#include "database/stores/link_store.h"
#include "database/stores/listing_store.h"

#include <format>
#include <ranges>

namespace goeswith {
namespace {

ItemIndex findTargetKey(ImportContext& import, std::string_view linkText) {
    return static_cast<ItemIndex>(import.findKey(import.registry.stripLinkPrefix(linkText)).value_or(noItem));
}

void reportUnresolvedLinks(ImportContext& import) {
    std::vector<std::string> targets;
    for (const std::string& text : loadUnresolvedLinkTexts(import.workspace)) {
        // Skips the other relationship types of feeds, which have the form "type:identifier_type:identifier".
        if (const std::string_view target = import.registry.stripLinkPrefix(text);
            std::ranges::count(target, ':') < 2) {
            targets.emplace_back(target);
        }
    }
    if (!targets.empty()) {
        import.addNote(std::format("{} of the shop's links refer to products that are not in the catalog, such as "
                                   "\"{}\". They are kept unchanged.",
                                   targets.size(), truncateText(targets.front())));
    }
}

/// Absent products count as deleted only if the import has at least three known products for each absent one.
/// Otherwise the import is assumed to be partial.
void markAbsentListings(ImportContext& import, const std::string& platform, const PlatformImport& platformImport) {
    ListingStore store(import.workspace, platform);
    std::vector<std::int64_t> absentKeys = store.loadUndeletedKeys();
    std::erase_if(absentKeys, [&](std::int64_t key) { return platformImport.itemKeys.contains(key); });
    Presence presence = Presence::Missing;
    if (platformImport.knownItemCount == 0) {
        presence = Presence::Outdated;
    } else if (3 * absentKeys.size() <= platformImport.knownItemCount) {
        presence = Presence::Deleted;
    }
    if (presence == Presence::Deleted && !absentKeys.empty()) {
        import.addNote(
            std::format("{} absent products count as deleted, so the next export removes GoesWith's links to "
                        "them. If the shop's export has several files, import them together.",
                        absentKeys.size()));
    }
    store.raisePresence(absentKeys, presence);
}

void synchronizeObservedLinks(ImportContext& import, const std::string& platform, const PlatformImport& platformImport,
                              std::int64_t fileTime) {
    LinksByKey storedLinks = loadLinksByKey(import.workspace, platform);
    std::vector<LinkObservation> observations;
    for (const auto& [key, texts] : platformImport.linkTexts) {
        LinkObservation& observation = observations.emplace_back(storedLinks[key]);
        for (const std::string& text : texts) {
            observation.observed.push_back({.text = text, .item = findTargetKey(import, text)});
        }
    }
    synchronizeLinks(observations, getLastSequence(import.workspace),
                     findFirstExportAfter(import.workspace, platform, fileTime));
    LinksByKey changedLinks;
    bool hasHandPickedLinks = false;
    for (const auto& [key, observation] : std::views::zip(std::views::keys(platformImport.linkTexts), observations)) {
        hasHandPickedLinks =
            hasHandPickedLinks || std::ranges::contains(observation.links.live, LinkOrigin::HandPicked, &Link::origin);
        if (observation.links != storedLinks[key]) {
            changedLinks[key] = std::move(observation.links);
        }
    }
    storeLinksByKey(import.workspace, platform, changedLinks);
    if (ExportPreferences preferences = loadExportPreferences(import.workspace, platform);
        hasHandPickedLinks && preferences.assumesNoLinks) {
        preferences.assumesNoLinks = false;
        storeExportPreferences(import.workspace, platform, preferences);
    }
}

/// With `ExportPreferences::assumesNoLinks`, importing a product without a links column confirms its pending exports.
void assumeExportsLoaded(ImportContext& import, const std::string& platform, std::int64_t fileTime) {
    if (!loadExportPreferences(import.workspace, platform).assumesNoLinks) {
        return;
    }
    const auto platformImport = import.platforms.find(platform);
    const bool hasFiles = platformImport != import.platforms.end();
    if (!hasFiles && ListingStore(import.workspace, platform).hasListings()) {
        return;
    }
    const std::int64_t firstLaterExportId = findFirstExportAfter(import.workspace, platform, fileTime);
    LinksByKey links = loadLinksByKey(import.workspace, platform);
    std::erase_if(links, [&](const auto& entry) {
        const auto& [key, productLinks] = entry;
        return productLinks.pending.empty() || !import.importedItemKeys.contains(key) ||
               (hasFiles && platformImport->second.linkTexts.contains(key));
    });
    for (ProductLinks& productLinks : std::views::values(links)) {
        assumeExportLoaded(productLinks, firstLaterExportId);
    }
    storeLinksByKey(import.workspace, platform, links);
}

} // namespace

void synchronizeListings(ImportContext& import, std::int64_t fileTime) {
    resolveLinkTargets(import.workspace, [&](std::string_view linkText) { return findTargetKey(import, linkText); });
    for (const auto& [platform, platformImport] : import.platforms) {
        if (platformImport.hasCatalog) {
            markAbsentListings(import, platform, platformImport);
        }
        synchronizeObservedLinks(import, platform, platformImport, fileTime);
    }
    for (const PlatformTraits& platform : import.registry.platforms) {
        assumeExportsLoaded(import, platform.name, fileTime);
    }
    reportUnresolvedLinks(import);
}

} // namespace goeswith
