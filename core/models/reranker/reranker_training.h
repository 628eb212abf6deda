#pragma once

#include "core/models/reranker/reranker.h"

namespace goeswith {

/// The network's top candidates for one validation query.
struct RerankerList {
    /// Queries of the same seed item share this index, and so a cross-validation fold.
    std::size_t seedIndex = 0;
    /// A row of `RerankFeatureExtractor` for each candidate.
    Matrix features;
    /// The rows of the relevant candidates, in ascending order.
    std::vector<int> hitRows;
    /// Includes relevant items that are not among the candidates.
    std::size_t relevantCount = 0;
};

struct RerankerFit {
    std::unique_ptr<Reranker> reranker;
    /// The cross-validated NDCG@10.
    double ndcg = 0;
};

/// Chooses among fixed weights, a linear model and one with a hidden layer by two-fold cross-validation, and trains
/// that one on all of `lists`, which must not be empty, with a listwise softmax loss.
RerankerFit fitReranker(std::span<const RerankerList> lists);

} // namespace goeswith
