#include "core/models/neural/batch_sampler.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace goeswith {
namespace {

constexpr int blocksPerBatch = 8;
constexpr std::size_t maxNegativeCount = 256;
constexpr int minStepCount = 12;
/// The cycle and classifier losses use one in this many examples; on all, they would double the cost of a step.
constexpr std::size_t auxiliaryStride = 8;

} // namespace

BatchSampler::BatchSampler(ItemPairs complements, std::span<const int> categories, std::span<const int> warmSlots,
                           SamplingOptions options, ItemPairs rejected)
    : pairs_(std::move(complements)), rejected_(std::move(rejected)), categories_(categories), warmSlots_(warmSlots),
      categoryRows_(std::ranges::max(categories) + 1), options_(options) {
    for (int row = 0; row < std::ssize(categories); ++row) {
        categoryRows_[categories[row]].push_back(row);
    }
    const auto getKey = [&](const ItemPair& pair) { return getQueryKey(pair); };
    std::ranges::stable_sort(rejected_, {}, getKey);
    std::ranges::stable_sort(pairs_, {}, getKey);
    for (std::size_t end = 1; end <= pairs_.size(); ++end) {
        if (!options.useSoftmax || end == pairs_.size() || getKey(pairs_[end]) != getKey(pairs_[end - 1])) {
            exampleEnds_.push_back(end);
        }
    }
    // Few labels get small batches, so that an epoch still has `minStepCount` steps.
    options_.batchSize =
        std::min(options.batchSize, std::max(blocksPerBatch, static_cast<int>(exampleEnds_.size()) / minStepCount));
}

std::span<const ItemPair> BatchSampler::getPairs(int example) const {
    return {pairs_.begin() + exampleEnds_[example], pairs_.begin() + exampleEnds_[example + 1]};
}

std::vector<std::vector<int>> BatchSampler::planEpoch(Random& random) const {
    std::vector<std::vector<int>> pools(options_.useSoftmax ? categoryRows_.size() : 1);
    for (int example = 0; example + 1 < std::ssize(exampleEnds_); ++example) {
        pools[options_.useSoftmax ? getTarget(example) : 0].push_back(example);
    }
    const std::size_t maxChunkSize = options_.useSoftmax ? std::max(1, options_.batchSize / blocksPerBatch) : 1;
    std::vector<std::span<const int>> chunks;
    for (std::vector<int>& pool : pools) {
        random.shuffle(pool);
        const std::size_t count = (pool.size() + maxChunkSize - 1) / maxChunkSize;
        for (std::size_t chunk = 0; chunk < count; ++chunk) {
            chunks.emplace_back(pool.begin() + chunk * pool.size() / count,
                                pool.begin() + (chunk + 1) * pool.size() / count);
        }
    }
    random.shuffle(chunks);
    std::vector<std::vector<int>> plan;
    for (const auto chunk : chunks) {
        if (plan.empty() || std::ssize(plan.back()) >= options_.batchSize) {
            plan.emplace_back();
        }
        plan.back().insert(plan.back().end(), chunk.begin(), chunk.end());
    }
    // Sorting joins the chunks of one target into a block with shared candidates.
    for (std::vector<int>& examples : plan) {
        std::ranges::stable_sort(examples, {},
                                 [&](int example) { return options_.useSoftmax ? getTarget(example) : 0; });
    }
    return plan;
}

std::span<const ItemPair> BatchSampler::getRejectedPairs(const ItemPair& pair) const {
    return std::ranges::equal_range(rejected_, getQueryKey(pair), {},
                                    [&](const ItemPair& other) { return getQueryKey(other); });
}

int BatchSampler::sampleNegative(const ItemPair& pair, Random& random) const {
    if (const auto rejected = getRejectedPairs(pair); !rejected.empty() && random.nextBernoulli(0.5F)) {
        return random.sampleElement(rejected).complement;
    }
    const std::vector<int>& categoryRows = categoryRows_[categories_[pair.complement]];
    int negative = pair.complement;
    for (int attempt = 0; attempt < 8 && negative == pair.complement; ++attempt) {
        negative = options_.useCatalogNegatives ? static_cast<int>(random.nextIndex(categories_.size()))
                                                : random.sampleElement(categoryRows);
    }
    return negative;
}

