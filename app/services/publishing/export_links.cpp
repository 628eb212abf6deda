#include "app/services/publishing/export_links.h"

#include "core/util/error.h"
#include "core/util/parallel.h"
#include "database/platforms/link_format.h"
#include "database/platforms/platform_registry.h"
#include "database/stores/link_store.h"

#include <atomic>
#include <format>
#include <ranges>

namespace goeswith {
namespace {

/// Fills a change set whose `options` and `planner` are set.
class ChangeSetBuilder {
public:
    ChangeSetBuilder(const WorkspaceContext& context, LinkChangeSet& changeSet)
        : context_(context), catalog_(context.getCatalog()), rules_(context.getRules()),
          format_(findLinkFormat(changeSet.options.format)), planner_(*changeSet.planner), changeSet_(changeSet) {}

    void build(const ProgressCallbacks& callbacks) {
        planProducts(selectProducts(), callbacks);
        addWarning(Warning::LinksOverLimit, sumOverChanges(&LinkChange::overLimitCount));
        addWarning(Warning::ApprovalsOmitted,
                   sumOverChanges([&](const LinkChange& change) { return countOmittedApprovals(change); }));
        std::erase_if(changeSet_.changes, [&](const LinkChange& change) {
            return !change.hasEffect && (format_.isPlatform || change.after.empty());
        });
        if (format_.isPlatform) {
            addPlatformWarnings();
            changeSet_.unknownLinksCount =
                sumOverChanges([&](const LinkChange& change) { return !getListing(change.seedItem).areLinksKnown; });
            changeSet_.refusal = findPlatformRefusal();
        }
    }

private:
    using Warning = ExportWarning::Kind;

    const Listing& getListing(ItemIndex item) const { return planner_.getListings()[item]; }

    void addWarning(Warning kind, std::size_t count) {
        if (count > 0) {
            changeSet_.warnings.push_back({.kind = kind, .count = count});
        }
    }

    std::size_t sumOverChanges(const std::function<std::size_t(const LinkChange&)>& getCount) const {
        return std::ranges::fold_left(changeSet_.changes | std::views::transform(getCount), 0UZ, std::plus());
    }

    /// Counts the pinned and approved links that are omitted for a reason other than the format's limit.
    std::size_t countOmittedApprovals(const LinkChange& change) const {
        const CandidateFilter filter(catalog_, *rules_, catalog_[change.seedItem], change.seedItem);
        const std::size_t omittedCount = std::ranges::count_if(filter.getDecidedItems(), [&](ItemIndex item) {
            return !std::ranges::contains(change.after, item, &Link::item);
        });
        return omittedCount - std::min(omittedCount, change.overLimitCount);
    }

    std::vector<ItemIndex> selectProducts() {
        std::vector<ItemIndex> products;
        std::size_t notImportedCount = 0;
        std::size_t unsupportedCount = 0;
        for (ItemIndex item = 0; item < catalog_.size(); ++item) {
            // A row for a deleted product could recreate it on the platform.
            if (catalog_[item].status == ItemStatus::Retired || getListing(item).presence == Presence::Deleted) {
                continue;
            }
            if (format_.isPlatform && planner_.hasListings() && getListing(item).presence != Presence::Current) {
                ++notImportedCount;
            } else if (!format_.canUpdate(catalog_[item], getListing(item))) {
                ++unsupportedCount;
            } else {
                products.push_back(item);
            }
        }
        addWarning(Warning::ProductsNotImported, notImportedCount);
        addWarning(Warning::ProductsUnsupported, unsupportedCount);
        return products;
    }

