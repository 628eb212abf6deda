#include "core/models/neural/network.h"

namespace goeswith {

InputShape getInputShape(const FeaturePipeline& pipeline, std::size_t warmCount) {
    return {.denseWidth = static_cast<int>(pipeline.getDenseWidth()),
            .termCount = static_cast<int>(pipeline.getTermCount()),
            .categoryCount = pipeline.getCategoryCount(),
            .warmCount = static_cast<int>(warmCount)};
}

} // namespace goeswith
