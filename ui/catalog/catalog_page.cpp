#include "ui/catalog/catalog_page.h"

#include "app/reporting/advice_text.h"
#include "app/services/import/import_text.h"
#include "core/util/strings.h"
#include "ui/catalog/association_tab.h"
#include "ui/catalog/categories_tab.h"
#include "ui/catalog/outfits_tab.h"
#include "ui/common/card_view.h"
#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"

#include <QFileDialog>
#include <QTabWidget>

namespace goeswith {
namespace {

/// The fixed columns of the item table. One column for each attribute follows them.
enum class ItemColumn { Id, Title, Category, Price, Stock, Rating, Split };
constexpr int fixedColumnCount = static_cast<int>(ItemColumn::Split) + 1;

QString formatOptionalNumber(std::optional<double> value) {
    return value ? QString::number(*value, 'g', 12) : QString();
}

QString formatSplit(DataSplit split) {
    return QStringList{CatalogPage::tr("train"), CatalogPage::tr("validation"), CatalogPage::tr("test")}.at(
        static_cast<int>(split));
}

QString formatItemField(const Item& item, ItemColumn column) {
    switch (column) {
    case ItemColumn::Id:
        return toQString(item.id);
    case ItemColumn::Title:
        return formatTitle(item);
    case ItemColumn::Category:
        return toQString(item.category);
    case ItemColumn::Price:
        return formatOptionalNumber(item.price);
    case ItemColumn::Stock:
        return formatOptionalNumber(item.stock);
    case ItemColumn::Rating:
        return formatOptionalNumber(item.rating);
    case ItemColumn::Split:
        return formatSplit(item.split);
    }
    return {};
}

QString formatAttribute(const Item& item, const std::string& name) {
    const auto attribute = std::ranges::find(item.attributes, name, &Attribute::name);
    return attribute == item.attributes.end() ? QString() : toQString(attribute->value);
}

} // namespace

CatalogPage::CatalogPage(Session& session)
    : controller_(session), summaryLabel_(makeLabel({}, "quiet")), reportLabel_(makeNoteLabel()),
      adviceLabel_(makeNoteLabel()), fetchButton_(makeButton({}, "fetch", [this] { controller_.fetchImages(); })),
      retireButton_(makeButton({}, "retire", [this] { controller_.retireMissingItems(); })),
      relinkButton_(makeButton({}, "relink", [this] { selectImageDirectory(); })), tabs_(new QTabWidget),
      itemGrid_(new CardView(session.getThumbnails(), CardView::Mode::Grid, "catalogGrid")),
      itemTable_(new TableView("catalogTable")), statisticsTable_(new TableView("statistics")),
      problemTable_(new TableView("problems")), rejectedRowTable_(new TableView("leftOut")) {
    tabs_->setObjectName("catalogTabs");
    tabs_->addTab(itemGrid_, tr("Photos"));
    tabs_->addTab(itemTable_, tr("Table"));
    tabs_->setTabToolTip(tabs_->addTab(statisticsTable_, tr("Statistics")),
                         makeTooltip(tr("Of what is scored: categories under five items are left out.")));
    tabs_->addTab(problemTable_, tr("Problems"));
    tabs_->addTab(rejectedRowTable_, tr("Left out"));
    tabs_->addTab(new CategoriesTab(session), tr("Categories"));
    tabs_->addTab(new OutfitsTab(session), tr("Outfits"));
    tabs_->addTab(new AssociationTab(session), tr("Bought together"));
    reportLabel_->setObjectName("importReport");
    adviceLabel_->setObjectName("advice");
    summaryLabel_->setMinimumWidth(1);
    retireButton_->hide();
    setLayout(
        makeColumn({makeHeader(), reportLabel_, makeRow({retireButton_, relinkButton_, 1}), adviceLabel_, tabs_}));
    showJobReport({}, {});

    controller_.trackVisibility(*this);
    connect(itemGrid_, &CardView::itemActivated, &session.getNavigator(), &Navigator::seedRequested);
    connect(&session.getWorkspace(), &WorkspaceController::imported, this, &CatalogPage::showImportReport);
    connect(&controller_, &CatalogController::catalogChanged, this, &CatalogPage::showCatalog);
    connect(&controller_, &CatalogController::searchFinished, this, &CatalogPage::showSearchResult);
    connect(&controller_, &CatalogController::statisticsComputed, this,
            [this](const ReportTable& statistics) { statisticsTable_->setTable(statistics); });
    connect(&controller_, &CatalogController::inspectionStarted, this,
            [this] { tabs_->setTabText(tabs_->indexOf(problemTable_), tr("Problems (checking…)")); });
    connect(&controller_, &CatalogController::problemsFound, this, &CatalogPage::showProblems);
    connect(&controller_, &CatalogController::missingItemsChanged, this, &CatalogPage::showMissingItems);
    connect(&controller_, &CatalogController::imagesFetched, this, &CatalogPage::showDownloadReport);
}

QLayout* CatalogPage::makeHeader() {
    Navigator* navigator = &controller_.getSession().getNavigator();
    QLineEdit* searchField = makeLineEdit(tr("Search the catalog"), "catalogSearch");
    searchField->setFixedWidth(200);
    connect(searchField, &QLineEdit::textChanged, &controller_, &CatalogController::setQuery);
    QPushButton* importButton =
        makeButton(tr("Import…"), "importMore", [navigator] { Q_EMIT navigator->importRequested({}); });
    QPushButton* trainButton =
        makeButton(tr("Train"), "toTrain", [navigator] { Q_EMIT navigator->pageRequested(Page::Train); });
    QPushButton* reviewButton = makeButton(
        tr("Next: suggestions"), "toReview", [navigator] { Q_EMIT navigator->pageRequested(Page::Review); }, "primary");
    return makeRow({makeLabel(tr("Catalog"), "title"), summaryLabel_, 1, searchField, fetchButton_, importButton,
                    trainButton, reviewButton});
}

void CatalogPage::selectImageDirectory() {
    const QString directory = QFileDialog::getExistingDirectory(this, tr("Where the photos are now"));
    if (!directory.isEmpty()) {
        controller_.relinkImages(directory);
    }
}

void CatalogPage::showCatalog() {
    relinkButton_->hide();
    itemGrid_->getModel().setCards(nullptr, {});
    for (TableView* table : {itemTable_, statisticsTable_, problemTable_}) {
        table->setTable({});
    }
    const WorkspaceData& workspace = controller_.getContext()->getData();
    adviceLabel_->setText(toQString(describeAdvice(workspace.getAdvice())));
    const QString summary = workspace.isSample() ? tr("%L1 items in %L2 categories, %L3 labelled pairs. All synthetic.")
                                                 : tr("%L1 items in %L2 categories, %L3 labelled pairs");
    summaryLabel_->setText(summary.arg(workspace.getCatalog().size())
                               .arg(workspace.getCatalog().getCategoryCount())
                               .arg(workspace.getSnapshot().pairs.size()));
    const int remoteImageCount = controller_.countRemoteImages();
    fetchButton_->setText(tr("Fetch %Ln photos", nullptr, remoteImageCount));
    fetchButton_->setVisible(remoteImageCount > 0);
}

void CatalogPage::showSearchResult(const CatalogSearchResult& result) {
    const auto context = controller_.getContext();
    QStringList header{tr("Id"), tr("Title"), tr("Category"), tr("Price"), tr("Stock"), tr("Rating"), tr("Part")};
    for (const std::string& name : result.attributeNames) {
        header << toQString(name);
    }
    itemGrid_->getModel().setItems(context, result.items);
    itemTable_->setTable(header, static_cast<int>(result.items.size()), [context, result](int row, int column) {
        const Item& item = context->getCatalog()[result.items[row]];
        if (column < fixedColumnCount) {
            return formatItemField(item, static_cast<ItemColumn>(column));
        }
        return formatAttribute(item, result.attributeNames[column - fixedColumnCount]);
    });
}

void CatalogPage::showProblems(const std::vector<ItemProblem>& problems) {
    constexpr int descriptionColumn = 2;
    const auto missingImageCount = static_cast<int>(std::ranges::count_if(problems, &ItemProblem::isMissingImage));
    tabs_->setTabText(tabs_->indexOf(problemTable_), tr("Problems (%L1)").arg(problems.size()));
    relinkButton_->setText(tr("%Ln photos are missing. Find them…", nullptr, missingImageCount));
    relinkButton_->setVisible(missingImageCount > 0);
    problemTable_->setTable({tr("Id"), tr("Title"), tr("Problem")}, static_cast<int>(problems.size()),
                            [context = controller_.getContext(), problems](int row, int column) {
                                const Catalog& catalog = context->getCatalog();
                                if (column == descriptionColumn) {
                                    return toQString(describeItemProblem(catalog, problems[row]));
                                }
                                return formatItemField(catalog[problems[row].item], static_cast<ItemColumn>(column));
                            });
}

void CatalogPage::showMissingItems() {
    constexpr std::size_t maxTooltipLength = 400;
    const std::vector<std::string>& ids = controller_.getMissingItemIds();
    const QString idList = toQString(truncateText(joinStrings(ids, ", "), maxTooltipLength));
    retireButton_->setText(
        tr("%Ln earlier products are not in this import. Retire them", nullptr, static_cast<int>(ids.size())));
    retireButton_->setToolTip(makeTooltip(tr("They stay in the catalog and are no longer suggested:\n%1").arg(idList)));
    retireButton_->setVisible(!ids.empty());
}

void CatalogPage::showImportReport(const ImportReport& report) {
    ReportTable table{.header = {tr("File").toStdString(), tr("Row").toStdString(), tr("Cause").toStdString()}};
    for (const RejectedRow& rejection : report.rejections) {
        table.rows.push_back(
            {Path(rejection.file).filename().string(), std::to_string(rejection.row), rejection.cause});
    }
    showJobReport(tr("Imported %n new items. The workspace has %1 %2", nullptr, static_cast<int>(report.added))
                      .arg(toQString(describeImport(report)), toQString(joinStrings(report.notes, " "))),
                  table);
}

void CatalogPage::showDownloadReport(const DownloadReport& report) {
    ReportTable table{.header = {tr("Address").toStdString(), tr("Cause").toStdString()}};
    for (const auto& [url, cause] : report.failures) {
        table.rows.push_back({url, cause});
    }
    showJobReport(tr("%1 photos fetched, %2 failed.").arg(report.downloadedCount).arg(table.rows.size()), table);
}

void CatalogPage::showJobReport(const QString& summary, const ReportTable& rejectedRows) {
    reportLabel_->setText(summary);
    reportLabel_->setVisible(!summary.isEmpty());
    rejectedRowTable_->setTable(rejectedRows);
    const int tabIndex = tabs_->indexOf(rejectedRowTable_);
    tabs_->setTabText(tabIndex, tr("Left out (%L1)").arg(rejectedRows.rows.size()));
    tabs_->setTabVisible(tabIndex, !rejectedRows.rows.empty());
    tabs_->setCurrentIndex(rejectedRows.rows.empty() ? 0 : tabIndex);
}

} // namespace goeswith
