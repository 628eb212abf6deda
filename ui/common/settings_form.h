#pragma once

#include "app/workspace/workspace_context.h"
#include "core/training/model_definition.h"

#include <QWidget>

class QComboBox;
class QFormLayout;

namespace goeswith {

/// A form with one field for each `Parameter` of a model.
class SettingsForm : public QWidget {
public:
    SettingsForm();

    /// Rebuilds the fields for the model of `config`, with its values.
    void setConfig(const WorkspaceContext& context, const TrainingConfig& config);
    /// Returns the unvalidated values by key, with numbers as text; see `ModelDefinition::resolveSettings`.
    Json getValues() const;

private:
    /// Also registers the field's getter.
    QWidget* makeField(const WorkspaceContext& context, const Parameter& parameter, const Json& value);

    QFormLayout* form_;
    std::map<std::string, std::function<Json()>> valueGetters_;
};

/// Appends the models to `box`, each with its name as data and its summary as tooltip.
/// `forItemsOnly` omits the models that need a customer.
void populateModelSelector(QComboBox& box, bool forItemsOnly = false);

} // namespace goeswith
