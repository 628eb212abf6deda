#pragma once

#include "core/data/catalog.h"
#include "core/math/sparse_matrix.h"
#include "core/util/json.h"

#include <map>

namespace goeswith {

/// Transforms an item's title and attributes into TF-IDF weights. The terms are the words of the title, "name=value"
/// for an attribute of at most six words, the words of a longer attribute, and "name#bin" for a numeric attribute.
class TfidfVectorizer {
public:
    TfidfVectorizer() = default;
    /// Fits the vocabulary: the at most 100,000 most frequent terms that occur in at least two `trainingItems`.
    /// Confidential attributes are excluded.
    TfidfVectorizer(const Catalog& catalog, std::span<const ItemIndex> trainingItems, bool useAttributes);

    /// The number of terms.
    std::size_t size() const { return terms_.size(); }
    /// The word or attribute value of `term`; empty for a numeric bin.
    std::string getTermText(int term) const;
    /// The (term, weight) entries of `item`, sorted by term, with unit norm. Empty if it has no known term.
    std::vector<SparseEntry> transform(const Item& item) const;

    friend void to_json(Json& json, const TfidfVectorizer& vectorizer);
    friend void from_json(const Json& json, TfidfVectorizer& vectorizer);

private:
    /// The distinct terms of `item`, each with its weight before IDF scaling.
    std::map<std::string, float> extractTerms(const Item& item) const;

    bool useAttributes_ = false;
    /// The bin edges of each numeric attribute, by attribute name.
    std::map<std::string, std::vector<double>> binEdges_;
    /// Sorted.
    std::vector<std::string> terms_;
    /// The inverse document frequency of each term.
    std::vector<float> idf_;
};

} // namespace goeswith
