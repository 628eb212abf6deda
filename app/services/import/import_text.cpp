#include "app/services/import/import_text.h"

#include "core/util/strings.h"

#include <format>
#include <utility>

namespace goeswith {

std::string describeImport(const ImportReport& report) {
    std::vector<std::string> parts{std::format("{} items in {} categories", report.items, report.categories)};
    for (const auto& [count, label] : {std::pair(report.hidden, "of them hidden"),
                                       {report.pairs, "pairs"},
                                       {report.sets, "sets"},
                                       {report.links, "links in the shop"},
                                       {report.orders, "orders"},
                                       {report.interactions, "order lines or ratings"},
                                       {report.customers, "customers"},
                                       {report.impressions, "impressions"}}) {
        if (count > 0) {
            parts.push_back(std::format("{} {}", count, label));
        }
    }
    return std::format("{}; {} {} rejected.", joinStrings(parts, ", "), report.rejections.size(),
                       report.rejections.size() == 1 ? "row" : "rows");
}

std::string describeItemProblem(const Catalog& catalog, const ItemProblem& problem) {
    using enum ItemProblem::Kind;
    const std::string& image = catalog[problem.item].image;
    switch (problem.kind) {
    case NoImage:
        return "No photo";
    case ImageNotDownloaded:
        return "The photo is not fetched: " + image;
    case ImageFileMissing:
        return "The photo file is missing: " + image;
    case ImageUnreadable:
        return "The photo cannot be read: " + image;
    case NoCategory:
        return "No category";
    case NoPrice:
        return "No price";
    }
    std::unreachable();
}

} // namespace goeswith
