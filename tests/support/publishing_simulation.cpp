#include "tests/support/publishing_simulation.h"

#include "app/services/import/catalog_import.h"
#include "app/services/publishing/export_links.h"
#include "app/services/publishing/export_text.h"
#include "app/services/publishing/export_writer.h"
#include "app/services/review/edit_history.h"
#include "app/services/review/rule_edits.h"
#include "app/services/training/run_training.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "app/services/workspace_tables.h"
#include "database/formats/file_io.h"
#include "tests/support/mock_shop.h"
#include "tests/support/test_environment.h"

#include <format>
#include <ranges>
#include <set>
#include <source_location>

namespace goeswith {
namespace {

/// Simulates weekly imports, review decisions and exports against a mock shop, and checks invariants after each step.
class PublishingSimulation {
public:
    PublishingSimulation(const std::string& platform, std::uint64_t randomSeed) : shop_{platform}, random_(randomSeed) {
        while (shop_.products.size() < 40) {
            addProduct();
        }
        for (int count = 0; count < 15; ++count) {
            addManualLink();
        }
    }

    void runWeek(int week) {
        week_ = week;
        editShop();
        if (week % 10 == 4) {
            verifyUnknownLinksAreRefused();
        }
        importFiles(true);
        verifyWorkspaceMatchesShop();
        if (week > 0) {
            writeUnusedFiles();
        }
        addDecisions();
        if (week % 4 == 0) {
            const WorkspaceContext context(directory_);
            run_ =
                trainRun(context, makeTrainingConfig(context.getData(), "popularity", Json::object(), 1, true), "", {});
        }
        publish();
        if (random_.nextBernoulli(0.2F)) {
            addDecisions();
            publishAgainWithoutImport();
        }
    }

    /// The number of occurrences of each event type.
    std::map<std::string, std::size_t> eventCounts;

private:
    void verify(bool condition, std::string_view invariant,
                std::source_location location = std::source_location::current()) const {
        if (!condition) {
            throw std::runtime_error(
                std::format("Week {}, line {}: expected that {}.", week_, location.line(), invariant));
        }
    }

    int pickProduct() { return std::next(shop_.products.begin(), random_.nextIndex(shop_.products.size()))->first; }
    std::string makeName(std::string_view prefix) { return std::format("{}{}", prefix, ++lastId_); }

    void addProduct() {
        const int id = ++lastId_;
        MockProduct& product = shop_.products[id] = {.code = makeName("p"),
                                                     .title = makeName("Thing, \"no\" "),
                                                     .category = std::format("Kind {}", random_.nextIndex(4)),
                                                     .price = 5 + static_cast<int>(random_.nextIndex(50)),
                                                     .stock = 3};
        if (random_.nextBernoulli(0.4F)) {
            for (const char* size : {"S", "1/2", "L, tall"}) {
                product.variants.push_back({.id = ++lastId_, .sku = makeName("v"), .size = size});
            }
        } else {
            product.isDownloadable = random_.nextBernoulli(0.1F);
        }
    }

    void deleteProduct(int id) {
        shop_.products.erase(id);
        shop_.links.erase(id);
        for (std::vector<int>& targets : std::views::values(shop_.links)) {
            std::erase(targets, id);
        }
    }

    /// With probability 0.5, picks a previously exported link, whether or not the shop loaded that export.
    void addManualLink() {
        std::pair link(pickProduct(), pickProduct());
        const LinkSet formerLinks = subtractLinks(everExported_, listLinks(shop_));
        const bool isFormer = !formerLinks.empty() && random_.nextBernoulli(0.5F);
        if (isFormer) {
            link = *std::next(formerLinks.begin(), random_.nextIndex(formerLinks.size()));
        }
        const auto [seed, target] = link;
        if (seed != target && shop_.products.contains(seed) && shop_.products.contains(target) &&
            shop_.links[seed].size() < 10 && !std::ranges::contains(shop_.links[seed], target)) {
            shop_.links[seed].push_back(target);
            manualLinks_.insert(link);
            manuallyDeletedLinks_.erase(link);
            eventCounts["picked a former link"] += isFormer ? 1 : 0;
        }
    }

