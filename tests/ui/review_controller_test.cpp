#include "tests/ui/controller_fixture.h"
#include "ui/review/review_controller.h"
#include "ui/review/review_queue_controller.h"

namespace goeswith {

class ReviewControllerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void onlyARefittedRunIsLoadedAndOnlyWhileActive() {
        using State = ReviewController::State;
        ControllerFixture fixture;
        fixture.train("popularity");
        ReviewController controller(fixture.session);
        fixture.openWorkspace();
        QVERIFY(controller.getState() == State::Untrained);

        const Run run = fixture.train("popularity", true);
        QVERIFY(controller.getState() == State::Loading);
        controller.setActive(true);
        fixture.waitUntil([&] { return controller.getState() == State::Ready; });
        QCOMPARE(controller.getReview()->getLoadedModel()->run.id, run.id);

        // Training again upgrades from the fallback model.
        controller.train();
        const TrainingConfig config = getTrainingConfig(fixture.getJobs().at(0)).value_or(TrainingConfig());
        QCOMPARE(config.modelName, "alcir-plus");
        QVERIFY(config.refit);
    }

    void bulkApprovalIsOneEdit() {
        ControllerFixture fixture;
        fixture.train("popularity", true);
        ReviewController controller(fixture.session);
        controller.setActive(true);
        fixture.openWorkspace();
        fixture.waitUntil([&] { return controller.getReview() != nullptr; });
        fixture.waitForSignal(controller, &ReviewController::approvalFinished, [&] { controller.approveAll(0); });
        QCOMPARE(controller.countReviewedItems(), 300);
        fixture.session.getEdits().undo();
        QCOMPARE(controller.countReviewedItems(), 0);
    }

    void actionsDuringALoadApplyInOrderToTheLoadedEntries() {
        ControllerFixture fixture;
        const Run run = fixture.train("popularity", true);
        ReviewQueueController controller(fixture.session);
        fixture.openWorkspace();
        const auto review = std::make_shared<const Review>(fixture.session.getContext(), run);
        const std::vector<Review::Entry> before = review->getEntries(review->getQueue().front());
        QVERIFY(before.size() > 2);

        controller.setReview(review);
        bool isFinished = false;
        controller.runWhenLoaded([&] { controller.applyAction(RuleAction::Approve); });
        controller.runWhenLoaded([&] { controller.applyAction(RuleAction::Reject); });
        controller.runWhenLoaded([&] { isFinished = true; });
        QVERIFY(!isFinished);
        fixture.waitUntil([&] { return isFinished; });
        const std::vector<Review::Entry>& after = controller.getEntries();
        QCOMPARE(after.at(0).item, before[0].item);
        QVERIFY(after.at(0).action == RuleAction::Approve);
        QVERIFY(!std::ranges::contains(after, before[1].item, &Review::Entry::item));
        QCOMPARE(after.at(2).item, before[2].item);
        QCOMPARE(controller.getCurrentIndex(), 1);

        // A new controller starts at the first product without a decision.
        ReviewQueueController otherController(fixture.session);
        otherController.setReview(review);
        QCOMPARE(otherController.getPosition(), 1);
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::ReviewControllerTest)
#include "review_controller_test.moc"
