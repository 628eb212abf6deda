#include "core/report/report_table.h"
#include "core/util/strings.h"
#include "database/platforms/magento/magento.h"

namespace goeswith {
namespace {

// Add/Update mode only adds links, so a product that loses a link first gets a row that clears all of them.
std::vector<std::string> encodeMagentoFile(const LinkFileInput& input) {
    std::string text = "sku,crosssell_skus,crosssell_position\n";
    for (const LinkRow& row : input.rows) {
        const std::string sku = getReference(input.catalog[row.seedItem], input.listings[row.seedItem], "");
        std::vector<std::string> positions;
        while (positions.size() < row.links->size()) {
            positions.push_back(std::to_string(positions.size() + 1));
        }
        if (row.mayRemoveLinks) {
            text += formatCsvLine({sku, magentoEmptyValue, ""});
        }
        if (!row.links->empty()) {
            text += formatCsvLine({sku, joinLinkTexts(*row.links, ","), joinStrings(positions, ",")});
        }
    }
    return {text};
}

} // namespace

LinkFormat makeMagentoLinkFormat() {
    return {.name = magentoPlatform,
            .label = "Magento",
            .extension = ".csv",
            .isPlatform = true,
            .instructions =
                "In Magento 2.4.6 or later, choose System, Import, Products, with the behaviour Add/Update. "
                "Replace, Delete and earlier versions change more than the cross-sells.",
            .linksColumnHelp = "In Magento, choose System, Export, Products, which has the column crosssell_skus.",
            .getLinkText = [](const Item& item, const Listing& listing) { return getReference(item, listing, ",\n"); },
            .canUpdate = [](const Item&, const Listing& listing) { return !listing.record.isDownloadable; },
            .exclusionCause = "they are downloadable, and Magento's import would reset their download settings",
            .encode = encodeMagentoFile};
}

} // namespace goeswith
