#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace goeswith {

/// An index into one `Catalog`'s items or categories. It is not stable across catalogs.
using ItemIndex = std::int32_t;
using CategoryIndex = std::int32_t;
inline constexpr ItemIndex noItem = -1;
inline constexpr CategoryIndex noCategory = -1;

/// The splits are ordered: a parameter `lastSplit` selects that split and all lower ones. Workspaces store the values.
enum class DataSplit : std::uint8_t { Train = 0, Validation = 1, Test = 2 };

/// Maps `randomSeed` deterministically to Train, Validation or Test with probabilities 0.8, 0.1 and 0.1.
DataSplit drawRandomSplit(std::uint64_t randomSeed);

/// The split of an item that no imported split file lists. It depends only on the item's `id`.
DataSplit getDefaultSplit(std::string_view id);

/// Whether `image`, a value of `Item::image`, is an HTTP or HTTPS URL.
inline bool isUrl(std::string_view image) {
    return image.starts_with("http://") || image.starts_with("https://");
}

struct Attribute {
    std::string name;
    std::string value;
};

/// Only `Offered` items are recommended. Workspaces store the values.
enum class ItemStatus { Offered = 0, Hidden = 1, Retired = 2 };

/// A product.
struct Item {
    std::string id;
    std::string title;
    /// Empty for an uncategorized item.
    std::string category;
    /// An absolute file path, a URL, or empty.
    std::string image;
    std::optional<double> price;
    std::optional<double> stock;
    std::optional<double> rating;
    std::vector<Attribute> attributes;
    DataSplit split = DataSplit::Train;
    ItemStatus status = ItemStatus::Offered;

    /// False if the stock is unknown.
    bool isSoldOut() const { return stock && *stock <= 0; }
    /// Returns an empty string if the item has no attribute `name`.
    std::string_view getAttributeValue(std::string_view name) const;
};

/// Splits the `value` of a multi-valued attribute, such as sizes, at "|". If `name` denotes tags, keywords or
/// collections, "," and ";" are separators too.
std::vector<std::string> splitAttributeValue(std::string_view name, std::string_view value);

/// An immutable set of items. Items are sorted by id and categories by name, so the indices do not depend on the row
/// order of an imported file.
class Catalog {
public:
    /// Maps the former id of a renamed item to its current id.
    using FormerIds = std::map<std::string, std::string, std::less<>>;

    Catalog() = default;
    explicit Catalog(std::vector<Item> items, const FormerIds& formerIds = {});

    ItemIndex size() const { return static_cast<ItemIndex>(items_.size()); }
    const Item& operator[](ItemIndex item) const { return items_[item]; }
    const std::vector<Item>& getItems() const { return items_; }
    /// Looks `id` up among the current ids, then among the former ids.
    std::optional<ItemIndex> findItem(std::string_view id) const;
    /// 0, 1, ..., `size()` - 1.
    std::vector<ItemIndex> getAllItemIndices() const;
    /// Equal to `Item::split`, but read from a compact array, which is faster in loops over many labels.
    DataSplit getSplit(ItemIndex item) const { return splits_[item]; }

    CategoryIndex getCategoryCount() const { return static_cast<CategoryIndex>(categories_.size()); }
    const std::string& getCategoryName(CategoryIndex category) const { return categories_[category]; }
    /// Returns `noCategory` if no item has the category `name`.
    CategoryIndex findCategory(std::string_view name) const;
    /// Returns `noCategory` for an uncategorized item.
    CategoryIndex getCategory(ItemIndex item) const { return itemCategories_[item]; }
    /// In ascending order.
    std::span<const ItemIndex> getCategoryItems(CategoryIndex category) const { return categoryItems_[category]; }
    /// The items of `category` whose split is at most `lastSplit`.
    std::vector<ItemIndex> getCategoryItemsUpTo(CategoryIndex category, DataSplit lastSplit) const;
    /// The categorized items whose split is at most `lastSplit`.
    std::vector<ItemIndex> getItemsUpTo(DataSplit lastSplit) const;

private:
    std::vector<Item> items_;
    /// The first eight bytes of each id as a big-endian integer, for a binary search with few cache misses.
    std::vector<std::uint64_t> idPrefixes_;
    std::map<std::string, ItemIndex, std::less<>> itemByFormerId_;
    std::vector<DataSplit> splits_;
    std::vector<std::string> categories_;
    std::vector<CategoryIndex> itemCategories_;
    std::vector<std::vector<ItemIndex>> categoryItems_;
};

} // namespace goeswith
