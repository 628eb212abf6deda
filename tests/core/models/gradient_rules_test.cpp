#include "core/models/neural/alcir_network.h"
#include "core/models/neural/optimizer.h"

#include <QTest>

#include <numeric>
#include <set>

namespace goeswith {
namespace {

using ModuleNames = std::set<std::string>;

/// Returns the paper's options with `member` set to false.
alcir::Options disableOption(bool alcir::Options::* member, alcir::Options options = {}) {
    options.*member = false;
    return options;
}

/// A small ALCIR network with one fixed batch, which can take an optimizer step on any one of its losses.
class AlcirFixture {
public:
    explicit AlcirFixture(alcir::Options options = {}) {
        options.embeddingSize = 8;
        options.hiddenSize = 16;
        options.weightDecay = 0;
        options.margin = 2;
        network_ = std::make_shared<alcir::Alcir>(options, InputShape{.denseWidth = 6, .categoryCount = 4});
        initializeParameters(*network_, 1);
        optimizer_ = std::make_unique<Optimizer>(*network_, options);
        Random random(1);
        inputs_.dense = Matrix(24, 6);
        inputs_.blocks = {{.offset = 0, .width = 6, .isText = false}};
        std::generate_n(inputs_.dense.data(), 24 * 6, [&] { return random.nextFloatInRange(-1, 1); });
        ItemPairs pairs;
        for (int row = 0; row < 24; ++row) {
            inputs_.terms.endRow();
            inputs_.categories.push_back(row % 3);
            inputs_.priceBins.push_back(row % 5);
            pairs.push_back({.seedItem = row, .complement = (row + 1) % 24});
        }
        const std::vector<int> coldSlots(24, -1);
        const BatchSampler sampler(pairs, inputs_.categories, coldSlots, network_->getSamplingOptions());
        std::vector<int> examples(pairs.size());
        std::ranges::iota(examples, 0);
        batch = sampler.sampleBatch(examples, random);
        saveParameters(*network_, "", initialParameters_);
    }

    std::vector<LossTerm> computeLosses() const {
        Random random(2);
        return network_->computeLosses(inputs_, batch, random);
    }

    Tensor computeLoss(const std::string& name) const {
        const std::vector<LossTerm> losses = computeLosses();
        return std::ranges::find(losses, name, &LossTerm::name)->value;
    }

    /// Returns the top-level modules whose parameters the step changed.
    ModuleNames stepOnLoss(const std::string& name) {
        optimizer_->step(computeLoss(name), 1e-4F);
        saveParameters(*network_, "", updatedParameters);
        ModuleNames changedModules;
        for (const std::string& tensorName : updatedParameters.getTensorNames()) {
            if (!borrowTensor(updatedParameters, tensorName).equal(borrowTensor(initialParameters_, tensorName))) {
                changedModules.insert(tensorName.substr(0, tensorName.find('.')));
            }
        }
        return changedModules;
    }

    /// Returns the change of loss `name` if only `module` takes the last step.
    float computeLossChange(const std::string& module, const std::string& name) {
        SafetensorsFile mixedParameters = initialParameters_;
        for (const std::string& tensorName : updatedParameters.getTensorNames()) {
            if (tensorName.starts_with(module)) {
                mixedParameters.shareTensor(tensorName, updatedParameters);
            }
        }
        loadParameters(*network_, "", initialParameters_);
        const auto initialLoss = computeLoss(name).item<float>();
        loadParameters(*network_, "", mixedParameters);
        return computeLoss(name).item<float>() - initialLoss;
    }

    Batch batch;
    SafetensorsFile updatedParameters;

private:
    std::shared_ptr<Network> network_;
    std::unique_ptr<Optimizer> optimizer_;
    ModelInputs inputs_;
    SafetensorsFile initialParameters_;
};

} // namespace

/// Checks which modules each loss updates, as section 5 of the paper prescribes.
class GradientRulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tripletLossUpdatesEncoderAndTranslator() {
        AlcirFixture fixture;
        QVERIFY(fixture.stepOnLoss("triplet") == ModuleNames({"encoder", "translator"}));
        QVERIFY(fixture.computeLossChange("encoder", "triplet") < 0);
        QVERIFY(fixture.computeLossChange("translator", "triplet") < 0);
    }

