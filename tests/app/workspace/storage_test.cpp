#include "app/services/import/catalog_import.h"
#include "app/services/review/edit_history.h"
#include "app/services/review/rule_edits.h"
#include "app/services/training/run_training.h"
#include "app/services/training/runs.h"
#include "app/services/training/scoring_eligibility.h"
#include "app/services/training/training_configs.h"
#include "app/services/workspace_tables.h"
#include "database/formats/file_io.h"
#include "tests/support/test_environment.h"

#include <QTest>

#include <format>

namespace goeswith {
namespace {

namespace fs = std::filesystem;

/// A workspace with the toy catalog and the refitted run "refit".
struct WorkspaceFixture {
    TemporaryDirectory tempDir;
    std::string directory = tempDir / "toy";

    WorkspaceFixture() {
        importToyCatalog(tempDir, directory);
        const WorkspaceContext context(directory);
        trainRun(context, makeTrainingConfig(context.getData(), "popularity", Json::object(), 1, true), "refit", {});
    }

    std::vector<std::string> makeExportCommand(const std::string& format, const Path& file) const {
        return {"export", directory, "--format", format, "--unreviewed", "--assume-no-links", "--out", file};
    }
};

/// Returns a .npy file with a random 300 x 2 float32 array.
std::string makeFeatureFile(std::uint64_t randomSeed) {
    std::string bytes("\x93NUMPY\x01\x00\x76\x00", 10);
    bytes += std::format("{:117}\n", "{'descr': '<f4', 'fortran_order': False, 'shape': (300, 2), }");
    Random random(randomSeed);
    for (int index = 0; index < 600; ++index) {
        bytes.append_range(std::bit_cast<std::array<char, 4>>(random.nextFloat()));
    }
    return bytes;
}

} // namespace

class StorageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void exportOnFullDiskLeavesNoFile_data() {
        QTest::addColumn<QString>("format");
        for (const char* format : {"csv", "magento", "json"}) {
            QTest::newRow(format) << format;
        }
    }
    void exportOnFullDiskLeavesNoFile() {
        const QFETCH(QString, format);
        const WorkspaceFixture workspace;
        std::string items = "id,title,category\n";
        for (int number = 0; number < 1000; ++number) {
            items += std::format("added-item-{},Thing,Lamps\n", number);
        }
        importCatalog(workspace.directory, {.items = workspace.tempDir.createFile("more.csv", items)});
        const Path completeFile = workspace.tempDir / "whole.txt";
        QCOMPARE(runProgram(workspace.makeExportCommand(format.toStdString(), completeFile)).exitCode, 0);
        // Only the last 10 bytes exceed the limit, so a buffered writer fails on flush.
        const ProcessResult result =
            runProgram(workspace.makeExportCommand(format.toStdString(), workspace.tempDir / "out/links.txt"),
                       fs::file_size(completeFile) - 10);
        QCOMPARE(result.exitCode, 1);
        QVERIFY2(result.standardError.contains("links.txt"), qPrintable(result.standardError));
        QVERIFY(fs::is_empty(workspace.tempDir / "out"));
    }

    void modelOrPackOnFullDiskIsNotStored() {
        const WorkspaceFixture workspace;
        const std::vector<std::string> train{"train", workspace.directory, "--model=alcir", "--set=epochs=1",
                                             "--name=run"};
        QCOMPARE(runProgram(train).exitCode, 0);
        const Path model =
            Path(workspace.directory) / "models" /
            (findRunByName(WorkspaceContext(workspace.directory).getData(), "run").checksum + ".safetensors");
        const std::size_t modelSize = fs::file_size(model);

        const Path pack = workspace.tempDir / "toy.goeswith";
        QCOMPARE(runProgram({"pack", workspace.directory, pack}).exitCode, 0);
        QCOMPARE_GT(fs::file_size(pack), modelSize + 1000);
        const std::string packBytes = readFile(pack);
        QCOMPARE(runProgram({"pack", workspace.directory, pack}, packBytes.size() - 100).exitCode, 1);
        QCOMPARE(readFile(pack), packBytes);

        QCOMPARE(runProgram({"delete-run", workspace.directory, "--run=run"}).exitCode, 0);
        QVERIFY(!fs::exists(model));
        QCOMPARE(runProgram(train, modelSize - 10).exitCode, 1);
        QCOMPARE(listRows(workspace.directory, WorkspaceTable::Runs, {0}), "refit");
    }

