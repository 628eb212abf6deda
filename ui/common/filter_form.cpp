#include "ui/common/filter_form.h"

#include "app/services/review/rule_edits.h"
#include "app/workspace/workspace_context.h"
#include "ui/common/widget_factory.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QSlider>

#include <set>

namespace goeswith {
namespace {

/// The slider's steps on each side of 0.
constexpr int discoveryStepCount = 5;

/// Returns the distinct values of `attribute`, sorted. It stops at the item with which there are 300.
std::set<std::string> collectAttributeValues(const Catalog& catalog, const std::string& attribute) {
    constexpr std::size_t maxValueCount = 300;
    std::set<std::string> values;
    for (const Item& item : catalog.getItems()) {
        if (values.size() >= maxValueCount) {
            break;
        }
        values.insert_range(splitAttributeValue(attribute, item.getAttributeValue(attribute)));
    }
    return values;
}

} // namespace

FilterForm::FilterForm(Session& session)
    : session_(session), attributeBox_(makeComboBox(tr("Attribute"), "filterAttribute")),
      comparisonBox_(makeComboBox(tr("Condition"), "filterTest")), valueBox_(makeComboBox(tr("Value"), "filterValue")),
      attributeLayout_(makeColumn({})) {
    comparisonBox_->addItems(getComparisonNames());
    valueBox_->setEditable(true);
    valueBox_->setEnabled(false);
    attributeLayout_->setSpacing(0);
    QCheckBox* inStockBox = makeFlagField(&FilterOptions::inStock, "inStock", tr("In stock only"),
                                          tr("An item whose stock the shop does not count passes."));
    QCheckBox* distinctBox =
        makeFlagField(&FilterOptions::distinct, "distinct", tr("No near-duplicates in a list"),
                      tr("Of items with almost the same photo, or without photos the same title, only the best is "
                         "shown. Published lists never have any."));
    QPushButton* addButton = makeButton(tr("Add"), "addFilter", [this] { addAttributeFilter(); });
    setLayout(makeColumn({inStockBox, distinctBox, makeBoundsForm(), makeLabel(tr("ATTRIBUTES"), "section"),
                          makeRow({attributeBox_, comparisonBox_}), makeRow({valueBox_, addButton}), attributeLayout_,
                          makeLabel(tr("PUBLISHED LISTS"), "section"), makePublishedListForm(), 1}));
    setFixedWidth(380);
    connect(comparisonBox_, &QComboBox::currentIndexChanged, this, &FilterForm::populateValues);
    connect(attributeBox_, &QComboBox::activated, this, &FilterForm::populateValues);
    connect(&session.getEdits(), &EditController::edited, this, &FilterForm::refresh);
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, [this] {
        attributeBox_->clear();
        refresh();
    });
}

QStringList FilterForm::getComparisonNames() {
    return {tr("is the seed's"), tr("is"), tr("is not")};
}

QLayout* FilterForm::makeBoundsForm() {
    auto* form = new QFormLayout;
    form->addRow(tr("Price"),
                 makeRow({makeBoundField(&FilterOptions::minPrice, "minPrice", tr("Lowest price")), makeLabel(tr("to")),
                          makeBoundField(&FilterOptions::maxPrice, "maxPrice", tr("Highest price")), 1}));
    form->addRow(
        tr("Against the seed's"),
        makeRow({makeBoundField(&FilterOptions::minRatio, "minRatio", tr("Lowest multiple of the seed's price"), " ×"),
                 makeLabel(tr("to")),
                 makeBoundField(&FilterOptions::maxRatio, "maxRatio", tr("Highest multiple of the seed's price"), " ×"),
                 1}));
    form->addRow(tr("Rating from"), makeRow({makeBoundField(&FilterOptions::minRating, "minRating",
                                                            tr("Lowest rating. An item without a rating passes.")),
                                             1}));
    return form;
}

