#include "core/features/tfidf_vectorizer.h"

#include "core/data/privacy.h"
#include "core/features/tokenizer.h"
#include "core/math/binning.h"
#include "core/util/strings.h"

#include <cmath>
#include <set>
#include <unordered_map>

namespace goeswith {
namespace {

constexpr std::size_t numericBinCount = 20;
constexpr std::size_t maxValueWordCount = 6;
constexpr std::size_t maxTermCount = 100'000;
constexpr int minDocumentFrequency = 2;

std::vector<Attribute> getAttributesWithRating(const Item& item) {
    std::vector<Attribute> attributes = item.attributes;
    if (item.rating) {
        attributes.push_back({.name = "rating", .value = std::to_string(*item.rating)});
    }
    return attributes;
}

Item removeConfidentialAttributes(Item item) {
    std::erase_if(item.attributes, isConfidential);
    return item;
}

/// The bin edges of each attribute whose values are at least 90% numeric, with more than `numericBinCount` distinct
/// numbers.
std::map<std::string, std::vector<double>> fitNumericBins(const Catalog& catalog,
                                                          std::span<const ItemIndex> trainingItems) {
    struct AttributeValues {
        std::vector<double> numbers;
        std::size_t totalCount = 0;
    };
    std::map<std::string, AttributeValues> valuesByName;
    for (const ItemIndex item : trainingItems) {
        for (const auto& [name, value] : getAttributesWithRating(removeConfidentialAttributes(catalog[item]))) {
            AttributeValues& values = valuesByName[name];
            ++values.totalCount;
            if (const auto number = parseNumber(value)) {
                values.numbers.push_back(*number);
            }
        }
    }
    std::map<std::string, std::vector<double>> edges;
    for (const auto& [name, values] : valuesByName) {
        const auto& [numbers, totalCount] = values;
        if (numbers.size() * 10 >= totalCount * 9 &&
            std::set(numbers.begin(), numbers.end()).size() > numericBinCount) {
            edges[name] = computeEqualDepthEdges(numbers, numericBinCount);
        }
    }
    return edges;
}

} // namespace

TfidfVectorizer::TfidfVectorizer(const Catalog& catalog, std::span<const ItemIndex> trainingItems, bool useAttributes)
    : useAttributes_(useAttributes) {
    if (useAttributes) {
        binEdges_ = fitNumericBins(catalog, trainingItems);
    }
    std::unordered_map<std::string, int> documentFrequencies;
    for (const ItemIndex item : trainingItems) {
        for (const auto& [term, weight] : extractTerms(removeConfidentialAttributes(catalog[item]))) {
            ++documentFrequencies[term];
        }
    }
    for (const auto& [term, frequency] : documentFrequencies) {
        if (frequency >= minDocumentFrequency) {
            terms_.push_back(term);
        }
    }
    if (terms_.size() > maxTermCount) {
        std::ranges::nth_element(terms_, terms_.begin() + maxTermCount, {},
                                 [&](const std::string& term) { return std::pair(-documentFrequencies[term], term); });
        terms_.resize(maxTermCount);
    }
    std::ranges::sort(terms_);
    for (const std::string& term : terms_) {
        idf_.push_back(1 + std::log((1.0F + trainingItems.size()) / (1.0F + documentFrequencies[term])));
    }
}

std::map<std::string, float> TfidfVectorizer::extractTerms(const Item& item) const {
    std::map<std::string, float> terms;
    for (const std::string& word : tokenizeText(item.title)) {
        terms.emplace(word, 1);
    }
    if (!useAttributes_) {
        return terms;
    }
    for (const auto& [name, value] : getAttributesWithRating(item)) {
        const auto edges = binEdges_.find(name);
        const auto number = parseNumber(value);
        const auto words = tokenizeText(value);
        if (edges != binEdges_.end() && number) {
            terms.emplace(name + '#' + std::to_string(findBin(edges->second, *number)), 1);
        } else if (words.size() <= maxValueWordCount) {
            terms.emplace(name + '=' + joinStrings(words, " "), 1);
        } else {
            // Gives a value of any length the norm of a title of `maxValueWordCount` words.
            const float weight = std::sqrt(static_cast<float>(maxValueWordCount) / words.size());
            for (const std::string& word : words) {
                terms.emplace(word, weight);
            }
        }
    }
    return terms;
}

std::string TfidfVectorizer::getTermText(int term) const {
    const std::string& text = terms_[term];
    const std::size_t separator = text.find_last_of("=#");
    return separator != std::string::npos && text[separator] == '#' ? "" : text.substr(separator + 1);
}

std::vector<SparseEntry> TfidfVectorizer::transform(const Item& item) const {
    if (terms_.empty()) {
        return {};
    }
    std::vector<SparseEntry> entries;
    float squaredNorm = 0;
    for (const auto& [term, weight] : extractTerms(item)) {
        const auto found = std::ranges::lower_bound(terms_, term);
        if (found != terms_.end() && *found == term) {
            const auto column = static_cast<std::int32_t>(found - terms_.begin());
            entries.push_back({.column = column, .value = weight * idf_[column]});
            squaredNorm += entries.back().value * entries.back().value;
        }
    }
    for (SparseEntry& entry : entries) {
        entry.value /= std::sqrt(squaredNorm);
    }
    return entries;
}

// Model files contain these keys, so they must not change.
void to_json(Json& json, const TfidfVectorizer& vectorizer) {
    json["withAttributes_"] = vectorizer.useAttributes_;
    json["binEdges_"] = vectorizer.binEdges_;
    json["terms_"] = vectorizer.terms_;
    json["rarity_"] = vectorizer.idf_;
}

void from_json(const Json& json, TfidfVectorizer& vectorizer) {
    json.at("withAttributes_").get_to(vectorizer.useAttributes_);
    json.at("binEdges_").get_to(vectorizer.binEdges_);
    json.at("terms_").get_to(vectorizer.terms_);
    json.at("rarity_").get_to(vectorizer.idf_);
}

} // namespace goeswith
