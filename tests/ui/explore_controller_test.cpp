#include "tests/ui/controller_fixture.h"
#include "ui/explore/explore_controller.h"
#include "ui/explore/set_controller.h"

namespace goeswith {

class ExploreControllerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void inactiveControllerDefersItsRequest() {
        ControllerFixture fixture;
        const Run run = fixture.train("popularity");
        ExploreController controller(fixture.session);
        const QSignalSpy requests(&controller, &ExploreController::requestStarted);
        fixture.openWorkspace();
        fixture.waitUntil([&] { return controller.hasSeed(); });
        QCOMPARE(requests.size(), 0);
        // The default model has no run, so the newest complement run is selected.
        QVERIFY(controller.getVariants().getConfig() == run.config);

        fixture.waitForSignal(controller, &ExploreController::resultsChanged, [&] { controller.setActive(true); });
        const CategoryIndex target = controller.getRequest().targetCategory;
        const std::vector<Card> cards = controller.getResults().currentRow.value_or(ResultRow()).cards;
        QVERIFY(target != fixture.getCatalog().getCategory(controller.getRequest().seedItem));
        QCOMPARE(cards.size(), 20);
        for (const Card& card : cards) {
            QCOMPARE(fixture.getCatalog().getCategory(card.item), target);
        }
    }

    void selectedTargetPersistsOnlyForSeedsThatLinkToIt() {
        ControllerFixture fixture;
        ExploreController controller(fixture.session);
        fixture.openWorkspace();
        fixture.waitUntil([&] { return controller.hasSeed(); });
        const auto selectSeedIn = [&](CategoryIndex category, std::size_t index) {
            controller.selectSeedItem(fixture.getCatalog().getCategoryItems(category)[index]);
        };
        selectSeedIn(0, 0);
        QCOMPARE(controller.getTargets().back().category, 0);
        const CategoryIndex secondTarget = controller.getTargets().at(1).category;
        controller.selectTarget(secondTarget);
        selectSeedIn(0, 1);
        QCOMPARE(controller.getRequest().targetCategory, secondTarget);
        selectSeedIn(secondTarget, 0);
        QCOMPARE(controller.getRequest().targetCategory, controller.getTargets().front().category);
        QVERIFY(controller.getRequest().targetCategory != secondTarget);

        controller.selectTarget(noCategory);
        selectSeedIn(0, 0);
        QCOMPARE(controller.getRequest().targetCategory, noCategory);
    }

    void pinnedVariantIsTheBaselineAndIsBookmarked() {
        ControllerFixture fixture;
        const Run otherRun = fixture.train("popularity", true);
        const Run pinnedRun = fixture.train("popularity");
        ExploreController controller(fixture.session);
        controller.setActive(true);
        fixture.openWorkspace();
        fixture.waitUntil([&] { return controller.getResults().currentRow.has_value(); });
        controller.getVariants().pin();
        QVERIFY(controller.getPendingReason() == ExploreController::PendingReason::Pinned);
        fixture.waitForSignal(controller, &ExploreController::resultsChanged,
                              [&] { controller.getVariants().selectConfig(otherRun.config); });
        QVERIFY(fixture.getJobs().empty());
        const std::vector<Card> pinnedCards = controller.getResults().pinnedRows.at(0).cards;
        const std::vector<Card> cards = controller.getResults().currentRow.value_or(ResultRow()).cards;
        QCOMPARE(cards.size(), 20);
        for (const Card& card : cards) {
            const auto pinned = std::ranges::find(pinnedCards, card.item, &Card::item);
            QCOMPARE(card.baselineRank.value_or(-1), pinned == pinnedCards.end() ? 0 : pinned->rank);
        }

        const Bookmark bookmark = controller.makeBookmark().value_or(Bookmark());
        QVERIFY(bookmark.configs == (std::vector{pinnedRun.config, otherRun.config}));
        controller.getVariants().unpin(0);
        controller.selectTarget(noCategory);
        QVERIFY(!controller.makeBookmark());
        controller.restoreBookmark(bookmark);
        QVERIFY(controller.makeBookmark() == bookmark);
    }

    void togglesKeepOneLossAndQueueUntrainedVariants() {
        ControllerFixture fixture;
        ExploreController controller(fixture.session);
        fixture.openWorkspace();
        VariantController& variants = controller.getVariants();
        const auto getToggle = [&](const std::string& key) {
            const std::vector<ToggleState> toggles = variants.getToggles();
            return toggles.at(
                std::ranges::find(toggles, key, [](const ToggleState& toggle) { return toggle.parameter->key; }) -
                toggles.begin());
        };
        QVERIFY(controller.getPendingReason() == ExploreController::PendingReason::Untrained);
        QVERIFY(getToggle(setting::image).disabledReason == DisabledReason::NoImages);
        QVERIFY(getToggle(setting::tripletLoss).isLastLoss);

        variants.selectToggle(setting::cycleLoss, true);
        QVERIFY(getToggle(setting::tripletLoss).isEnabled());
        QCOMPARE(fixture.getJobs().size(), 1);
        QVERIFY(getTrainingConfig(fixture.getJobs().front()) == variants.getConfig());
    }

    void replacingASetItemChangesOnlyItsSlot() {
        ControllerFixture fixture;
        const Run run = fixture.train("popularity");
        SetController controller(fixture.session);
        controller.setActive(true);
        fixture.openWorkspace();
        const auto model = fixture.session.getContext()->getModelCache().loadModel(run);
        fixture.waitForSignal(controller, &SetController::setChanged, [&] { controller.setSeed(model, 0); });
        const std::vector<SetController::Slot> before = controller.getSlots();
        QCOMPARE(before.size(), 2);
        fixture.waitForSignal(controller, &SetController::setChanged, [&] { controller.replaceItem(before[0].item); });
        QVERIFY(controller.getSlots().at(0).item != before[0].item);
        QCOMPARE(controller.getSlots().at(1).item, before[1].item);

        // No item fits this budget, so only the locked one remains.
        controller.toggleLock(before[1].item);
        fixture.waitForSignal(controller, &SetController::setChanged, [&] { controller.setBudget(1); });
        QCOMPARE(controller.getSlots().at(0).item, noItem);
        QCOMPARE(controller.getSlots().at(1).item, before[1].item);
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::ExploreControllerTest)
#include "explore_controller_test.moc"
