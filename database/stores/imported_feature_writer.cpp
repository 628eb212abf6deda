#include "database/stores/imported_feature_writer.h"

#include "core/util/random.h"
#include "database/stores/catalog_store.h"

#include <format>

namespace goeswith {

ImportedFeatureWriter::ImportedFeatureWriter(Workspace& workspace)
    : workspace_(workspace),
      upsert_(workspace.getConnection().prepare(
          "INSERT INTO imported_features VALUES (?1, ?2) ON CONFLICT DO UPDATE SET vector = ?2 WHERE vector != ?2")) {}

void ImportedFeatureWriter::write(std::int64_t key, std::string_view id, std::span<const float> vector) {
    upsert_.bindAll(key, vector).step();
    if (workspace_.getConnection().getChangeCount() > 0) {
        const std::string_view bytes(reinterpret_cast<const char*>(vector.data()), vector.size_bytes());
        changeHash_ += computeStableHash(id, std::hash<std::string_view>()(bytes));
    }
}

void ImportedFeatureWriter::finish(std::size_t dimension) {
    // Unlike "!=", two range conditions can use the index features_by_length.
    workspace_.getConnection()
        .prepare("DELETE FROM imported_features WHERE length(vector) < ?1 OR length(vector) > ?1",
                 dimension * sizeof(float))
        .step();
    if (changeHash_ != 0) {
        const std::string previousFingerprint = workspace_.getProperty(featureFingerprintProperty);
        workspace_.setProperty(featureFingerprintProperty,
                               std::format("{:016x}", computeStableHash(previousFingerprint, changeHash_)));
    }
}

} // namespace goeswith