void BatchSampler::addBlock(std::span<const int> examples, Batch& batch, Random& random) const {
    const std::vector<int>& categoryRows = categoryRows_[getTarget(examples.front())];
    std::vector<int> candidates;
    for (std::size_t draw = 0; draw < std::min(categoryRows.size(), maxNegativeCount); ++draw) {
        candidates.push_back(categoryRows.size() <= maxNegativeCount ? categoryRows[draw]
                                                                     : random.sampleElement(categoryRows));
    }
    for (const int example : examples) {
        for (const auto pairs : {getPairs(example), getRejectedPairs(getPairs(example).front())}) {
            std::ranges::transform(pairs, std::back_inserter(candidates), &ItemPair::complement);
        }
    }
    std::ranges::sort(candidates);
    candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
    for (const int example : examples) {
        const auto pairs = getPairs(example);
        const auto findCandidateIndex = [&](const ItemPair& pair) {
            return static_cast<int>(std::ranges::lower_bound(candidates, pair.complement) - candidates.begin());
        };
        // The square root limits the weight of frequent pairs and of seeds with many complements.
        for (const ItemPair& pair : pairs) {
            batch.relevant.addEntry(findCandidateIndex(pair), std::sqrt(std::log2(1 + pair.weight) / pairs.size()));
        }
        batch.relevant.endRow();
        batch.positives.push_back(static_cast<int>(batch.candidates.size()) +
                                  findCandidateIndex(random.sampleElement(pairs)));
    }
    batch.blocks.emplace_back(examples.size(), candidates.size());
    batch.candidates.insert(batch.candidates.end(), candidates.begin(), candidates.end());
}

Batch BatchSampler::sampleBatch(std::span<const int> examples, Random& random) const {
    Batch batch;
    for (std::size_t index = 0, blockStart = 0; index < examples.size(); ++index) {
        const ItemPair& pair = getPairs(examples[index]).front();
        batch.seeds.push_back(pair.seedItem);
        batch.targets.push_back(getTarget(examples[index]));
        if (!options_.useSoftmax) {
            batch.positives.push_back(static_cast<int>(batch.candidates.size()));
            batch.negatives.push_back(batch.positives.back() + 1);
            batch.candidates.insert(batch.candidates.end(), {pair.complement, sampleNegative(pair, random)});
        } else if (index + 1 == examples.size() || getTarget(examples[index + 1]) != batch.targets.back()) {
            addBlock(examples.subspan(blockStart, index + 1 - blockStart), batch, random);
            blockStart = index + 1;
        }
    }
    for (std::size_t labeledIndex = 0; options_.addUnlabeled && labeledIndex < examples.size();
         labeledIndex += auxiliaryStride) {
        batch.auxiliarySeeds.insert(batch.auxiliarySeeds.end(),
                                    {static_cast<int>(labeledIndex), static_cast<int>(batch.seeds.size())});
        const int seed = static_cast<int>(random.nextIndex(categories_.size()));
        // Any category but the seed's own.
        batch.seeds.push_back(seed);
        batch.targets.push_back(static_cast<int>((categories_[seed] + 1 + random.nextIndex(categoryRows_.size() - 1)) %
                                                 categoryRows_.size()));
    }
    std::ranges::transform(batch.candidates, std::back_inserter(batch.warmSlots),
                           [&](int row) { return warmSlots_[row]; });
    std::unordered_map<int, int> itemIndices(batch.seeds.size() + batch.candidates.size());
    for (std::vector<int>* rows : {&batch.seeds, &batch.candidates}) {
        for (int& row : *rows) {
            const auto [entry, isNew] = itemIndices.try_emplace(row, static_cast<int>(batch.items.size()));
            if (isNew) {
                batch.items.push_back(row);
            }
            row = entry->second;
        }
    }
    return batch;
}

} // namespace goeswith
