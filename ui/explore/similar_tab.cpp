#include "ui/explore/similar_tab.h"

#include "app/services/recommendation/recommendation_text.h"
#include "ui/common/card_menu.h"
#include "ui/common/card_view.h"
#include "ui/common/model_run_view.h"
#include "ui/common/widget_factory.h"

namespace goeswith {

SimilarTab::SimilarTab(Session& session) : controller_(session) {
    auto* cardView = new CardView(session.getThumbnails(), CardView::Mode::Grid, "similar");
    auto* runView = new ModelRunView(session, {ModelDefinition::Family::Neighbors}, cardView);
    setLayout(makeColumn({makeRow({makeLabel(tr("Alike by"), "quiet"), runView->getModelSelector(), 1}), runView}));
    installCardMenu(*cardView, session, [] { return noItem; });

    controller_.trackVisibility(*this);
    connect(runView, &ModelRunView::runChanged, this, [this, runView] { controller_.setRun(runView->getRun()); });
    connect(cardView, &CardView::itemActivated, &session.getNavigator(), &Navigator::seedRequested);
    connect(&controller_, &SimilarItemsController::responseChanged, this,
            [this, cardView, runView](const RecommendResponse& response) {
                cardView->getModel().setCards(controller_.getContext(), makeCards(response.suggestions));
                if (response.loadedModel) {
                    runView->showMessage(toQString(describeEmptyList(response.emptyReason)));
                }
            });
}

} // namespace goeswith
