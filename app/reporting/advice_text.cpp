#include "app/reporting/advice_text.h"

#include <format>
#include <utility>

namespace goeswith {
namespace {

std::string describeAdviceRemedy(const DataAdvice& advice, DataAdvice::Remedy remedy) {
    switch (remedy) {
    case DataAdvice::Remedy::CategorizeItems:
        return std::format("{} items have no category, so the neural model cannot learn them. Let GoesWith sort them, "
                           "under Catalog, Categories.",
                           advice.uncategorizedItemCount);
    case DataAdvice::Remedy::DownloadImages:
        return std::format("{} photos are not fetched yet. Photos help most with new products.",
                           advice.remoteImageCount);
    case DataAdvice::Remedy::MergeSmallCategories:
        return std::format(
            "{} of the {} categories have under {} items. Merge them, or use fewer levels, under Catalog, Categories.",
            advice.smallCategoryCount, advice.categoryCount, DataAdvice::minCategorySize);
    case DataAdvice::Remedy::AddOrdersOrSets:
        return "Import orders, as many months as you have, or build outfits under Catalog, Outfits. Fifty outfits of "
               "four items are a good start.";
    }
    std::unreachable();
}

} // namespace

std::string describeVerdict(const DataAdvice& advice) {
    const std::string statistics = std::format("{} pairs across categories, which cover {}% of the items",
                                               advice.pairCount, advice.coveragePercent);
    switch (advice.level) {
    case DataAdvice::Level::None:
        if (advice.categoryCount < 2) {
            return "There is nothing to learn from yet: complements need two categories or more.";
        }
        return "There is nothing to learn from yet: no order or outfit holds items of two categories.";
    case DataAdvice::Level::Low:
        if (advice.pairCount == 0) {
            return "No order or outfit holds items of two categories, so the neural model has nothing to learn from. "
                   "Published lists rest on orders, titles and attributes alone.";
        }
        return "The evidence is thin: " + statistics + ". Expect rough suggestions, and review them all.";
    case DataAdvice::Level::Sufficient:
        return "There is enough evidence: " + statistics + ".";
    }
    std::unreachable();
}

std::string describeAdvice(const DataAdvice& advice) {
    std::string text = describeVerdict(advice);
    for (const DataAdvice::Remedy remedy : advice.remedies) {
        text += "\n• " + describeAdviceRemedy(advice, remedy);
    }
    return text;
}

} // namespace goeswith
