#include "core/training/model_definition.h"
#include "core/training/parameter_schema.h"
#include "core/util/error.h"

#include <QTest>

namespace goeswith {
namespace {

enum class Distance { Cosine, Euclidean };

struct OptimizerOptions {
    bool usesDecay = true;
    float decay = 0.1F;
};

struct ExampleOptions {
    int neighborCount = 50;
    Distance distance = Distance::Euclidean;
    OptimizerOptions optimizer;
};

ParameterSchema<ExampleOptions> makeSchema() {
    const auto optimizerSchema = ParameterSchema<OptimizerOptions>()
                                     .add(&OptimizerOptions::usesDecay, {.key = "uses_decay"})
                                     .add(&OptimizerOptions::decay, {.key = "decay", .maxValue = 1})
                                     .activateIf([](const OptimizerOptions& options) { return options.usesDecay; });
    return ParameterSchema<ExampleOptions>()
        .add(&ExampleOptions::neighborCount, {.key = "k", .minValue = 1, .maxValue = 100})
        .include(&ExampleOptions::optimizer, optimizerSchema)
        .add(&ExampleOptions::distance, {.key = "distance", .choices = {"cosine", "euclidean"}});
}

TrainingConfig makeConfig(const Json& overrides = Json::object()) {
    const ModelDefinition model{.name = "example", .parameters = makeSchema().getParameters()};
    return {.modelName = model.name, .settings = model.resolveSettings(overrides)};
}

} // namespace

class ParameterSchemaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void defaultsComeFromMemberInitializers() {
        const std::string expected = R"({"decay":0.1,"distance":"euclidean","k":50,"uses_decay":true})";
        QCOMPARE(makeConfig().settings.dump(), expected);
        QCOMPARE(makeSchema().getParameters({.neighborCount = 7}).at(0).defaultValue.get<int>(), 7);
    }

    void parsesTextIntoTypedMembers() {
        const ExampleOptions options = makeSchema().parse(
            makeConfig({{"k", "3"}, {"uses_decay", "off"}, {"decay", "0.5"}, {"distance", "cosine"}}));
        QCOMPARE(options.neighborCount, 3);
        QVERIFY(!options.optimizer.usesDecay);
        QCOMPARE(options.optimizer.decay, 0.5F);
        QVERIFY(options.distance == Distance::Cosine);
    }

    void keyAbsentFromStoredRunKeepsDefault() {
        const ExampleOptions options = makeSchema().parse({.settings = {{"decay", 0.25}}});
        QCOMPARE(options.neighborCount, 50);
        QCOMPARE(options.optimizer.decay, 0.25F);
    }

    void rejectsInvalidSettings() {
        for (const auto& [key, value] : {std::pair("unknown", "1"),
                                         {"k", "0"},
                                         {"k", "101"},
                                         {"k", "2.5"},
                                         {"decay", "x"},
                                         {"uses_decay", "maybe"},
                                         {"distance", "manhattan"}}) {
            QVERIFY_THROWS_EXCEPTION(InputError, makeConfig({{key, value}}));
        }
        QVERIFY_THROWS_EXCEPTION(InputError, makeSchema().parse({.settings = {{"distance", "manhattan"}}}));
        QVERIFY_THROWS_EXCEPTION(std::logic_error, makeConfig().withSetting("unknown", true));
    }

    void nestedParameterIsActiveOnlyUnderItsCondition() {
        const std::vector<Parameter> parameters = makeSchema().getParameters();
        const TrainingConfig withoutDecay = makeConfig().withSetting("uses_decay", false);
        QCOMPARE(parameters.at(2).key, "decay");
        QVERIFY(parameters[2].isActive(makeConfig()));
        QVERIFY(!parameters[2].isActive(withoutDecay));
        QVERIFY(parameters[0].isActive(withoutDecay));
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::ParameterSchemaTest)
#include "parameter_schema_test.moc"