    void editShop() {
        for (int count = 0; count < 6; ++count) {
            addManualLink();
        }
        if (const int seed = pickProduct(); !shop_.links[seed].empty()) {
            const std::pair link(seed, shop_.links[seed].front());
            std::erase(shop_.links[seed], link.second);
            if (manualLinks_.erase(link) > 0 && lastImported_.contains(link)) {
                manuallyDeletedLinks_.insert(link);
            }
        }
        // Change one field only: a product whose identifying fields all change between imports counts as new.
        MockProduct& renamed = shop_.products[pickProduct()];
        (random_.nextBernoulli(0.6F) ? renamed.code : renamed.title) = makeName("new");
        if (MockProduct& product = shop_.products[pickProduct()]; !product.variants.empty()) {
            product.variants.back().sku = makeName("w");
        }
        for (int count = 0; count < 4; ++count) {
            MockProduct& product = shop_.products[pickProduct()];
            product.stock = random_.nextBernoulli(0.15F) ? 0 : 3;
            product.price = random_.nextBernoulli(0.05F) ? 0 : 10;
            product.isDraft = random_.nextBernoulli(0.05F);
        }
        if (random_.nextBernoulli(0.4F)) {
            deleteProduct(pickProduct());
            addProduct();
        }
        std::erase_if(shop_.links, [](const auto& entry) { return entry.second.empty(); });
        std::erase_if(manualLinks_, [&](const auto& link) {
            return !shop_.products.contains(link.first) || !shop_.products.contains(link.second);
        });
        addOrders();
    }

    /// Orders use the product codes of their time, and each order export repeats all earlier orders.
    void addOrders() {
        const std::array bestsellers{pickProduct(), pickProduct(), pickProduct()};
        for (int count = 0; count < 10; ++count) {
            const std::string order = makeName("#");
            for (const int id : std::set{random_.sampleElement(bestsellers), pickProduct(), pickProduct()}) {
                const MockProduct& product = shop_.products[id];
                orders_ += std::format("{},{},{}\n", order,
                                       product.variants.empty() ? product.code : product.variants.back().sku,
                                       1'600'000'000 + week_ * 604'800 + count);
                ++salesByProduct_[id];
            }
        }
    }

    void importFiles(bool includesLinks) {
        const ImportReport report = importCatalog(
            directory_, {.items = tempDir_.createFile("products.csv", shop_.exportProducts(includesLinks)),
                         .interactions = tempDir_.createFile("orders.csv", orders_)});
        verify(report.rejections.empty(), "no row is rejected");
        if (!report.missing.empty() && random_.nextBernoulli(0.5F)) {
            applyEdit(WorkspaceContext(directory_).getRuleRepository(), makeRetireEdit(report.missing));
        }
        lastImported_ = listLinks(shop_);
        if (includesLinks) {
            collectUncertainLinks();
        }
    }

    /// An export's status is undecidable if manual edits revert half of a loaded export's changes, or reproduce a
    /// quarter of an unloaded export's changes.
    void collectUncertainLinks() {
        for (const auto& [added, removed, isLoaded] : unconfirmedExports_) {
            const std::size_t changeCount = added.size() + removed.size();
            const std::size_t observedCount = added.size() - subtractLinks(added, lastImported_).size() +
                                              subtractLinks(removed, lastImported_).size();
            if (isLoaded ? 2 * observedCount <= changeCount : 4 * observedCount >= changeCount) {
                uncertain_.insert_range(removed);
                uncertain_.insert_range(added);
            }
        }
        unconfirmedExports_.clear();
    }

    void verifyWorkspaceMatchesShop() {
        const WorkspaceContext context(directory_);
        std::map<std::string, int> salesByCode;
        listTable(context.getData(), WorkspaceTable::Orders,
                  [&](const std::vector<std::string>& cells) { ++salesByCode[cells[1]]; });
        for (const auto& [id, product] : shop_.products) {
            verify(salesByCode[product.code] == salesByProduct_[id], "a product keeps its orders");
        }
        LinkSet links;
        LinkSet listedManualLinks;
        listTable(context.getData(), WorkspaceTable::Links, [&](const std::vector<std::string>& cells) {
            if (cells[0] != "seed_id") {
                const std::pair link(shop_.findProduct(cells[0]), shop_.findProduct(cells[2]));
                links.insert(link);
                if (cells[3] == "hand-picked") {
                    listedManualLinks.insert(link);
                }
            }
        });
        verify(links == listLinks(shop_), "the listed links are the shop's");
        verify(std::ranges::includes(listedManualLinks, manualLinks_), "manual links are classified as manual");
        verify(
            std::ranges::includes(uncertain_, subtractLinks(subtractLinks(listedManualLinks, manualLinks_), rejected_)),
            "exported links are classified as exported");
    }

