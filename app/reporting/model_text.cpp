#include "app/reporting/model_text.h"

#include "core/models/classic/classic_model.h"

#include <format>

namespace goeswith {

std::string describeMissingData(MissingData missingData) {
    return std::format("It needs {}.", getMissingDataName(missingData));
}

std::string formatTraitContribution(const TraitContribution& contribution) {
    if (contribution.customerTrait.empty()) {
        return contribution.itemTrait;
    }
    return std::format("{} (for {})", contribution.itemTrait, contribution.customerTrait);
}

} // namespace goeswith
