#include "database/import/product_matcher.h"

#include "core/util/strings.h"
#include "database/stores/alias_store.h"
#include "database/stores/listing_store.h"

#include <format>
#include <ranges>

namespace goeswith {
namespace {

/// The fields that identify a product. The title and the SKUs are case-folded.
struct ProductIdentity {
    std::string id;
    std::string platformId;
    std::string title;
    std::string imageName;
    std::vector<std::string> skus;
    /// The index of the matched identity in the other list.
    std::optional<std::size_t> match;

    void addCode(std::string_view code) {
        // A code "id:N" duplicates the platform id.
        if (!code.empty() && !code.starts_with("id:")) {
            skus.push_back(foldCase(code));
        }
    }
    bool sharesSku(const ProductIdentity& other) const {
        return std::ranges::find_first_of(skus, other.skus) != skus.end();
    }
    bool sharesTitle(const ProductIdentity& other) const { return !title.empty() && title == other.title; }
    bool sharesContent(const ProductIdentity& other) const {
        return sharesTitle(other) || (!imageName.empty() && imageName == other.imageName);
    }
    bool sharesAnyField(const ProductIdentity& other) const { return sharesSku(other) || sharesContent(other); }
};

/// The file name of `image`. The directory differs between stored and imported paths, and a URL's query holds a
/// version.
std::string getImageName(std::string_view image) {
    image = image.substr(0, image.find('?'));
    return std::string(image.substr(image.find_last_of("/\\") + 1));
}

/// Matches the products of a file one-to-one with the items that are listed on the same platform.
class ProductMatcher {
public:
    ProductMatcher(ImportContext& import, const std::string& platform, const std::deque<Product>& products) {
        std::unordered_map<std::int64_t, std::size_t> indexByKey;
        for (const ListedItem& item : ListingStore(import.workspace, platform).loadListedItems()) {
            indexByKey[item.key] = stored_.size();
            stored_.push_back({.id = item.id,
                               .platformId = item.platformId,
                               .title = foldCase(item.title),
                               .imageName = getImageName(item.image)});
            listedCount_ += item.presence != Presence::Deleted ? 1 : 0;
        }
        if (stored_.empty()) {
            return;
        }
        import.codes.forEachCode([&](std::int64_t key, std::string_view code) {
            if (const auto found = indexByKey.find(key); found != indexByKey.end()) {
                stored_[found->second].addCode(code);
            }
        });
        for (const Product& product : products) {
            ProductIdentity& identity =
                incoming_.emplace_back(product.item.id, product.record.platformId, foldCase(product.item.title),
                                       getImageName(product.item.image));
            std::ranges::for_each(product.codes, [&](const std::string& code) { identity.addCode(code); });
        }
    }

    /// Maps the old id of each renamed item to its new id.
    std::map<std::string, std::string> findRenames() {
        const auto getField = [](std::string ProductIdentity::* field) {
            return [field](const ProductIdentity& identity) { return std::span(&(identity.*field), 1); };
        };
        matchBy(getField(&ProductIdentity::platformId));
        discardCollidingPlatformIds();
        matchBy(getField(&ProductIdentity::id), &ProductIdentity::sharesContent);
        matchBy(getField(&ProductIdentity::imageName), &ProductIdentity::sharesTitle);
        matchBy(getField(&ProductIdentity::id), &ProductIdentity::sharesSku);
        matchBy([](const ProductIdentity& identity) { return std::span(identity.skus); });
        matchBy(getField(&ProductIdentity::id));
        // A title that several stored items share, such as "Black dress", does not identify a product.
        std::unordered_map<std::string_view, int> titleCounts;
        for (const ProductIdentity& item : stored_) {
            ++titleCounts[item.title];
        }
        matchBy(getField(&ProductIdentity::title), [&](const ProductIdentity& item, const ProductIdentity& product) {
            return titleCounts[item.title] == 1 && (item.imageName.empty() || product.imageName.empty());
        });
        const bool hasMostProducts = 2 * countMatches(acceptAny) > listedCount_;
        std::map<std::string, std::string> newIdByOldId;
        for (const ProductIdentity& product : incoming_) {
            if (!product.match) {
                continue;
            }
            const ProductIdentity& item = stored_[*product.match];
            const bool isCertain = (!item.platformId.empty() && item.platformId == product.platformId) ||
                                   (item.sharesSku(product) && item.sharesTitle(product));
            if (item.id != product.id && (hasMostProducts || isCertain)) {
                newIdByOldId[item.id] = product.id;
            }
        }
        return newIdByOldId;
    }

private:
    using ValueGetter = std::function<std::span<const std::string>(const ProductIdentity&)>;
    using PairPredicate = std::function<bool(const ProductIdentity&, const ProductIdentity&)>;