    void outputNeverOverwritesImportsOrStorage() {
        const WorkspaceFixture workspace;
        const TemporaryDirectory& tempDir = workspace.tempDir;
        fs::copy(tempDir / "sets.csv", tempDir / "copy of sets.csv");
        fs::create_symlink(tempDir / "toy/goeswith.sqlite", tempDir / "link.csv");
        importToyCatalog(tempDir, tempDir / "other");
        const std::string before = readAllFiles(tempDir / "");
        for (const char* name :
             {"items.csv", "copy of sets.csv", "link.csv", "toy/goeswith.sqlite", "toy/goeswith.sqlite-wal",
              "toy/models/new.csv", "other/../toy/cache/new.csv", "other/goeswith.sqlite"}) {
            for (auto command : {workspace.makeExportCommand("csv", tempDir / name),
                                 {"pack", workspace.directory, tempDir / name},
                                 {"embed", workspace.directory, "--shard=1/1", "--out", tempDir / name}}) {
                command.emplace_back("--force");
                QVERIFY2(runProgram(command).exitCode == 2, name);
            }
        }
        QVERIFY(readAllFiles(tempDir / "") == before);
    }

    void overwritingForeignFileRequiresForce() {
        const WorkspaceFixture workspace;
        const std::string file = workspace.tempDir.createFile("toy/report.html", "mine");
        QCOMPARE(runProgram({"train", workspace.directory, "--model=popularity", "--name=scored"}).exitCode, 0);
        for (const auto& command : {workspace.makeExportCommand("csv", file),
                                    {"pack", workspace.directory, file},
                                    {"compare", workspace.directory, "--run=scored", "--out", workspace.directory}}) {
            writeFile(file, "mine");
            QVERIFY(runProgram(command).standardError.contains("--force"));
            QCOMPARE(readFile(file), "mine");
            auto forced = command;
            forced.emplace_back("--force");
            QCOMPARE(runProgram(forced).exitCode, 0);
            QCOMPARE(runProgram(command).exitCode, 0);
        }
    }

    void unpackAcceptsTrailingSeparator() {
        const WorkspaceFixture workspace;
        QCOMPARE(runProgram({"pack", workspace.directory, workspace.tempDir / "toy.goeswith"}).exitCode, 0);
        fs::create_directory(workspace.tempDir / "empty");
        for (const char* name : {"copy/", "empty/"}) {
            QCOMPARE(runProgram({"unpack", workspace.tempDir / name, workspace.tempDir / "toy.goeswith"}).exitCode, 0);
            QCOMPARE(listRows(workspace.tempDir / name, WorkspaceTable::Runs, {0}), "refit");
        }
    }

    void approvalKeepsRunComparableButTriggersRetraining() {
        const WorkspaceFixture workspace;
        const WorkspaceContext before(workspace.directory);
        const TrainingConfig config = makeTrainingConfig(before.getData(), "popularity");
        const Run run = trainRun(before, config, "scored", {});
        const auto approvePair = [&](DataSplit split) {
            const auto getCategoryItems = [&](CategoryIndex category) {
                return before.getCatalog().getCategoryItems(category);
            };
            const auto isInSplit = [&](ItemIndex item) { return before.getCatalog().getSplit(item) == split; };
            applyEdit(before.getRuleRepository(),
                      makeRulesEdit(
                          before.getCatalog(),
                          {makeItemRule(before.getCatalog(), *std::ranges::find_if(getCategoryItems(0), isInSplit),
                                        *std::ranges::find_if(getCategoryItems(1), isInSplit), RuleAction::Approve)}));
        };
        approvePair(DataSplit::Test);
        QCOMPARE(ensureRun(WorkspaceContext(workspace.directory), config, {}).id, run.id);
        approvePair(DataSplit::Train);
        QCOMPARE(runProgram({"compare", workspace.directory, "--run=scored"}).exitCode, 0);
        QVERIFY(ensureRun(WorkspaceContext(workspace.directory), config, {}).getFingerprint() != run.getFingerprint());
    }

    void changedFeaturesInvalidateOnlyDependentRuns_data() {
        QTest::addColumn<QString>("backbone");
        QTest::newRow("imported") << importedBackboneName;
        QTest::newRow("photos") << "colour";
    }
    void changedFeaturesInvalidateOnlyDependentRuns() {
        const QFETCH(QString, backbone);
        const WorkspaceFixture workspace;
        const TemporaryDirectory& tempDir = workspace.tempDir;
        const auto setFeatures = [&](unsigned version) {
            if (backbone == importedBackboneName) {
                importCatalog(workspace.directory,
                              {.items = tempDir / "items.csv",
                               .features = tempDir.createFile("features.npy", makeFeatureFile(version))});
            } else {
                tempDir.createFile("a.png", makeSolidPng(0x0000ff << version) + std::string(version, ' '));
                importCatalog(workspace.directory,
                              {.items = tempDir.createFile("photos.csv", "id,image\n00.0.0,a.png\n")});
            }
        };
        const auto runCompare = [&](const char* run) {
            return runProgram({"compare", workspace.directory, "--run", run});
        };
        setFeatures(0);
        const WorkspaceContext context(workspace.directory);
        const Run run = trainRun(
            context,
            makeTrainingConfig(context.getData(), "alcir", {{"backbone", backbone.toStdString()}, {"epochs", 1}}),
            "reads", {});
        trainRun(context, makeTrainingConfig(context.getData(), "popularity"), "ignores", {});
        setFeatures(0);
        QCOMPARE(runCompare("reads").exitCode, 0);
        setFeatures(16);
        QVERIFY(runCompare("reads").standardError.contains("other features"));
        QCOMPARE(runCompare("ignores").exitCode, 0);
        QVERIFY(ensureRun(WorkspaceContext(workspace.directory), run.config, {}).getFingerprint() !=
                run.getFingerprint());
    }