QLayout* FilterForm::makePublishedListForm() {
    QComboBox* ownCategoryBox = makeComboBox(tr("Products of the same category"), "ownCategory");
    // In the order of `OwnCategoryMode`.
    ownCategoryBox->addItems({tr("Only with few categories"), tr("When bought together"), tr("Never")});
    ownCategoryBox->setToolTip(
        makeTooltip(tr("Whether a list may hold products of its product's own category, such as a "
                       "saucer for a cup. Orders must show that the two go together.")));
    connect(ownCategoryBox, &QComboBox::activated, this, [this](int index) {
        modifyFilters([=](FilterOptions& filters) { filters.ownCategory = static_cast<OwnCategoryMode>(index); });
    });
    auto* discoverySlider = new QSlider(Qt::Horizontal);
    setWidgetNames(*discoverySlider, "publishedDiscovery");
    discoverySlider->setAccessibleName(tr("From proven sellers to the whole range"));
    discoverySlider->setRange(-discoveryStepCount, discoveryStepCount);
    discoverySlider->setPageStep(1);
    discoverySlider->setTickPosition(QSlider::TicksBelow);
    discoverySlider->setTickInterval(discoveryStepCount);
    discoverySlider->setTracking(false);
    connect(discoverySlider, &QSlider::valueChanged, this, [this](int step) {
        modifyFilters(
            [=](FilterOptions& filters) { filters.discovery = static_cast<double>(step) / discoveryStepCount; });
    });
    fieldUpdaters_.emplace_back([=](const FilterOptions& filters) {
        const QSignalBlocker blocker(discoverySlider);
        discoverySlider->setValue(qRound(filters.discovery * discoveryStepCount));
        ownCategoryBox->setCurrentIndex(std::to_underlying(filters.ownCategory));
    });
    auto* form = new QFormLayout;
    form->addRow(tr("Same category"), ownCategoryBox);
    form->addRow(makeRow(
        {makeLabel(tr("Proven sellers"), "quiet"), discoverySlider, makeLabel(tr("Discover the range"), "quiet")}));
    return form;
}

QDoubleSpinBox* FilterForm::makeBoundField(double FilterOptions::* member, const char* objectName,
                                           const QString& accessibleName, const QString& suffix) {
    QDoubleSpinBox* box = makeAmountBox(accessibleName, objectName, tr("any"));
    box->setSuffix(suffix);
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [=, this](double value) { modifyFilters([=](FilterOptions& filters) { filters.*member = value; }); });
    fieldUpdaters_.emplace_back([=](const FilterOptions& filters) {
        const QSignalBlocker blocker(box);
        box->setValue(filters.*member);
    });
    return box;
}

QCheckBox* FilterForm::makeFlagField(bool FilterOptions::* member, const char* objectName, const QString& caption,
                                     const QString& help) {
    QCheckBox* box = makeCheckBox(caption, objectName, help);
    connect(box, &QCheckBox::clicked, this,
            [=, this](bool isChecked) { modifyFilters([=](FilterOptions& filters) { filters.*member = isChecked; }); });
    fieldUpdaters_.emplace_back([=](const FilterOptions& filters) { box->setChecked(filters.*member); });
    return box;
}

void FilterForm::modifyFilters(const std::function<void(FilterOptions&)>& modify) {
    FilterOptions filters = session_.getContext()->getRules()->filters;
    modify(filters);
    session_.getEdits().submitEdit(
        [&](const WorkspaceContext& context) { return makeFiltersEdit(context.getCatalog(), filters); });
    // Reverts the fields if the edit was invalid.
    refresh();
}

bool FilterForm::comparesWithValue() const {
    const auto comparison = static_cast<AttributeFilter::Comparison>(comparisonBox_->currentIndex());
    return comparison != AttributeFilter::Comparison::SameAsSeed;
}

void FilterForm::addAttributeFilter() {
    modifyFilters([this](FilterOptions& filters) {
        filters.attributes.push_back({attributeBox_->currentText().toStdString(),
                                      static_cast<AttributeFilter::Comparison>(comparisonBox_->currentIndex()),
                                      comparesWithValue() ? valueBox_->currentText().toStdString() : ""});
    });
}

void FilterForm::populateValues() {
    valueBox_->clear();
    valueBox_->setEnabled(comparesWithValue());
    if (!comparesWithValue()) {
        return;
    }
    const std::string attribute = attributeBox_->currentText().toStdString();
    for (const std::string& value : collectAttributeValues(session_.getContext()->getCatalog(), attribute)) {
        valueBox_->addItem(toQString(value));
    }
}

void FilterForm::showEvent(QShowEvent*) {
    refresh();
}

void FilterForm::refresh() {
    if (!session_.getContext() || !isVisible()) {
        return;
    }
    if (attributeBox_->count() == 0) {
        for (const std::string& name : listAttributeNames(session_.getContext()->getCatalog())) {
            attributeBox_->addItem(toQString(name));
        }
    }
    const FilterOptions filters = session_.getContext()->getRules()->filters;
    for (const auto& updateFields : fieldUpdaters_) {
        updateFields(filters);
    }
    clearLayout(attributeLayout_);
    for (std::size_t index = 0; index < filters.attributes.size(); ++index) {
        const auto& [name, comparison, value] = filters.attributes[index];
        //: An attribute, a comparison and a value, such as "color is red".
        const QString description =
            tr("%1 %2 %3")
                .arg(toQString(name), getComparisonNames().value(std::to_underlying(comparison)), toQString(value));
        const auto removeFilter = [this, index] {
            modifyFilters(
                [=](FilterOptions& modified) { modified.attributes.erase(modified.attributes.begin() + index); });
        };
        attributeLayout_->addWidget(wrapLayout(makeRow(
            {makeLabel(description.left(45)), 1, makeButton(tr("Remove"), "removeFilter", removeFilter, "link")})));
    }
}

} // namespace goeswith
