#include "core/util/error.h"
#include "database/formats/amazon_records.h"
#include "database/import/builtin_formats.h"
#include "database/stores/item_store.h"
#include "database/stores/label_store.h"

#include <format>
#include <unordered_set>

namespace goeswith {
namespace {

enum class AmazonPreset {
    None,
    /// Drops categories of fewer than `minPaperCategorySize` items, and uses the "bought together" lists as labels.
    Paper,
    /// Drops items without a price or an image, and merges categories of fewer than `minAuthorsCategorySize` items
    /// into their parents.
    Authors
};

constexpr std::size_t minPaperCategorySize = 5;
constexpr std::size_t minAuthorsCategorySize = 50;

AmazonPreset parseAmazonPreset(const std::string& name) {
    if (name.empty()) {
        return AmazonPreset::None;
    }
    if (name == "paper") {
        return AmazonPreset::Paper;
    }
    if (name == "authors") {
        return AmazonPreset::Authors;
    }
    throw InputError(std::format("The preprocessing preset is \"paper\" or \"authors\", not \"{}\".", name));
}

/// Filters and recategorizes records according to a preset.
class AmazonPreprocessor {
public:
    /// Reads `file` once to count the items of each category, unless `preset` is `None`.
    AmazonPreprocessor(const Path& file, AmazonPreset preset) : preset_(preset) {
        if (preset_ == AmazonPreset::None) {
            return;
        }
        std::unordered_set<std::string> seenIds;
        std::vector<RejectedRow> ignoredRejections;
        forEachAmazonRecord(file, ignoredRejections, [&](const AmazonRecord& record) {
            if (hasRequiredFields(record.item) && seenIds.insert(record.item.id).second) {
                ++itemCountByCategory_[record.item.category];
            }
        });
        if (preset_ == AmazonPreset::Authors) {
            addCountsToParents();
        }
    }

    /// Modifies `record` as the preset requires. Returns false if it is dropped.
    bool apply(AmazonRecord& record) const {
        if (!hasRequiredFields(record.item)) {
            return false;
        }
        std::string& category = record.item.category;
        if (preset_ == AmazonPreset::Paper) {
            record.alsoBought = record.boughtTogether;
            return !category.empty() && getItemCount(category) >= minPaperCategorySize;
        }
        while (preset_ == AmazonPreset::Authors && isMergedIntoParent(category)) {
            category = getParentCategory(category);
        }
        return true;
    }

private:
    /// Iterates in descending order, so that a parent's count includes its merged children before it is tested.
    void addCountsToParents() {
        for (auto entry = itemCountByCategory_.rbegin(); entry != itemCountByCategory_.rend(); ++entry) {
            if (const std::string name = entry->first; isMergedIntoParent(name)) {
                const std::size_t itemCount = entry->second;
                itemCountByCategory_[getParentCategory(name)] += itemCount;
                entry = std::make_reverse_iterator(std::next(itemCountByCategory_.find(name)));
            }
        }
    }

    static std::string getParentCategory(const std::string& category) {
        return category.substr(0, category.rfind(" > "));
    }
    bool hasRequiredFields(const Item& item) const {
        return preset_ != AmazonPreset::Authors || (item.price && !item.image.empty());
    }
    bool isMergedIntoParent(const std::string& category) const {
        return getItemCount(category) < minAuthorsCategorySize && getParentCategory(category) != category;
    }

    std::size_t getItemCount(const std::string& category) const {
        const auto found = itemCountByCategory_.find(category);
        return found == itemCountByCategory_.end() ? 0 : found->second;
    }

    AmazonPreset preset_;
    std::map<std::string, std::size_t> itemCountByCategory_;
};

} // namespace

void importAmazonMetadata(ImportContext& import, const Path& file) {
    const AmazonPreset preset = parseAmazonPreset(import.request.preprocess);
    const AmazonPreprocessor preprocessor(file, preset);
    PartialItemUpserter upserter(import.workspace);
    std::int64_t lastKey = getLastItemKey(import.workspace);
    bool hasAcceptedRecord = false;
    forEachAmazonRecord(file, import.rejections, [&](AmazonRecord& record) {
        if (preprocessor.apply(record)) {
            const auto existingKey = import.keys.find(record.item.id);
            const std::int64_t key = existingKey ? *existingKey : ++lastKey;
            import.keys.set(record.item.id, key);
            upserter.upsert(key, record.item, record.brand);
            hasAcceptedRecord = true;
        }
    });
    if (!hasAcceptedRecord && preset != AmazonPreset::None) {
        throw InputError(std::format("{}: The preset \"{}\" keeps no item.", file.string(), import.request.preprocess));
    }
    if (!hasAcceptedRecord) {
        throwNoUsableRows(file, import.rejections);
    }
    // Pairs may refer to later records. A second pass needs less memory than buffering them.
    PairWriter pairWriter(import.workspace);
    std::vector<RejectedRow> ignoredRejections;
    forEachAmazonRecord(file, ignoredRejections, [&](AmazonRecord& record) {
        const auto seedKey = preprocessor.apply(record) ? import.keys.find(record.item.id) : std::nullopt;
        if (!seedKey) {
            return;
        }
        for (const std::string& id : record.alsoBought) {
            if (const auto complementKey = import.keys.find(id)) {
                pairWriter.insertIfAbsent(*seedKey, *complementKey);
            }
        }
    });
}

} // namespace goeswith
