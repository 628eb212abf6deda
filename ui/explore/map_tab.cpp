#include "ui/explore/map_tab.h"

#include "ui/common/widget_factory.h"
#include "ui/explore/category_link_matrix.h"

namespace goeswith {

MapTab::MapTab(Session& session)
    : controller_(session), legendLabel_(makeNoteLabel()), mapView_(new MapView(session.getThumbnails())),
      linkMatrix_(new CategoryLinkMatrix) {
    QComboBox* scopeSelector = makeComboBox(tr("What the map shows"), "mapScope");
    // In the order of MapController::Scope.
    scopeSelector->addItems({tr("Target category"), tr("Whole catalog"), tr("Category links")});
    QBoxLayout* header = makeRow({scopeSelector, legendLabel_});
    header->setStretchFactor(legendLabel_, 1);
    QBoxLayout* layout = makeColumn({header, mapView_, linkMatrix_});
    layout->setStretchFactor(mapView_, 1);
    layout->setStretchFactor(linkMatrix_, 1);
    setLayout(layout);
    linkMatrix_->hide();

    controller_.trackVisibility(*this);
    connect(scopeSelector, &QComboBox::currentIndexChanged, this,
            [this](int index) { controller_.setScope(static_cast<MapController::Scope>(index)); });
    connect(mapView_, &MapView::itemActivated, &session.getNavigator(), &Navigator::seedRequested);
    connect(&controller_, &MapController::stateChanged, this, &MapTab::showState);
    connect(&controller_, &MapController::layoutChanged, this, [this] {
        mapView_->setItems(controller_.getContext(), controller_.getLayout().items, controller_.getLayout().positions);
    });
}

void MapTab::setResults(std::shared_ptr<const LoadedModel> model, CategoryIndex targetCategory,
                        std::vector<MapView::Marker> markers) {
    mapView_->setMarkers(std::move(markers));
    controller_.setModel(std::move(model), targetCategory);
}

void MapTab::showState(MapController::State state) {
    linkMatrix_->setVisible(state == MapController::State::CategoryLinks);
    mapView_->setVisible(state != MapController::State::CategoryLinks);
    switch (state) {
    case MapController::State::CategoryLinks:
        linkMatrix_->setGraph(controller_.getModel()->dataset.getCatalog(),
                              controller_.getModel()->labelStatistics->categoryGraph);
        legendLabel_->setText(tr("Training labels from each row's category to each column's."));
        break;
    case MapController::State::NoVectors:
        legendLabel_->setText(tr("This model has no item vectors to map."));
        break;
    case MapController::State::Computing:
        legendLabel_->setText(tr("Laying the map out…"));
        break;
    case MapController::State::Ready:
        QStringList sentences{tr("Diamonds are the translated seed, frames its neighbours. Scroll to zoom.")};
        if (controller_.getLayout().items.size() == MapController::maxItemCount) {
            sentences << tr("The map shows a sample of the items.");
        }
        legendLabel_->setText(sentences.join(' '));
        break;
    }
}

} // namespace goeswith