    static bool acceptAny(const ProductIdentity&, const ProductIdentity&) { return true; }

    /// Maps each value to the index of the unmatched identity that has it, or to nullopt if several have it.
    static auto indexUniqueValues(const std::vector<ProductIdentity>& identities, const ValueGetter& getValues) {
        std::unordered_map<std::string_view, std::optional<std::size_t>> owners;
        for (std::size_t index = 0; index < identities.size(); ++index) {
            for (const std::string& value : getValues(identities[index])) {
                if (!identities[index].match && !value.empty()) {
                    auto& owner = owners.try_emplace(value, index).first->second;
                    owner = owner == index ? owner : std::nullopt;
                }
            }
        }
        return owners;
    }

    /// Matches an unmatched item with an unmatched product if they share a value that is unique in both lists and
    /// `isConfirmed` accepts the pair.
    void matchBy(const ValueGetter& getValues, const PairPredicate& isConfirmed = acceptAny) {
        auto storedOwners = indexUniqueValues(stored_, getValues);
        auto incomingOwners = indexUniqueValues(incoming_, getValues);
        for (std::size_t index = 0; index < incoming_.size(); ++index) {
            ProductIdentity& product = incoming_[index];
            for (const std::string& value : getValues(product)) {
                const std::optional<std::size_t> item = product.match ? std::nullopt : storedOwners[value];
                if (item && incomingOwners[value] && !stored_[*item].match && isConfirmed(stored_[*item], product)) {
                    product.match = item;
                    stored_[*item].match = index;
                }
            }
        }
    }

    std::size_t countMatches(const PairPredicate& predicate) const {
        return std::ranges::count_if(incoming_, [&](const ProductIdentity& product) {
            return product.match && predicate(stored_[*product.match], product);
        });
    }

    /// Platform ids of different shops collide. Discards them unless at least half of their matches share another
    /// field.
    void discardCollidingPlatformIds() {
        if (2 * countMatches(&ProductIdentity::sharesAnyField) < countMatches(acceptAny)) {
            for (std::vector<ProductIdentity>* side : {&stored_, &incoming_}) {
                for (ProductIdentity& identity : *side) {
                    identity.match.reset();
                    identity.platformId.clear();
                }
            }
        }
    }

    std::vector<ProductIdentity> stored_;
    std::vector<ProductIdentity> incoming_;
    std::size_t listedCount_ = 0;
};

} // namespace

void renameMatchedItems(ImportContext& import, const std::string& platform, const std::deque<Product>& products) {
    auto newIdByOldId = ProductMatcher(import, platform, products).findRenames();
    // If an earlier file of this import contains the item under its old id, the product is a different one.
    std::erase_if(newIdByOldId, [&](const auto& ids) {
        return import.importedItemKeys.contains(import.keys.find(ids.first).value_or(0));
    });
    if (newIdByOldId.empty()) {
        return;
    }
    const auto& [oldId, newId] = *newIdByOldId.begin();
    import.addNote(
        std::format("{} products have a new id, such as \"{}\" for \"{}\". They keep their orders, rules and links.",
                    newIdByOldId.size(), truncateText(newId), truncateText(oldId)));
    renameItems(import.workspace, newIdByOldId);
    import.keys.clear();
}

} // namespace goeswith