    void planProducts(const std::vector<ItemIndex>& products, const ProgressCallbacks& callbacks) {
        changeSet_.changes.resize(products.size());
        std::atomic<std::size_t> completedCount = 0;
        std::mutex progressMutex;
        parallelFor(products.size(), [&](std::size_t index) {
            changeSet_.changes[index] = planner_.planProduct(products[index], rules_);
            if (changeSet_.options.includesUnreviewed && ++completedCount % 64 == 0) {
                const std::scoped_lock lock(progressMutex);
                callbacks.onProgress("Ranking every product", static_cast<double>(completedCount) / products.size());
            }
        });
    }

    void addPlatformWarnings() {
        addWarning(Warning::UnconfirmedExport, sumOverChanges([&](const LinkChange& change) {
                       return !std::ranges::all_of(getListing(change.seedItem).links.pending, &PendingList::isDormant);
                   }));
        if (format_.repeatsTitles) {
            addWarning(Warning::FormulaTitles, sumOverChanges([&](const LinkChange& change) {
                           return getListing(change.seedItem).record.title.find_first_of("=+-@") == 0;
                       }));
        }
    }

    std::optional<ExportRefusal> findPlatformRefusal() const {
        if (changeSet_.unknownLinksCount > 0 && !changeSet_.options.assumesNoLinks) {
            return ExportRefusal{.kind = ExportRefusal::Kind::UnknownLinks};
        }
        Workspace workspace(context_.getDirectory());
        const auto importTime = loadImportTime(workspace, format_.name);
        if (planner_.hasListings() && (!importTime || std::chrono::system_clock::now() - *importTime > maxImportAge)) {
            return ExportRefusal{.kind = ExportRefusal::Kind::OutdatedImport, .importTime = importTime};
        }
        return std::nullopt;
    }

    const WorkspaceContext& context_;
    const Catalog& catalog_;
    std::shared_ptr<const RuleSet> rules_;
    const LinkFormat& format_;
    const LinkPlanner& planner_;
    LinkChangeSet& changeSet_;
};

} // namespace

std::vector<ExportFormat> listExportFormats(const WorkspaceData& data) {
    std::vector<ExportFormat> formats;
    for (const LinkFormat& format : getLinkFormats()) {
        formats.push_back({.name = format.name, .label = format.label, .extension = format.extension});
    }
    Workspace workspace(data.getDirectory());
    const std::string platform = getPrimaryPlatform(workspace);
    std::ranges::stable_partition(
        formats, [&](const ExportFormat& format) { return format.name == (platform.empty() ? "csv" : platform); });
    return formats;
}

ExportOptions loadExportOptions(const WorkspaceData& data, const std::string& format) {
    Workspace workspace(data.getDirectory());
    const ExportPreferences preferences = loadExportPreferences(workspace, format);
    return {.format = format,
            .includesUnreviewed = preferences.includesUnreviewed,
            .assumesNoLinks = preferences.assumesNoLinks};
}

LinkChangeSet planExport(const std::shared_ptr<const WorkspaceContext>& context, const ExportOptions& options,
                         const Run* run, const ProgressCallbacks& callbacks) {
    const LinkFormat& format = findLinkFormat(options.format);
    if (options.includesUnreviewed && run == nullptr) {
        throw InputError("Unreviewed links need a run on all labels. Train one with --refit.");
    }
    if (options.includesUnreviewed && !run->config.refit) {
        throw InputError(std::format(
            "The run \"{}\" has held-out labels. Exports need a run that is trained with --refit.", run->name));
    }
    context->getRuleRepository().reloadRules();
    auto model = options.includesUnreviewed ? context->getModelCache().loadModel(*run, callbacks) : nullptr;
    LinkChangeSet changeSet{.options = options,
                            .planner = std::make_shared<LinkPlanner>(context, format.name, std::move(model), callbacks),
                            .instructions = format.instructions};
    if (format.requiresImport && !changeSet.planner->hasListings()) {
        changeSet.refusal = ExportRefusal{.kind = ExportRefusal::Kind::NoImport};
    } else {
        ChangeSetBuilder(*context, changeSet).build(callbacks);
    }
    return changeSet;
}

} // namespace goeswith