    void addDecisions() {
        const WorkspaceContext context(directory_);
        for (int count = 0; count < 4; ++count) {
            std::pair link(pickProduct(), pickProduct());
            const RuleAction action = random_.sampleElement(
                std::array{RuleAction::Approve, RuleAction::Pin, RuleAction::Reject, RuleAction::Reject});
            if (action == RuleAction::Reject && shop_.links.contains(link.first)) {
                link.second = random_.sampleElement(shop_.links[link.first]);
            }
            if (link.first == link.second) {
                continue;
            }
            applyEdit(context.getRuleRepository(),
                      makeRulesEdit(context.getCatalog(), {{RuleScope::Pair, shop_.products[link.first].code,
                                                            shop_.products[link.second].code, action}}));
            if (action == RuleAction::Reject) {
                manualLinks_.erase(link);
                rejected_.insert(link);
            } else {
                manuallyDeletedLinks_.erase(link);
            }
        }
    }

    /// Only week 0 requests unreviewed suggestions; later weeks rely on the stored option.
    LinkChangeSet planChanges(const std::shared_ptr<const WorkspaceContext>& context) const {
        ExportOptions options = loadExportOptions(context->getData(), shop_.platform);
        options.includesUnreviewed = options.includesUnreviewed || week_ == 0;
        return planExport(context, options, &run_, {});
    }

    void verifyUnknownLinksAreRefused() {
        importFiles(false);
        const auto context = std::make_shared<const WorkspaceContext>(directory_);
        const LinkChangeSet changeSet = planChanges(context);
        if (!changeSet.changes.empty()) {
            verify(captureError([&] {
                       writeExport(context->getData(), changeSet, tempDir_ / "blind.csv");
                   }).contains("--assume-no-links"),
                   "an export without the shop's links is refused");
            ++eventCounts["refused"];
        }
    }

    /// Writes a CSV export and attempts a failing platform export. The shop loads neither.
    void writeUnusedFiles() {
        const auto context = std::make_shared<const WorkspaceContext>(directory_);
        const LinkChangeSet changeSet = planExport(context, {.format = "csv", .includesUnreviewed = true}, &run_, {});
        writeExport(context->getData(), changeSet, tempDir_ / "plain.csv");
        everExported_.insert_range(listPreview(changeSet, *context, "added"));
        if (random_.nextBernoulli(0.3F)) {
            verify(!captureError([&] {
                        writeExport(context->getData(), planChanges(context), tempDir_ / "plain.csv/links.csv");
                    }).isEmpty(),
                   "an export into a file fails");
        }
    }

    LinkSet listPreview(const LinkChangeSet& changeSet, const WorkspaceContext& context, std::string_view kind) const {
        LinkSet links;
        for (const auto& cells : makePreviewTable(changeSet, context.getCatalog()).rows) {
            if (cells[2] == kind) {
                links.emplace(shop_.findProduct(cells[0]), shop_.findProduct(cells[3]));
            }
        }
        return links;
    }

    struct Export {
        LinkSet previewAdded;
        LinkSet previewRemoved;
        std::size_t productCount = 0;
        /// The shop after it has loaded the file.
        MockShop result;
        std::string restoreText;
    };

    Export exportAndVerify() {
        const auto context = std::make_shared<const WorkspaceContext>(directory_);
        const LinkChangeSet changeSet = planChanges(context);
        verify(changeSet.options.includesUnreviewed, "includesUnreviewed is stored");
        const ExportedFiles files = writeExport(context->getData(), changeSet, tempDir_ / "links.csv");
        Export exported{listPreview(changeSet, *context, "added"), listPreview(changeSet, *context, "removed"),
                        changeSet.changes.size(), shop_,
                        files.restoreFiles.empty() ? "\n" : readFile(files.restoreFiles.at(0))};
        const std::string text = readFile(files.linkFiles.at(0));
        if (shop_.platform == "woocommerce") {
            exported.result.loadFile(text, false);
            verify(exported.result == shop_, "the file does nothing without \"Update existing products\"");
        }
        exported.result.loadFile(text);
        verify(exported.result.products == shop_.products, "no other field changes");
        verify(std::ranges::includes(listLinks(exported.result), manualLinks_), "no manual link is lost");
        everExported_.insert_range(exported.previewAdded);
        return exported;
    }

