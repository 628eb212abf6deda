#pragma once

#include "core/models/neural/network.h"

namespace goeswith {

/// The vectors of n items from all members of an ensemble, concatenated by column.
struct ItemVectors {
    Matrix seeds;
    Matrix candidates;
};

/// One or more networks of the same architecture. Their vectors are concatenated and their queries scaled, so that
/// the mean of their scores is one inner product. The const functions are thread-safe.
class Ensemble {
public:
    /// Makes members with initial parameters drawn from `randomSeed`.
    Ensemble(const NetworkSpec& spec, const InputShape& shape, std::uint64_t randomSeed);
    /// Loads trained members. Throws InputError if the tensors of `modelFile` do not match `spec` and `shape`.
    Ensemble(const NetworkSpec& spec, const InputShape& shape, const SafetensorsFile& modelFile);

    std::size_t size() const { return members_.size(); }
    Network& getMember(std::size_t index) const { return *members_[index]; }
    /// The start of the names of a member's tensors in a model file.
    static std::string getMemberPrefix(std::size_t index);

    /// Encodes every row of `inputs`. `warmSlots` has the index of each row's warm vector, or -1.
    ItemVectors encodeItems(const ModelInputs& inputs, std::span<const int> warmSlots) const;
    /// Returns one query for each pair of a row of `seeds`, given in `seedRows`, and a category index in `targets`.
    Matrix translate(MatrixView seeds, std::span<const int> seedRows, std::span<const int> targets) const;
    /// Returns the scores of the rows `rows` of `candidates`.
    std::vector<float> scoreCandidates(std::span<const float> query, MatrixView candidates,
                                       std::span<const int> rows) const;
    bool hasInnerProductScore() const { return members_.front()->hasInnerProductScore(); }

    void save(const std::string& prefix, SafetensorsFile& file) const;
    void load(const std::string& prefix, const SafetensorsFile& file);

private:
    Ensemble(const NetworkSpec& spec, const InputShape& shape);

    std::vector<std::shared_ptr<Network>> members_;
};

} // namespace goeswith
