// Measurements for the benchmark scripts that the command line does not expose. Each subcommand prints JSON.

#include "app/services/recommendation/batch_recommendations.h"
#include "app/services/recommendation/image_search.h"
#include "app/services/training/runs.h"
#include "app/workspace/image_embedding.h"
#include "core/evaluation/protocol.h"
#include "core/util/random.h"
#include "tests/benchmarks/busy_window.h"
#include "ui/common/card_view.h"
#include "ui/explore/map_view.h"
#include "ui/shell/main_window.h"
#include "ui/shell/theme.h"

#include <QApplication>
#include <QComboBox>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QTabWidget>
#include <QTest>
#include <QTimer>

#include <iostream>

namespace goeswith {
namespace {

/// `features BACKBONE fp32|native IMAGE...`: returns the images' network features, concatenated.
Json computeBackboneFeatures(const std::vector<std::string>& arguments) {
    const Backbone& backbone = findBackbone(arguments.at(0));
    std::vector<Image> images;
    for (const std::string& file : std::span(arguments).subspan(2)) {
        images.push_back(loadImage(file, backbone.imageSize).value_or(Image()));
    }
    const Matrix features =
        loadImageEncoder(backbone, {}, {}, arguments.at(1) == "fp32" ? Precision::Float32 : Precision::Native)
            ->embed(images);
    return std::vector(features.getValues().begin(), features.getValues().end());
}

/// `guess WORKSPACE BACKBONE`: returns the accuracy of predicting a test item's category from its image.
Json measureCategoryAccuracy(const std::vector<std::string>& arguments) {
    const auto context = std::make_shared<const WorkspaceContext>(arguments.at(0));
    const auto features = context->getFeatureProvider().getFeatures(arguments.at(1));
    ImageSearch search(context);
    double testItemCount = 0;
    double correctCount = 0;
    double correctByNameCount = 0;
    for (ItemIndex item = 0; item < context->getCatalog().size(); ++item) {
        if (context->getCatalog()[item].split == DataSplit::Test) {
            const CategoryIndex expectedCategory = context->getCatalog().getCategory(item);
            ++testItemCount;
            correctCount +=
                search.predictCategory(features->getRow(item), arguments[1], DataSplit::Validation) == expectedCategory
                    ? 1
                    : 0;
            correctByNameCount += arguments[1] == textSearchBackboneName &&
                                          search.predictCategoryByName(features->getRow(item)) == expectedCategory
                                      ? 1
                                      : 0;
        }
    }
    return {{"accuracy", correctCount / testItemCount}, {"by_name_alone", correctByNameCount / testItemCount}};
}

double measureMilliseconds(const std::function<void()>& operation) {
    QElapsedTimer timer;
    timer.start();
    operation();
    return std::round(static_cast<double>(timer.nsecsElapsed()) / 1e5) / 10;
}

Json computeMedianAndMax(std::vector<double> durationsMs) {
    std::ranges::sort(durationsMs);
    return {durationsMs[durationsMs.size() / 2], durationsMs.back()};
}

/// Returns the milliseconds from calling `action` until `view` has been reset and repainted.
double measureUntilPainted(CardView& view, const std::function<void()>& action) {
    QEventLoop eventLoop;
    QObject::connect(&view.getModel(), &QAbstractItemModel::modelReset, &eventLoop, &QEventLoop::quit,
                     Qt::QueuedConnection);
    return measureMilliseconds([&] {
        action();
        QTimer::singleShot(60'000, &eventLoop, [&] { eventLoop.exit(1); });
        if (eventLoop.exec() != 0) {
            throw std::runtime_error("The card view was not reset within 60 s.");
        }
        view.window()->repaint();
    });
}

void waitUntil(const std::function<bool()>& predicate) {
    if (!QTest::qWaitFor(predicate, 120'000)) {
        throw std::runtime_error("The window did not reach the expected state within 120 s.");
    }
}

double measureIndexRecall(const WorkspaceContext& context, const Run& run) {
    const std::vector<CategoryQuery> queries = getValidationQueries(context.getSnapshot());
    const auto querySample = std::span(queries).first(std::min<std::size_t>(queries.size(), 2000));
    const auto exact =
        recommendForQueries(*context.getModelCache().loadModel(run), context.getRules(), querySample, {});
    const auto indexed = recommendForQueries(*context.getModelCache().loadModel(run), context.getRules(), querySample,
                                             {.search = SearchMode::IndexIfReady});
    return std::inner_product(indexed.begin(), indexed.end(), exact.begin(), 0.0, std::plus(), computeRecall) /
           querySample.size();
}

/// `window WORKSPACE RUN`: returns the latencies in milliseconds of opening, clicking, typing and scrolling, and the
/// recall of the index under the workspace's filters.
Json measureWindowLatency(const std::vector<std::string>& arguments) {
    followSystemTheme();
    Session session(QApplication::applicationDirPath() + "/goeswith");
    MainWindow window(session);
    const auto* explore = window.findChild<QTabWidget*>("exploreTabs")->parentWidget();
    auto* seeds = explore->findChild<CardView*>("seedGrid");
    auto* cards = window.findChild<CardView*>("suggestions");
    Json results{{"catalog_shown", measureMilliseconds([&] {
                      QObject::connect(&session.getErrors(), &ErrorReporter::errorOccurred,
                                       [](const QString& message) { qFatal() << message; });
                      window.show();
                      session.getWorkspace().open(QString::fromStdString(arguments.at(0)));
                      waitUntil([&] { return seeds->getModel().rowCount() > 0; });
                  })}};
    const Run run = findRunByName(session.getContext()->getData(), arguments.at(1));
    results["first_cards"] = measureMilliseconds([&] {
        Q_EMIT session.getNavigator().configRequested(run.config);
        waitUntil([&] { return cards->getModel().rowCount() > 0; });
    });
    QTest::qWait(3000);
    Random random(1);
    std::map<std::string, std::vector<double>> durationsMs;
    for (int click = 0; click < 100; ++click) {
        const QModelIndex seed =
            seeds->getModel().index(static_cast<int>(random.nextIndex(seeds->getModel().rowCount())));
        durationsMs["scroll"].push_back(measureMilliseconds([&] {
            seeds->scrollTo(seed);
            window.repaint();
        }));
        QTest::qWait(40);
        waitUntil([&] {
            seeds->scrollTo(seed);
            return seeds->viewport()->rect().contains(seeds->visualRect(seed).center());
        });
        durationsMs["click"].push_back(measureUntilPainted(*cards, [&] {
            QTest::mouseClick(seeds->viewport(), Qt::LeftButton, {}, seeds->visualRect(seed).center());
        }));
    }
    for (const QChar character : QString::fromStdString(session.getContext()->getCatalog()[0].title)) {
        durationsMs["key"].push_back(
            measureUntilPainted(*seeds, [&] { explore->findChild<QLineEdit*>("seedSearch")->insert(character); }));
    }
    window.findChild<QTabWidget*>("exploreTabs")->setCurrentIndex(3);
    window.findChild<QComboBox*>("mapScope")->setCurrentIndex(1);
    auto* map = window.findChild<MapView*>("map");
    waitUntil([&] { return map->getItemCount() > 0; });
    for (int step = 0; step < 24; ++step) {
        durationsMs["map"].push_back(measureMilliseconds([&] {
            QTest::keyClick(map, step % 2 == 0 ? Qt::Key_Plus : Qt::Key_Right);
            map->repaint();
        }));
        QTest::qWait(20);
    }
    for (const auto& [name, samples] : durationsMs) {
        results[name] = computeMedianAndMax(samples);
    }
    results["recall"] = measureIndexRecall(*session.getContext(), run);
    return results;
}

/// `flips WORKSPACE RUN...`: returns the milliseconds from selecting each run until its cards are painted. The first
/// run must differ from the one that the window opens with.
Json measureRunSwitches(const std::vector<std::string>& arguments) {
    Session session(QApplication::applicationDirPath() + "/goeswith");
    MainWindow window(session);
    auto* cards = window.findChild<CardView*>("suggestions");
    window.show();
    session.getWorkspace().open(QString::fromStdString(arguments.at(0)));
    waitUntil([&] { return cards->getModel().rowCount() > 0; });
    QTest::qWait(1000);
    std::vector<double> durationsMs;
    for (const std::string& name : std::span(arguments).subspan(1)) {
        durationsMs.push_back(measureUntilPainted(*cards, [&] {
            Q_EMIT session.getNavigator().configRequested(findRunByName(session.getContext()->getData(), name).config);
        }));
        QTest::qWait(1000);
    }
    return durationsMs;
}

} // namespace
} // namespace goeswith

int main(int argumentCount, char** arguments) try {
    const QApplication application(argumentCount, arguments);
    const std::map<std::string, goeswith::Json (*)(const std::vector<std::string>&)> probes{
        {"features", goeswith::computeBackboneFeatures},
        {"guess", goeswith::measureCategoryAccuracy},
        {"window", goeswith::measureWindowLatency},
        {"flips", goeswith::measureRunSwitches},
        {"busy", goeswith::runBusyWindow}};
    const auto probe = probes.at(argumentCount > 1 ? arguments[1] : "");
    std::cout << probe({arguments + 2, arguments + argumentCount}) << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
