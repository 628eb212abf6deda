#include "tests/ui/controller_fixture.h"
#include "ui/customers/customers_controller.h"
#include "ui/customers/factor_controller.h"

namespace goeswith {

class CustomersControllerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void customerIsFoundByImportedIdAndGetsUnownedItems() {
        ControllerFixture fixture;
        importToyCustomers(fixture.tempDir, fixture.workspaceDirectory);
        const Run run = fixture.train("bestsellers", true);
        CustomersController controller(fixture.session);
        controller.setActive(true);
        fixture.openWorkspace();
        QCOMPARE(controller.getMatches().size(), 240);
        controller.setQuery(" u17 ");
        QCOMPARE(controller.getMatches().size(), 1);

        controller.selectCustomer(controller.getMatches().front());
        fixture.waitForSignal(controller, &CustomersController::recommendationsChanged,
                              [&] { controller.setRun(&run); });
        const std::vector<Interaction> history = controller.listHistory();
        QVERIFY(!history.empty());
        QCOMPARE(controller.getRecommendations().suggestions.size(), 20);
        for (const ScoredItem& suggestion : controller.getRecommendations().suggestions) {
            QVERIFY(!std::ranges::contains(history, suggestion.item, &Interaction::item));
        }

        // A reload renumbers the customers, so the selection must not survive it.
        fixture.openWorkspace();
        QCOMPARE(controller.getCustomer(), noCustomer);
    }

    void renamedFactorStaysSelected() {
        ControllerFixture fixture;
        importToyCustomers(fixture.tempDir, fixture.workspaceDirectory);
        const Run run = fixture.train("als-implicit", true);
        FactorController controller(fixture.session);
        controller.setActive(true);
        fixture.openWorkspace();
        fixture.waitForSignal(controller, &FactorController::factorsLoaded, [&] { controller.setRun(&run); });
        controller.setCurrentIndex(1);
        fixture.waitForSignal(controller, &FactorController::factorsLoaded,
                              [&] { controller.renameCurrentFactor(" Rustic "); });
        QCOMPARE(controller.getFactors().at(1).name, "Rustic");
        QCOMPARE(controller.getCurrentIndex(), 1);
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::CustomersControllerTest)
#include "customers_controller_test.moc"
