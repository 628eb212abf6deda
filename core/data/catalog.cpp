#include "core/data/catalog.h"

#include "core/util/random.h"
#include "core/util/strings.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace goeswith {
namespace {

std::uint64_t computeIdPrefix(std::string_view id) {
    std::uint64_t prefix = 0;
    for (std::size_t index = 0; index < sizeof prefix; ++index) {
        prefix = prefix << 8U | (index < id.size() ? static_cast<unsigned char>(id[index]) : 0U);
    }
    return prefix;
}

} // namespace

DataSplit drawRandomSplit(std::uint64_t randomSeed) {
    const std::size_t decile = Random(randomSeed).nextIndex(10);
    if (decile < 8) {
        return DataSplit::Train;
    }
    return decile == 8 ? DataSplit::Validation : DataSplit::Test;
}

DataSplit getDefaultSplit(std::string_view id) {
    return drawRandomSplit(computeStableHash(id));
}

std::string_view Item::getAttributeValue(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found == attributes.end() ? std::string_view() : found->value;
}

std::vector<std::string> splitAttributeValue(std::string_view name, std::string_view value) {
    const bool isTagList = name.ends_with("tags") || name == "tag" || name == "keywords" || name == "collections";
    return splitString(value, isTagList ? "|,;" : "|");
}

Catalog::Catalog(std::vector<Item> items, const FormerIds& formerIds) : items_(std::move(items)) {
    if (!std::ranges::is_sorted(items_, {}, &Item::id)) {
        std::ranges::sort(items_, {}, &Item::id);
    }
    std::unordered_map<std::string_view, std::vector<ItemIndex>> itemsByCategory;
    for (ItemIndex item = 0; item < size(); ++item) {
        itemsByCategory[items_[item].category].push_back(item);
        idPrefixes_.push_back(computeIdPrefix(items_[item].id));
        splits_.push_back(items_[item].split);
    }
    for (const auto& [formerId, id] : formerIds) {
        if (const auto item = findItem(id)) {
            itemByFormerId_[formerId] = *item;
        }
    }
    itemsByCategory.erase("");
    for (const auto& [name, members] : itemsByCategory) {
        categories_.emplace_back(name);
    }
    std::ranges::sort(categories_);
    itemCategories_.assign(items_.size(), noCategory);
    for (CategoryIndex category = 0; category < getCategoryCount(); ++category) {
        for (const ItemIndex item : categoryItems_.emplace_back(std::move(itemsByCategory[categories_[category]]))) {
            itemCategories_[item] = category;
        }
    }
}

std::optional<ItemIndex> Catalog::findItem(std::string_view id) const {
    const auto samePrefix = std::ranges::equal_range(idPrefixes_, computeIdPrefix(id));
    const auto candidates = std::span(items_).subspan(samePrefix.begin() - idPrefixes_.begin(), samePrefix.size());
    const auto found = std::ranges::lower_bound(candidates, id, {}, &Item::id);
    if (found == candidates.end() || found->id != id) {
        const auto renamed = itemByFormerId_.find(id);
        return renamed == itemByFormerId_.end() ? std::nullopt : std::optional(renamed->second);
    }
    return static_cast<ItemIndex>(&*found - items_.data());
}

std::vector<ItemIndex> Catalog::getAllItemIndices() const {
    std::vector<ItemIndex> indices(items_.size());
    std::ranges::iota(indices, 0);
    return indices;
}

CategoryIndex Catalog::findCategory(std::string_view name) const {
    const auto found = std::ranges::lower_bound(categories_, name);
    if (found == categories_.end() || *found != name) {
        return noCategory;
    }
    return static_cast<CategoryIndex>(found - categories_.begin());
}

std::vector<ItemIndex> Catalog::getCategoryItemsUpTo(CategoryIndex category, DataSplit lastSplit) const {
    std::vector<ItemIndex> selected;
    std::ranges::copy_if(categoryItems_[category], std::back_inserter(selected),
                         [&](ItemIndex item) { return splits_[item] <= lastSplit; });
    return selected;
}

std::vector<ItemIndex> Catalog::getItemsUpTo(DataSplit lastSplit) const {
    std::vector<ItemIndex> selected;
    for (ItemIndex item = 0; item < size(); ++item) {
        if (splits_[item] <= lastSplit && itemCategories_[item] != noCategory) {
            selected.push_back(item);
        }
    }
    return selected;
}

} // namespace goeswith
