#include "core/links/content_index.h"

#include "core/data/privacy.h"
#include "core/links/service_products.h"
#include "core/math/sparse_accumulator.h"
#include "core/util/parallel.h"
#include "core/util/strings.h"

#include <set>
#include <unordered_set>

namespace goeswith {
namespace {

constexpr std::size_t similarItemCount = 64;
constexpr std::size_t relatedItemCount = 40;
/// The weights of category equality and id proximity in the text similarity, and of the image in the total similarity.
constexpr float categoryWeight = 0.15F;
constexpr float idWeight = 0.2F;
constexpr float imageWeight = 0.4F;
/// Ids often encode a season or a series. Proximity is 0.5 at this distance, as a fraction of the catalog's sorted ids.
constexpr float idHalfDistance = 0.03F;
/// The search reads posting lists in order of ascending length, up to this total number of postings.
constexpr std::size_t maxPostingCount = 20'000;

/// Derived attributes: the category, its parent path and the id prefix. Imported attribute names cannot contain a tab.
constexpr auto categoryAttribute = "\tcategory";
constexpr auto parentAttribute = "\tparent";
constexpr auto idPrefixAttribute = "\tprefix";

std::string_view getAttributeValue(const Item& item, const std::string& name) {
    if (name == categoryAttribute) {
        return item.category;
    }
    if (name == idPrefixAttribute) {
        return std::string_view(item.id).substr(0, 2);
    }
    if (name == parentAttribute) {
        const std::size_t separator = item.category.rfind('>');
        return std::string_view(item.category).substr(0, separator == std::string::npos ? 0 : separator);
    }
    return item.getAttributeValue(name);
}

/// The derived attributes, then the imported ones with at least two distinct values and, on average, at least two items
/// per value, in order of descending item count.
std::vector<std::string> selectAttributes(const Catalog& catalog) {
    struct Usage {
        std::size_t itemCount = 0;
        std::unordered_set<std::string_view> values;
    };
    std::map<std::string, Usage> usageByName;
    for (const Item& item : catalog.getItems()) {
        for (const Attribute& attribute : item.attributes | std::views::filter(std::not_fn(isConfidential))) {
            Usage& usage = usageByName[attribute.name];
            ++usage.itemCount;
            usage.values.insert(attribute.value);
        }
    }
    std::vector<std::string> names;
    for (const auto& [name, usage] : usageByName) {
        if (usage.values.size() >= 2 && usage.values.size() * 2 <= usage.itemCount) {
            names.push_back(name);
        }
    }
    std::ranges::stable_sort(names, std::greater{},
                             [&](const std::string& name) { return usageByName[name].itemCount; });
    names.insert(names.begin(), {categoryAttribute, parentAttribute, idPrefixAttribute});
    names.resize(std::min(names.size(), ContentIndex::maxAttributeCount));
    return names;
}

} // namespace

ContentIndex::ContentIndex(Dataset dataset, const std::optional<std::vector<std::string>>& attributeNames)
    : dataset_(std::move(dataset)), isService_(findServiceProducts(getCatalog())),
      attributeNames_(attributeNames ? *attributeNames : selectAttributes(getCatalog())),
      contents_(getCatalog().size()), neighbors_(getCatalog().size()) {
    const Catalog& catalog = getCatalog();
    parallelFor(2, [&](std::size_t task) {
        const bool includesAttributes = task == 1;
        TfidfVectorizer& vectorizer = includesAttributes ? vectorizer_ : titleVectorizer_;
        vectorizer = TfidfVectorizer(catalog, catalog.getAllItemIndices(), includesAttributes);
    });
    for (const std::string& name : attributeNames_) {
        std::set<std::string_view> values;
        for (const Item& item : catalog.getItems()) {
            values.insert(getAttributeValue(item, name));
        }
        values.erase("");
        attributeValues_.emplace_back(values.begin(), values.end());
    }
    reduceImageFeatures();
    parallelFor(contents_.size(), [&](std::size_t index) {
        const auto item = static_cast<ItemIndex>(index);
        contents_[item] =
            encodeItem(catalog[item],
                       dataset_.imageFeatures->getRow(item).empty() ? std::span<float>() : imageFeatures_.getRow(item));
    });
    SparseMatrix terms;
    for (const EncodedItem& content : contents_) {
        terms.addRow(content.terms);
    }
    postings_ = terms.transpose(getTermCount());
}

void ContentIndex::reduceImageFeatures() {
    if (dataset_.imageFeatures->countItems() == 0) {
        return;
    }
    const std::vector<ItemIndex> items = getCatalog().getAllItemIndices();
    imagePipeline_.emplace(dataset_, items, FeatureOptions{.usePca = true});
    ModelInputs inputs = imagePipeline_->transform(getItemContents(dataset_, items));
    imageFeatures_ = std::move(inputs.dense);
    colorWidth_ = dataset_.imageFeatures->colorColumnCount > 0 ? inputs.blocks.back().width : 0;
    imageSearch_ = std::make_unique<CategorySearch>(getCatalog(), imageFeatures_);
}

EncodedItem ContentIndex::encodeItem(const Item& item, std::span<const float> image) const {
    EncodedItem content{.category = getCatalog().findCategory(item.category),
                        .price = static_cast<float>(item.price.value_or(0)),
                        .terms = vectorizer_.transform(item),
                        .titleTerms = titleVectorizer_.transform(item)};
    content.image.assign_range(image);
    for (const auto& [name, values] : std::views::zip(attributeNames_, attributeValues_)) {
        const int valueIndex = findSortedIndex(values, std::string(getAttributeValue(item, name)));
        content.attributeValues.push_back(valueIndex < std::ssize(values) ? valueIndex : -1);
    }
    return content;
}

EncodedItem ContentIndex::encodeExternalItem(const Seed& seed) const {
    if (!imagePipeline_ || seed.imageFeatures.empty()) {
        return encodeItem(seed.externalItem, {});
    }
    return encodeItem(
        seed.externalItem,
        imagePipeline_->transform(std::array{ItemContent{&seed.externalItem, seed.imageFeatures}}).dense.getRow(0));
}

const ContentNeighbors& ContentIndex::getNeighbors(ItemIndex item) const {
    LazyNeighbors& lazy = neighbors_[item];
    std::call_once(lazy.isComputed, [&] { lazy.neighbors = findNeighbors(contents_[item], item); });
    return lazy.neighbors;
}

ContentNeighbors ContentIndex::findNeighbors(const EncodedItem& content, ItemIndex queryItem) const {
    thread_local SparseAccumulator<float> textCosines;
    textCosines.reset(contents_.size());
    std::vector<SparseEntry> terms = content.terms;
    std::ranges::stable_sort(terms, {}, [&](SparseEntry term) { return postings_[term.column].size(); });
    for (std::size_t postingCount = 0; const auto [term, weight] : terms) {
        postingCount += postings_[term].size();
        if (postingCount > maxPostingCount) {
            break;
        }
        for (const auto [item, itemWeight] : postings_[term]) {
            textCosines[item] += weight * itemWeight;
        }
    }
    const auto isEligible = [&](ItemIndex item) { return item != queryItem && !isService_[item]; };
    ContentNeighbors neighbors{.related = textCosines.findTop(relatedItemCount, [&](ItemIndex item, float cosine) {
        return isEligible(item) && !isSameCategory(content.category, item) ? cosine : 0;
    })};

    const auto getTextSimilarity = [&](ItemIndex item, float cosine) {
        const float idDistance = static_cast<float>(std::abs(item - queryItem)) / static_cast<float>(contents_.size());
        const float idProximity = queryItem == noItem ? 0 : idHalfDistance / (idHalfDistance + idDistance);
        const float similarity = (1 - categoryWeight - idWeight) * cosine + idWeight * idProximity +
                                 (isSameCategory(content.category, item) ? categoryWeight : 0);
        return isEligible(item) ? similarity : 0;
    };
    if (content.category != noCategory) {
        // Items of the seed's category are candidates even if they share no term with it.
        for (const ItemIndex item :
             getCatalog().getCategoryItems(content.category) | std::views::take(similarItemCount)) {
            textCosines.insert(item);
        }
    }
    neighbors.similar =
        textCosines.findTop(content.image.empty() ? similarItemCount : 2 * similarItemCount, getTextSimilarity);
    if (content.image.empty()) {
        return neighbors;
    }
    std::vector<ItemIndex> items = imageSearch_->findNearest(content.category, content.image, similarItemCount);
    items.append_range(neighbors.similar | std::views::transform(&SparseEntry::column));
    const float squaredNorm = dot(content.image, content.image);
    thread_local SparseAccumulator<float> similarities;
    similarities.reset(contents_.size());
    for (const ItemIndex item : items | std::views::filter(isEligible)) {
        similarities[item] = (1 - imageWeight) * getTextSimilarity(item, textCosines.get(item)) +
                             imageWeight * dot(content.image, imageFeatures_.getRow(item)) / squaredNorm;
    }
    neighbors.similar = similarities.findTop(similarItemCount, [](ItemIndex, float similarity) { return similarity; });
    return neighbors;
}

} // namespace goeswith
