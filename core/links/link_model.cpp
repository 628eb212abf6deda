#include "core/links/link_model.h"

#include "core/util/error.h"

#include <format>

namespace goeswith {

LinkModel LinkModel::load(const SafetensorsFile& file) {
    const Json header = file.document.value("links", Json::object());
    if (header.value("version", 0) != linkFeatureVersion) {
        return {};
    }
    const std::vector<std::string> attributeNames = header.at("attributes");
    if (attributeNames.size() > ContentIndex::maxAttributeCount) {
        throw InputError(std::format("The model file's link scorer has {} attributes; expected at most {}.",
                                     attributeNames.size(), ContentIndex::maxAttributeCount));
    }
    return {.trees = BoostedTrees(file, LinkFeatureCount), .attributeNames = attributeNames};
}

void LinkModel::save(SafetensorsFile& file) const {
    if (attributeNames && !trees.empty()) {
        file.document["links"] = {{"version", linkFeatureVersion}, {"attributes", *attributeNames}};
        trees.save(file);
    }
}

std::vector<float> LinkModel::predict(const Matrix& features) const {
    std::vector<float> values(features.getRowCount());
    for (std::size_t row = 0; row < features.getRowCount(); ++row) {
        const float logit = features.getRow(row)[PriorLogit];
        // Without trees, the fixed-weight model overestimates its highest probabilities by a factor of 2 to 3 on small
        // data.
        values[row] = trees.empty() ? std::min(logit, 0.7F * logit - 1.3F) : logit;
    }
    trees.addPredictions(features, values);
    std::ranges::for_each(values, [](float& logit) { logit = 1 / (1 + std::exp(-logit)); });
    return values;
}

} // namespace goeswith
