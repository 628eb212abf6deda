#pragma once

#include "ui/common/session.h"

#include <QWidget>

class QBoxLayout;
class QCheckBox;
class QComboBox;
class QDoubleSpinBox;

namespace goeswith {

/// Edits the workspace's `FilterOptions`. Each change is stored immediately, as an undoable edit.
class FilterForm : public QWidget {
    Q_OBJECT

public:
    explicit FilterForm(Session& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// In the order of `AttributeFilter::Comparison`.
    static QStringList getComparisonNames();

    QLayout* makeBoundsForm();
    QLayout* makePublishedListForm();
    QDoubleSpinBox* makeBoundField(double FilterOptions::* member, const char* objectName,
                                   const QString& accessibleName, const QString& suffix = {});
    QCheckBox* makeFlagField(bool FilterOptions::* member, const char* objectName, const QString& caption,
                             const QString& help);
    /// Applies `modify` to a copy of the stored options, and stores the result.
    void modifyFilters(const std::function<void(FilterOptions&)>& modify);
    void addAttributeFilter();
    bool comparesWithValue() const;
    void populateValues();
    void refresh();

    Session& session_;
    /// Each copies stored options into some fields.
    std::vector<std::function<void(const FilterOptions&)>> fieldUpdaters_;
    QComboBox* attributeBox_;
    QComboBox* comparisonBox_;
    QComboBox* valueBox_;
    QBoxLayout* attributeLayout_;
};

} // namespace goeswith