    void classifierLossUpdatesOnlyClassifier() {
        AlcirFixture fixture;
        QVERIFY(fixture.stepOnLoss("classifier") == ModuleNames({"classifier"}));
        QVERIFY(fixture.computeLossChange("classifier", "classifier") < 0);
    }

    void translatorDescendsWhileClassifierAscends() {
        AlcirFixture fixture;
        QVERIFY(fixture.stepOnLoss("adversarial") == ModuleNames({"classifier", "translator"}));
        QVERIFY(fixture.computeLossChange("translator", "adversarial") < 0);
        QVERIFY(fixture.computeLossChange("classifier", "adversarial") > 0);
    }

    void classifierDescendsWithoutGradientReversal() {
        AlcirFixture fixture(disableOption(&alcir::Options::useGradientReversal));
        fixture.stepOnLoss("adversarial");
        QVERIFY(fixture.computeLossChange("classifier", "adversarial") < 0);
    }

    void classifierGradientReachesEncoderWithoutStopGradient() {
        for (const char* name : {"classifier", "adversarial"}) {
            AlcirFixture fixture(disableOption(&alcir::Options::stopClassifierGradient));
            QVERIFY(fixture.stepOnLoss(name).contains("encoder"));
            QVERIFY(fixture.computeLossChange("encoder", name) < 0);
        }
    }

    void cycleLossUpdatesEncoderTranslatorAndReconstructor() {
        AlcirFixture fixture;
        QVERIFY(fixture.stepOnLoss("cycle") == ModuleNames({"encoder", "reconstructor", "translator"}));
        QVERIFY(fixture.computeLossChange("translator", "cycle") < 0);
        QVERIFY(fixture.computeLossChange("reconstructor", "cycle") < 0);
        QVERIFY(AlcirFixture(disableOption(&alcir::Options::useSeparateReconstructor)).stepOnLoss("cycle") ==
                ModuleNames({"encoder", "translator"}));
    }

    void cycleLossDetachesOnlyItsLabel() {
        AlcirFixture detached;
        AlcirFixture attached(disableOption(&alcir::Options::stopCycleGradient));
        detached.stepOnLoss("cycle");
        attached.stepOnLoss("cycle");
        for (const std::string& name : detached.updatedParameters.getTensorNames()) {
            QVERIFY(
                name.starts_with("encoder") ||
                borrowTensor(detached.updatedParameters, name).equal(borrowTensor(attached.updatedParameters, name)));
        }
        // With the label attached, the encoder follows the full gradient and so lowers the loss more.
        QVERIFY(attached.computeLossChange("encoder", "cycle") <
                std::min(0.0F, detached.computeLossChange("encoder", "cycle")));
    }

    void unlabeledSeedsAffectEveryLossExceptTriplet() {
        AlcirFixture fixture;
        const std::vector<LossTerm> initialLosses = fixture.computeLosses();
        QCOMPARE(initialLosses.size(), 4U);
        QVERIFY(std::erase_if(fixture.batch.auxiliarySeeds,
                              [&](int seed) { return seed >= std::ssize(fixture.batch.positives); }) > 0);
        for (const LossTerm& loss : initialLosses) {
            QCOMPARE(qFuzzyCompare(loss.value.item<float>(), fixture.computeLoss(loss.name).item<float>()),
                     loss.name == "triplet");
        }
    }

    void enabledLossWeightsSumToOne() {
        const auto computePercentages = [](alcir::Options options) {
            options.tripletWeight = 6;
            options.cycleWeight = 3;
            options.classifierWeight = 1;
            QList<int> percentages;
            for (const LossTerm& loss : AlcirFixture(options).computeLosses()) {
                percentages << qRound(100 * loss.weight);
            }
            return percentages;
        };
        QCOMPARE(computePercentages({}), QList({60, 30, 10, 10}));
        QCOMPARE(computePercentages(disableOption(&alcir::Options::useTripletLoss)), QList({75, 25, 25}));
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::GradientRulesTest)
#include "gradient_rules_test.moc"
