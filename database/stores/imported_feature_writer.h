#pragma once

#include "database/stores/workspace.h"

namespace goeswith {

/// Writes the table `imported_features`, which `loadImportedFeatures` reads.
class ImportedFeatureWriter {
public:
    explicit ImportedFeatureWriter(Workspace& workspace);

    /// Stores `vector` for the item `key`. `id` is the item's id in the input file, which enters the fingerprint.
    void write(std::int64_t key, std::string_view id, std::span<const float> vector);
    /// Deletes the stored vectors whose length is not `dimension`, and updates `featureFingerprintProperty` if `write`
    /// changed any vector.
    void finish(std::size_t dimension);

private:
    Workspace& workspace_;
    Statement upsert_;
    /// The sum of the hashes of the changed vectors, which is independent of their order.
    std::uint64_t changeHash_ = 0;
};

} // namespace goeswith
