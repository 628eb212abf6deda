#include "core/models/neural/ensemble.h"

#include "core/models/neural/parameters.h"
#include "core/util/parallel.h"

#include <format>
#include <mutex>
#include <numeric>

namespace goeswith {
namespace {

constexpr std::size_t encodingChunkSize = 1024;
/// Keeps the gathered candidates and the intermediate tensors in the cache.
constexpr std::size_t scoringChunkSize = 256;

} // namespace

Ensemble::Ensemble(const NetworkSpec& spec, const InputShape& shape) : members_(spec.options.getMemberCount()) {
    std::ranges::generate(members_, [&] { return spec.createNetwork(shape); });
}

Ensemble::Ensemble(const NetworkSpec& spec, const InputShape& shape, std::uint64_t randomSeed) : Ensemble(spec, shape) {
    Random random(randomSeed);
    for (const auto& member : members_) {
        initializeParameters(*member, random.nextUint64());
    }
}

Ensemble::Ensemble(const NetworkSpec& spec, const InputShape& shape, const SafetensorsFile& modelFile)
    : Ensemble(spec, shape) {
    load("", modelFile);
}

std::string Ensemble::getMemberPrefix(std::size_t index) {
    return std::format("network.{}.", index);
}

ItemVectors Ensemble::encodeItems(const ModelInputs& inputs, std::span<const int> warmSlots) const {
    ItemVectors vectors;
    std::once_flag isAllocated;
    parallelForChunks(warmSlots.size(), encodingChunkSize, [&](std::size_t begin, std::size_t end) {
        const torch::NoGradGuard noGrad;
        std::vector<int> rows(end - begin);
        std::ranges::iota(rows, begin);
        for (std::size_t member = 0; member < size(); ++member) {
            const ItemTensors tensors =
                members_[member]->encodeItems(inputs, rows, warmSlots.subspan(begin, rows.size()));
            std::call_once(isAllocated, [&] {
                vectors.seeds = Matrix(warmSlots.size(), tensors.seeds.size(1) * size());
                vectors.candidates = Matrix(warmSlots.size(), tensors.candidates.size(1) * size());
            });
            const auto copyBlock = [&](const Tensor& block, const Matrix& target) {
                borrowTensor(target).slice(0, begin, end).narrow(1, member * block.size(1), block.size(1)).copy_(block);
            };
            copyBlock(tensors.seeds, vectors.seeds);
            copyBlock(tensors.candidates, vectors.candidates);
        }
    });
    return vectors;
}

Matrix Ensemble::translate(MatrixView seeds, std::span<const int> seedRows, std::span<const int> targets) const {
    const torch::NoGradGuard noGrad;
    std::vector<Tensor> blocks = copyRowsToTensor(seeds, seedRows).chunk(size(), 1);
    for (std::size_t member = 0; member < size(); ++member) {
        blocks[member] = members_[member]->translate(blocks[member], targets);
    }
    const Tensor queries = at::cat(blocks, 1);
    return copyToMatrix(hasInnerProductScore() ? queries.div_(static_cast<float>(size())) : queries);
}

std::vector<float> Ensemble::scoreCandidates(std::span<const float> query, MatrixView candidates,
                                             std::span<const int> rows) const {
    if (hasInnerProductScore()) {
        return computeRowDots(query, candidates, rows);
    }
    const torch::NoGradGuard noGrad;
    const std::vector<Tensor> queries = at::tensor(at::ArrayRef<float>(query.data(), query.size())).chunk(size());
    std::vector<float> scores;
    for (const auto chunk : rows | std::views::chunk(scoringChunkSize)) {
        const std::vector<Tensor> blocks = copyRowsToTensor(candidates, chunk).chunk(size(), 1);
        Tensor sum = members_.front()->scoreCandidates(queries.front(), blocks.front());
        for (std::size_t member = 1; member < size(); ++member) {
            sum += members_[member]->scoreCandidates(queries[member], blocks[member]);
        }
        scores.append_range(copyToVector(sum.div_(static_cast<float>(size()))));
    }
    return scores;
}

void Ensemble::save(const std::string& prefix, SafetensorsFile& file) const {
    for (std::size_t member = 0; member < size(); ++member) {
        saveParameters(*members_[member], prefix + getMemberPrefix(member), file);
    }
}

void Ensemble::load(const std::string& prefix, const SafetensorsFile& file) {
    for (std::size_t member = 0; member < size(); ++member) {
        loadParameters(*members_[member], prefix + getMemberPrefix(member), file);
    }
}

} // namespace goeswith