    void publish() {
        const Export exported = exportAndVerify();
        const LinkSet added = subtractLinks(listLinks(exported.result), listLinks(shop_));
        const LinkSet removed = subtractLinks(listLinks(shop_), listLinks(exported.result));
        verify(added == exported.previewAdded && removed == exported.previewRemoved,
               "the preview equals what the file does");
        MockShop result = exported.result;
        const auto changedCount =
            std::ranges::count_if(std::views::keys(shop_.products),
                                  [&, before = shop_.links](int id) mutable { return before[id] != result.links[id]; });
        verify(std::cmp_equal(changedCount, exported.productCount), "the file holds only products that change");
        for (const auto& link : added) {
            verify(shop_.products[link.second].isPurchasable(), "a new link's target can be bought");
            verify(!manuallyDeletedLinks_.contains(link), "a manually deleted link stays deleted");
        }
        for (const auto& [seed, target] : subtractLinks(removed, rejected_)) {
            const bool isReplaced = result.links[seed].size() >= publishedListLength;
            verify(!shop_.products[target].isPurchasable() || isReplaced,
                   "an exported link is removed only if unavailable or replaced");
            ++eventCounts[shop_.products[target].isPurchasable() ? "replaced" : "unavailable"];
        }
        result.loadFile(exported.restoreText);
        verify(result == shop_, "the restore file reverts the export");
        const bool isLoaded = random_.nextBernoulli(0.75F);
        unconfirmedExports_.push_back({added, removed, isLoaded});
        if (isLoaded) {
            shop_ = exported.result;
            eventCounts["added"] += added.size();
            restoreLater(exported.restoreText, removed);
        }
    }

    /// With probability 0.1, loads the restore file after an import has confirmed the export.
    void restoreLater(const std::string& restoreText, const LinkSet& removed) {
        if (random_.nextBernoulli(0.1F)) {
            importFiles(true);
            shop_.loadFile(restoreText);
            uncertain_.insert_range(removed);
            importFiles(true);
            ++eventCounts["restored"];
        }
    }

    /// GoesWith cannot know whether the first file was loaded, so the preview covers both cases.
    void publishAgainWithoutImport() {
        const Export exported = exportAndVerify();
        const LinkSet added = subtractLinks(listLinks(exported.result), listLinks(shop_));
        const LinkSet removed = subtractLinks(listLinks(shop_), listLinks(exported.result));
        verify(std::ranges::includes(exported.previewAdded, added) &&
                   std::ranges::includes(exported.previewRemoved, removed),
               "the preview has every change");
        if (!unconfirmedExports_.empty() && !unconfirmedExports_.back().isLoaded) {
            // Only the difference between the two files shows which one was loaded.
            UnconfirmedExport& first = unconfirmedExports_.back();
            LinkSet firstLinks = subtractLinks(listLinks(shop_), first.removed);
            firstLinks.insert_range(first.added);
            const LinkSet secondLinks = listLinks(exported.result);
            first = {subtractLinks(secondLinks, firstLinks), subtractLinks(firstLinks, secondLinks), true};
        }
        unconfirmedExports_.push_back({added, removed, true});
        shop_ = exported.result;
    }

    /// An export that no later import has confirmed.
    struct UnconfirmedExport {
        LinkSet added;
        LinkSet removed;
        bool isLoaded = false;
    };

    TemporaryDirectory tempDir_;
    Path directory_ = tempDir_ / "workspace";
    MockShop shop_;
    Random random_;
    Run run_;
    int week_ = 0;
    int lastId_ = 0;
    std::string orders_ = "order_id,item_id,time\n";
    std::map<int, int> salesByProduct_;
    /// Links that must be preserved: added manually in the shop and not rejected since.
    LinkSet manualLinks_;
    LinkSet rejected_;
    /// Exported links that may be classified as manual: restored, or changed by an export of undecidable status.
    LinkSet uncertain_;
    std::vector<UnconfirmedExport> unconfirmedExports_;
    LinkSet manuallyDeletedLinks_;
    LinkSet everExported_;
    LinkSet lastImported_;
};

} // namespace

std::map<std::string, std::size_t> simulatePublishing(const std::string& platform, std::uint64_t randomSeed,
                                                      int weekCount) {
    PublishingSimulation simulation(platform, randomSeed);
    for (int week = 0; week < weekCount; ++week) {
        simulation.runWeek(week);
    }
    return simulation.eventCounts;
}

} // namespace goeswith
