#include "core/models/classic/traits.h"

#include "core/data/privacy.h"
#include "core/features/tokenizer.h"
#include "core/util/strings.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <ranges>
#include <unordered_map>

namespace goeswith {
namespace {

/// In bytes. A longer attribute value is free text, and yields no trait.
constexpr std::size_t maxTraitValueLength = 40;

bool isYear(double number) {
    return number >= 1900 && number < 2100;
}

/// The interval between consecutive powers of two that contains `number`.
std::string formatPowerOfTwoBin(double number) {
    if (number < 1) {
        return "under 1";
    }
    const double lowerBound = std::exp2(std::floor(std::log2(number)));
    return std::format("{} to {}", lowerBound, 2 * lowerBound);
}

/// Replaces a number with its bin, and returns other text unchanged. The bins do not depend on the data: integers
/// below 10, intervals of ten for years and below 100, and powers of two otherwise.
std::string binAttributeValue(const std::string& value) {
    const auto number = parseNumber(value);
    if (!number) {
        return value;
    }
    if (*number < 10) {
        return std::format("{}", std::round(*number));
    }
    if (*number < 100 || isYear(*number)) {
        const double lowerBound = 10 * std::floor(*number / 10);
        return std::format("{} to {}", lowerBound, lowerBound + 9);
    }
    return formatPowerOfTwoBin(*number);
}

void appendAttributeTraits(const std::vector<Attribute>& attributes, Traits& traits) {
    for (const auto& [name, values] : attributes) {
        for (const std::string& value : splitString(values, "|")) {
            if (value.size() <= maxTraitValueLength) {
                traits.push_back(name + ": " + binAttributeValue(value));
            }
        }
    }
}

/// Returns at most `maxTraitCount` names, sorted. Equal frequencies are ranked by name.
std::vector<std::string> selectFrequentTraits(const std::vector<Traits>& traitsByRow, std::size_t maxTraitCount) {
    std::unordered_map<std::string_view, int> counts;
    for (const std::string& trait : traitsByRow | std::views::join) {
        ++counts[trait];
    }
    std::vector<std::pair<int, std::string_view>> ranking;
    for (const auto& [trait, count] : counts) {
        if (count > 1 && !isConfidential({std::string(trait.substr(0, trait.find(':'))), std::string(trait)})) {
            ranking.emplace_back(-count, trait);
        }
    }
    std::ranges::sort(ranking);
    ranking.resize(std::min(ranking.size(), maxTraitCount));
    std::vector<std::string> names;
    for (const std::string_view name : ranking | std::views::values) {
        names.emplace_back(name);
    }
    std::ranges::sort(names);
    return names;
}

} // namespace

Traits extractTraits(const Item& item) {
    Traits traits;
    std::string path;
    for (const std::string& level : splitString(item.category, ">")) {
        traits.push_back("category: " + path.append(path.empty() ? "" : " > ").append(level));
    }
    if (item.price) {
        traits.push_back("price: " + formatPowerOfTwoBin(*item.price));
    }
    appendAttributeTraits(item.attributes, traits);
    for (const std::string& word : tokenizeText(item.title)) {
        if (word.size() > 2 && word != "the" && word != "and" && word != "for" && word != "with") {
            traits.push_back(isYear(parseNumber(word).value_or(0)) ? "year: " + binAttributeValue(word)
                                                                   : "title: " + word);
        }
    }
    std::ranges::sort(traits);
    traits.erase(std::ranges::unique(traits).begin(), traits.end());
    return traits;
}

Traits extractTraits(const Catalog& catalog, const InteractionHistory& history, CustomerIndex customer,
                     DataSplit lastSplit) {
    Traits traits;
    appendAttributeTraits(history[customer].attributes, traits);
    const std::vector<ItemIndex> items = history.getItems(customer, lastSplit);
    std::map<CategoryIndex, int> categoryCounts;
    double priceSum = 0;
    int pricedItemCount = 0;
    for (const ItemIndex item : items) {
        ++categoryCounts[catalog.getCategory(item)];
        priceSum += catalog[item].price.value_or(0);
        pricedItemCount += catalog[item].price ? 1 : 0;
    }
    categoryCounts.erase(noCategory);
    if (!items.empty()) {
        traits.push_back("items so far: " + formatPowerOfTwoBin(static_cast<double>(items.size())));
    }
    if (pricedItemCount > 0) {
        traits.push_back("average spend: " + formatPowerOfTwoBin(priceSum / pricedItemCount));
    }
    if (!categoryCounts.empty()) {
        const auto topCategory =
            std::ranges::max_element(categoryCounts, {}, [](const auto& entry) { return entry.second; });
        traits.push_back("favourite: " + catalog.getCategoryName(topCategory->first));
    }
    return traits;
}

std::vector<Traits> extractItemTraits(const Catalog& catalog) {
    std::vector<Traits> traitsByItem(catalog.size());
    std::ranges::transform(catalog.getItems(), traitsByItem.begin(),
                           [](const Item& item) { return extractTraits(item); });
    return traitsByItem;
}

std::vector<Traits> extractCustomerTraits(const Catalog& catalog, const InteractionHistory& history,
                                          DataSplit lastSplit) {
    std::vector<Traits> traitsByCustomer(history.getCustomerCount());
    for (CustomerIndex customer = 0; customer < history.getCustomerCount(); ++customer) {
        traitsByCustomer[customer] = extractTraits(catalog, history, customer, lastSplit);
    }
    return traitsByCustomer;
}

TraitTable::TraitTable(const std::vector<Traits>& traitsByRow, std::size_t maxTraitCount)
    : TraitTable(traitsByRow, selectFrequentTraits(traitsByRow, maxTraitCount)) {}

TraitTable::TraitTable(const std::vector<Traits>& traitsByRow, std::vector<std::string> sortedNames)
    : names(std::move(sortedNames)) {
    std::vector<int> columns;
    for (const Traits& traits : traitsByRow) {
        columns.clear();
        for (const std::string& trait : traits) {
            if (const auto match = std::ranges::lower_bound(names, trait); match != names.end() && *match == trait) {
                columns.push_back(static_cast<int>(match - names.begin()));
            }
        }
        std::ranges::sort(columns);
        for (const int column : std::span(columns.begin(), std::ranges::unique(columns).begin())) {
            rows.addEntry(column);
        }
        rows.endRow();
    }
}

} // namespace goeswith
