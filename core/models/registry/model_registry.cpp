#include "core/models/registry/model_registry.h"

#include "core/models/classic/classic_models.h"
#include "core/models/registry/torch_module.h"
#include "core/util/error.h"
#include "core/util/strings.h"

#include <format>

namespace goeswith {
namespace {

const std::vector<ModelDefinition>& getClassicModels() {
    static const std::vector<ModelDefinition> models{
        definePopularityModel(), defineContentKnnModel(), defineKMeansModel(),    defineHierarchicalModel(),
        defineRulesModel(),      defineItemKnnModel(),    defineFactorKnnModel(), defineAlsImplicitModel(),
        defineAlsWrModel(),      defineUserKnnModel(),    defineContentModel(),   defineHybridModel(),
        defineAlsSideModel(),    defineMultiTaskModel(),  defineTransferModel(),  defineBestsellersModel()};
    return models;
}

} // namespace

const std::vector<ModelDefinition>& getModels() {
    static const std::vector<ModelDefinition> models = [] {
        std::vector<ModelDefinition> definitions = getTorchModule().defineModels();
        definitions.append_range(getClassicModels());
        return definitions;
    }();
    return models;
}

const ModelDefinition& findModel(std::string_view name) {
    const auto classicModel = std::ranges::find(getClassicModels(), name, &ModelDefinition::name);
    if (classicModel != getClassicModels().end()) {
        return *classicModel;
    }
    std::vector<std::string> knownNames;
    for (const ModelDefinition& model : getModels()) {
        if (model.name == name) {
            return model;
        }
        knownNames.push_back(model.name);
    }
    throw InputError(std::format("There is no model \"{}\". Choose one of: {}.", name, joinStrings(knownNames, ", ")));
}

} // namespace goeswith
