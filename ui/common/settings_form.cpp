#include "ui/common/settings_form.h"

#include "app/reporting/workspace_text.h"
#include "core/models/registry/model_registry.h"
#include "core/vision/backbone.h"
#include "ui/common/widget_factory.h"

#include <QCheckBox>
#include <QFormLayout>

namespace goeswith {
namespace {

void populateBackbones(QComboBox& box) {
    for (const Backbone& backbone : getBackbones()) {
        box.addItem(toQString(backbone.name));
        box.setItemData(box.count() - 1, toQString(backbone.summary), Qt::ToolTipRole);
    }
    box.addItem(importedBackboneName);
}

/// A string parameter without `Parameter::choices` names a backbone or a department.
void populateChoices(QComboBox& box, const Parameter& parameter, const WorkspaceContext& context) {
    if (parameter.key == setting::backbone) {
        populateBackbones(box);
        return;
    }
    const auto departments = std::span(context.getSnapshot().history.departments).subspan(1);
    for (const std::string& choice : parameter.choices.empty() ? departments : parameter.choices) {
        box.addItem(toQString(choice));
    }
}

/// The form lists strings, then numbers, then booleans.
int getFieldOrder(const Parameter& parameter) {
    if (parameter.defaultValue.is_string()) {
        return 0;
    }
    return parameter.defaultValue.is_number() ? 1 : 2;
}

} // namespace

SettingsForm::SettingsForm() : form_(new QFormLayout(this)) {
    form_->setContentsMargins(0, 0, 8, 0);
}

void SettingsForm::setConfig(const WorkspaceContext& context, const TrainingConfig& config) {
    valueGetters_.clear();
    while (form_->rowCount() > 0) {
        form_->removeRow(0);
    }
    std::vector<Parameter> parameters = findModel(config.modelName).parameters;
    std::ranges::stable_sort(parameters, {}, getFieldOrder);
    for (const Parameter& parameter : parameters) {
        QWidget* field = makeField(context, parameter, config.settings.at(parameter.key));
        const auto disabledReason = context.getData().getDisabledReason(parameter.key);
        field->setObjectName("setting." + toQString(parameter.key));
        field->setEnabled(!disabledReason);
        field->setToolTip(
            makeTooltip(toQString(disabledReason ? describeDisabledReason(*disabledReason) : parameter.help)));
        form_->addRow(toQString(parameter.label), field);
    }
}

QWidget* SettingsForm::makeField(const WorkspaceContext& context, const Parameter& parameter, const Json& value) {
    if (value.is_boolean()) {
        auto* checkBox = new QCheckBox;
        checkBox->setChecked(value);
        valueGetters_[parameter.key] = [checkBox] { return checkBox->isChecked(); };
        return checkBox;
    }
    if (value.is_string()) {
        QComboBox* comboBox = makeComboBox({}, "");
        populateChoices(*comboBox, parameter, context);
        comboBox->setCurrentText(toQString(value.get<std::string>()));
        valueGetters_[parameter.key] = [comboBox] { return comboBox->currentText().toStdString(); };
        return comboBox;
    }
    auto* lineEdit = new QLineEdit(toQString(value.dump()));
    valueGetters_[parameter.key] = [lineEdit] { return lineEdit->text().trimmed().toStdString(); };
    return lineEdit;
}

Json SettingsForm::getValues() const {
    Json values = Json::object();
    for (const auto& [key, getValue] : valueGetters_) {
        values[key] = getValue();
    }
    return values;
}

void populateModelSelector(QComboBox& box, bool forItemsOnly) {
    box.setMaxVisibleItems(30);
    for (const ModelDefinition& model : getModels()) {
        if (forItemsOnly && !model.recommendsForItems()) {
            continue;
        }
        box.addItem(toQString(model.name), toQString(model.name));
        box.setItemData(box.count() - 1, toQString(model.summary), Qt::ToolTipRole);
    }
}

} // namespace goeswith