    void scoringProblemNamesItsCause() {
        using enum ScoringProblem::Kind;
        const WorkspaceFixture workspace;
        const auto findProblemKind = [&](const char* runName, const ScoringRequirements& requirements) {
            const WorkspaceContext context(workspace.directory);
            return findScoringProblem(context.getData(), findRunByName(context.getData(), runName), requirements)
                .transform([](const ScoringProblem& problem) { return problem.kind; });
        };
        importToyCustomers(workspace.tempDir, workspace.directory);
        for (const std::string model : {"popularity", "bestsellers"}) {
            QCOMPARE(runProgram({"train", workspace.directory, "--model", model, "--name", model}).exitCode, 0);
        }
        QVERIFY(findProblemKind("refit", {}) == Refitted);
        QVERIFY(!findProblemKind("popularity", comparisonRequirements));
        QVERIFY(!findProblemKind("bestsellers", {}));
        QVERIFY(findProblemKind("bestsellers", comparisonRequirements) == CustomerProtocol);

        importCatalog(workspace.directory, {.interactions = workspace.tempDir.createFile(
                                                "more.csv", "customer_id,item_id,time\nu0,00.0.0,1800000000\n")});
        QVERIFY(findProblemKind("bestsellers", {}) == TimeSplitChanged);
        importCatalog(workspace.directory,
                      {.sets = workspace.tempDir.createFile("set.csv", "set_id,item_id\nx,00.0.0\nx,00.1.1\n")});
        QVERIFY(!findProblemKind("popularity", {}));
        QVERIFY(findProblemKind("popularity", comparisonRequirements) == OutdatedData);

        const WorkspaceContext context(workspace.directory);
        const std::string trainingId =
            context.getCatalog()[context.getCatalog().getItemsUpTo(DataSplit::Train).front()].id;
        importCatalog(workspace.directory,
                      {.split = workspace.tempDir.createFile("split.csv", "item_id,part\n" + trainingId + ",test\n")});
        QVERIFY(findProblemKind("popularity", {}) == TestItemLeaked);
    }

    void listPrintsEachTable() {
        const TemporaryDirectory tempDir;
        const std::string workspace = tempDir / "shop";
        std::string items = "id,title,category,price,stock\n";
        std::string split = "item_id,part\n";
        for (int number = 0; number < 10; ++number) {
            items +=
                std::format("{},\"A, b\",{},{},\n", number, number < 5 ? "A" : "B", number == 0 ? "1000000.5" : "");
            split += std::format("{},{}\n", number, number == 1 ? "test" : "train");
        }
        importCatalog(workspace,
                      {.items = tempDir.createFile("items.csv", items),
                       .pairs = tempDir.createFile("pairs.csv", "seed_id,complement_id,weight\n0,5,2.5\n1,6,1\n"),
                       .split = tempDir.createFile("split.csv", split),
                       .interactions = tempDir.createFile(
                           "orders.csv", "order_id,customer_id,item_id,quantity,time\n"
                                         "o1,7,2,3,2020-01-01\no2,7,2,-1,2020-01-05\no3,7,3,0,2020-01-06\n")});
        QCOMPARE(runProgram({"train", workspace, "--model=popularity", "--name=first"}).exitCode, 0);
        const auto readTable = [&](const char* table) { return runProgram({"list", workspace, table}).standardOutput; };
        QVERIFY(readTable("items").startsWith(
            "id,title,category,price,stock,status,image\n0,\"A, b\",A,1000000.5,,offered,\n"));
        QCOMPARE(readTable("orders"), "order_id,item_id,quantity\no1,2,2\n");
        QCOMPARE(readTable("links"), "seed_id,rank,complement_id,origin\n");
        QCOMPARE(readTable("labels"), "seed_id,complement_id,weight\n0,5,2.5\n");
        QCOMPARE(readTable("split").toStdString(), split);
        QCOMPARE(readTable("queries"), "seed_id,category\n1,B\n");
        QVERIFY(readTable("runs").contains("\nfirst,popularity,1,false,"));
        QCOMPARE(runProgram({"list", workspace, "customers"}).exitCode, 2);
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::StorageTest)
#include "storage_test.moc"
