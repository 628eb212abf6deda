#include "app/jobs/job_queue.h"
#include "app/services/training/run_evaluation.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "database/formats/file_io.h"
#include "tests/support/test_environment.h"

#include <QImage>
#include <QProcess>
#include <QSignalSpy>
#include <QTest>

#include <format>

namespace goeswith {
namespace {

Json runForJson(const std::vector<std::string>& arguments) {
    const ProcessResult result = runProgram(arguments);
    return result.exitCode == 0 ? Json::parse(result.standardOutput.toStdString())
                                : throw std::runtime_error(result.standardError.toStdString());
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

    TemporaryDirectory tempDir_;
    std::string toyWorkspace_ = (tempDir_ / "toy").string();

    /// Trains the default model as the run "a&b_5%" on first use.
    void ensureDefaultRun() const {
        if (!std::ranges::contains(listRuns(WorkspaceContext(toyWorkspace_).getData()), "a&b_5%", &Run::name)) {
            QCOMPARE(runProgram({"train", toyWorkspace_, "--name", "a&b_5%"}).exitCode, 0);
        }
    }

private Q_SLOTS:
    void initTestCase() {
        isolateUserDirectories(tempDir_);
        importToyCatalog(tempDir_, toyWorkspace_);
    }

    void workspaceArgumentOpensWindowIgnoringWorkingDirectoryLibraries() {
        tempDir_.createFile("here/libQt6Core.so.6", "no library");
        QProcess window;
        window.setWorkingDirectory((tempDir_ / "here").c_str());
        window.start(GOESWITH_PROGRAM, {toyWorkspace_.c_str()});
        const Path settings = tempDir_ / "XDG_CONFIG_HOME/GoesWith/GoesWith.conf";
        QTRY_VERIFY_WITH_TIMEOUT(std::filesystem::exists(settings) && readFile(settings).contains("recent="), 60'000);
        QCOMPARE(window.state(), QProcess::Running);
        window.kill();
        QVERIFY(window.waitForFinished());
    }

    void importPrintsCounts() {
        const Json counts =
            runForJson({"import", (tempDir_ / "new").string(), "--items",
                        tempDir_.createFile("new.csv", "Nr,category\n1,A\n,B\n"), "--column", "id=Nr", "--json"});
        QCOMPARE(QList<int>({counts.at("items"), counts.at("categories"), counts.at("rejected")}), QList({1, 1, 1}));
    }

    void recommendMatchesEvaluatedLists() {
        ensureDefaultRun();
        const WorkspaceContext context(toyWorkspace_);
        const Catalog& catalog = context.getCatalog();
        const auto results =
            evaluateRun(*context.getModelCache().loadModel(findRunByName(context.getData(), "a&b_5%")));
        QVERIFY(!results.empty());
        std::string queries = "seed_id,category\n";
        QStringList expected{"seed_id,category,rank,item_id"};
        for (const QueryResult& result : results) {
            const std::string query =
                catalog[result.query.seedItem].id + ',' + catalog.getCategoryName(result.query.target);
            queries += query + '\n';
            for (int rank = 0; const ItemIndex item : result.topItems) {
                expected << QString::fromStdString(std::format("{},{},{}", query, ++rank, catalog[item].id));
            }
        }
        QStringList actual = runProgram({"recommend", toyWorkspace_, "--run", "a&b_5%", "--queries",
                                         tempDir_.createFile("queries.csv", queries)})
                                 .standardOutput.trimmed()
                                 .split('\n');
        std::ranges::transform(actual, actual.begin(), [](const QString& line) { return line.section(',', 0, 3); });
        QCOMPARE(actual, expected);
        QCOMPARE(runForJson({"evaluate", toyWorkspace_, "--run", "a&b_5%", "--json"}).dump(),
                 Json(summarizeResults(catalog, results)).dump());
    }

    void invalidInputExitsWithStatusTwo_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("cause");
        tempDir_.createFile("bad.csv", "seed_id,category\n00.0.0,Lamps\n00.0.0,Sofas\n");
        for (const auto& [arguments, cause] : {std::pair("train --name a&b_5%", "already named"),
                                               {"train --model x", "no model"},
                                               {"train --set colour=1", "no setting"},
                                               {"train --set batch=0.5", "whole number"},
                                               {"train --set triplet=off", "One loss"},
                                               {"train --set backbone=vgg", "no backbone"},
                                               {"evaluate --run x", "no run"},
                                               {"evaluate", "--run is required"},
                                               {"recommend --run a&b_5% --item x", "not in the catalog"},
                                               {"recommend --run a&b_5% --queries bad.csv", "bad.csv: Row 3"},
                                               {"import --items gone.csv", "gone.csv: There is no such file"},
                                               {"sample", "already holds a catalog"}}) {
            QTest::newRow(arguments) << arguments << cause;
        }
    }

    void invalidInputExitsWithStatusTwo() {
        ensureDefaultRun();
        const QFETCH(QString, arguments);
        const QFETCH(QString, cause);
        std::vector<std::string> commandArguments;
        for (const QString& argument : arguments.split(' ')) {
            commandArguments.push_back(argument.endsWith(".csv") ? (tempDir_ / argument.toStdString()).string()
                                                                 : argument.toStdString());
        }
        commandArguments.insert(commandArguments.begin() + 1, toyWorkspace_);
        const ProcessResult result = runProgram(commandArguments);
        QCOMPARE(result.exitCode, 2);
        QVERIFY2(result.standardError.contains(cause), qPrintable(result.standardError));
        QCOMPARE(result.standardOutput, "");
    }

    void recommendAcceptsExternalImageAndMissingWeightsSuggestColorBackbone() {
        const std::string sample = (tempDir_ / "sample").string();
        QCOMPARE(runForJson({"sample", sample, "--json"}).value("items", 0), 1008);
        const ProcessResult offlineResult = runProgram({"train", sample, "--set", "backbone=dinov2-small"});
        QCOMPARE(offlineResult.exitCode, 1);
        QVERIFY(offlineResult.standardError.contains("\"colour\""));
        QCOMPARE(runProgram({"train", sample, "--name", "quick", "--set", "epochs=1"}).exitCode, 0);
        const ProcessResult result = runProgram({"recommend", sample, "--run", "quick", "--image",
                                                 tempDir_.createFile("new.png", makeSolidPng(0x24365f)),
                                                 "--seed-category", "Tops", "--category", "Bags", "-k", "3"});
        QCOMPARE(result.standardOutput.count(",Bags,"), 3);
        const ProcessResult rejectedResult = runProgram(
            {"recommend", sample, "--run", "quick", "--image", tempDir_.createFile("words.png", "no photo")});
        QCOMPARE(rejectedResult.exitCode, 2);
        QVERIFY(rejectedResult.standardError.contains("words.png"));
    }

    void compareWritesPaperTablesAndFigures() {
        const Path outputDirectory = tempDir_ / "report";
        const Json report = runForJson({"compare", toyWorkspace_, "--seeds", "2", "--set", "epochs=1", "--set",
                                        "hidden=16", "--out", outputDirectory.string(), "--json"});
        QMap<QString, int> rows;
        for (const Json& table : report.at("tables")) {
            rows[QString::fromStdString(table.at("name"))] = static_cast<int>(table.at("rows").size());
        }
        QCOMPARE(rows, (QMap<QString, int>{{"table-1", 8},
                                           {"table-2", 7},
                                           {"table-3", 7},
                                           {"table-4", 5},
                                           {"design", 5},
                                           {"figure-2", 7},
                                           {"label-share", 3}}));
        QVERIFY(readFile(outputDirectory / "figure-2.pdf").starts_with("%PDF"));
        QVERIFY(!QImage(QString::fromStdString((outputDirectory / "label-share.png").string())).allGray());
        QVERIFY(readFile(outputDirectory / "table-4.tex").contains("triplet + cycle &"));
        const QString html = QString::fromStdString(readFile(outputDirectory / "report.html"));
        QVERIFY(html.contains(QString::fromStdString(WorkspaceContext(toyWorkspace_).getData().getFingerprint())) &&
                html.count("src=\"data:") == 2 && html.count("src=") == 2);
    }

    void ablateTuneAndVectorExportSucceed() {
        ensureDefaultRun();
        QCOMPARE(runForJson({"ablate", toyWorkspace_, "--model", "alcir", "--set", "epochs=1", "--json"})
                     .at("tables")
                     .at(0)
                     .at("rows")
                     .size(),
                 7);
        const std::size_t runCount = listRuns(WorkspaceContext(toyWorkspace_).getData()).size();
        const auto tuneMargin = [&](const std::string& seconds) {
            return runForJson({"tune", toyWorkspace_, "--model=p-companion", "--set=epochs=2", "--set=dimensions=64",
                               "--set=hidden=128", "--set=learning_rate=0.002", "--set=weight_decay=0.3", "--seconds",
                               seconds, "--json"});
        };
        const Json tuned = tuneMargin("1000");
        QCOMPARE(tuned.at("trials").at("rows").size(), 4);
        QCOMPARE(std::format("{:.4f}", findRunByName(WorkspaceContext(toyWorkspace_).getData(), tuned.at("best"))
                                           .validationNdcg.value_or(0)),
                 tuned.at("trials").at("rows").at(0).at(0).get<std::string>());
        QCOMPARE(runForJson({"models", toyWorkspace_, "--json"}).at("runs").size(), runCount + 1);
        QCOMPARE(tuneMargin("0.000001").at("trials").at("rows").size(), 1);
        QCOMPARE(runProgram({"export", toyWorkspace_, "--run", "a&b_5%", "--vectors", (tempDir_ / "v.npy").string()})
                     .exitCode,
                 0);
        const WorkspaceContext context(toyWorkspace_);
        QCOMPARE(readFile(tempDir_ / "v.npy").size(),
                 128 + context.getCatalog().size() * context.getModelCache()
                                                         .loadModel(findRunByName(context.getData(), "a&b_5%"))
                                                         ->recommender->getCandidateVectors()
                                                         .getRow(0)
                                                         .size_bytes());
    }

    void compareRejectsRunWithStaleFingerprint() {
        const std::string changed = (tempDir_ / "changed").string();
        importToyCatalog(tempDir_, changed);
        QCOMPARE(runProgram({"train", changed, "--model", "popularity", "--name", "old"}).exitCode, 0);
        QCOMPARE(runProgram({"compare", changed, "--run", "old"}).exitCode, 0);
        QCOMPARE(runProgram({"import", changed, "--sets",
                             tempDir_.createFile("more.csv", "set_id,item_id\nx,00.0.0\nx,00.1.1\n")})
                     .exitCode,
                 0);
        QVERIFY(runProgram({"compare", changed, "--run", "old"}).standardError.contains("other data"));
    }

    void canceledWorkerExitsWithoutStoringRun() {
        const WorkspaceContext context(toyWorkspace_);
        const std::size_t runCount = listRuns(context.getData()).size();
        JobQueue queue(GOESWITH_PROGRAM);
        queue.setWorkspace(QString::fromStdString(toyWorkspace_));
        const QSignalSpy succeeded(&queue, &JobQueue::succeeded);
        const Job longJob = makeTrainJob(
            "endless", makeTrainingConfig(context.getData(), "alcir", {{"epochs", 1000}, {"patience", 1000}}));
        queue.enqueue(longJob);
        queue.enqueue(makeTrainJob("quick", makeTrainingConfig(context.getData(), "popularity"), "quick"));
        queue.enqueue(longJob);
        QCOMPARE(queue.getJobs().size(), 2);
        QTRY_VERIFY_WITH_TIMEOUT(!queue.getCurvePoints().empty(), 60'000);
        const QSignalSpy result(queue.findChild<QProcess*>(), &QProcess::finished);
        queue.cancel();
        QTRY_COMPARE_WITH_TIMEOUT(succeeded.size(), 1, 60'000);
        QTRY_COMPARE(result.size(), 1);
        QCOMPARE(listRuns(context.getData()).size(), runCount + 1);
        QCOMPARE(listRuns(context.getData()).back().name, "quick");
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::CommandLineTest)
#include "command_line_test.moc"
