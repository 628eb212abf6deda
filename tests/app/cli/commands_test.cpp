// End-to-end tests of the catalog, rule, serving and experiment commands.
#include "database/formats/file_io.h"
#include "tests/support/loopback_server.h"
#include "tests/support/mock_shop.h"
#include "tests/support/test_environment.h"

#include <QProcess>
#include <QTest>

#include <format>

namespace goeswith {
namespace {

/// A temporary workspace that commands run on.
struct CommandFixture {
    CommandFixture() { isolateUserDirectories(tempDir); }

    /// Runs the command `arguments[0]` with the workspace as its first argument.
    ProcessResult runCommand(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin() + 1, workspace);
        return runProgram(arguments);
    }

    /// Returns the command's standard output; throws its standard error if it fails.
    QString readOutput(const std::vector<std::string>& arguments) const {
        const ProcessResult process = runCommand(arguments);
        if (process.exitCode != 0) {
            throw std::runtime_error(process.standardError.toStdString());
        }
        return process.standardOutput;
    }

    std::vector<CsvRecord> readCsvOutput(const std::vector<std::string>& arguments) const {
        return parseCsv(readOutput(arguments).toStdString());
    }

    void importItems(std::string_view table) const {
        readOutput({"import", "--items", tempDir.createFile("items.csv", table)});
    }

    TemporaryDirectory tempDir;
    Path workspace = tempDir / "workspace";
};

} // namespace

class CommandsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void decideUndoAndRedoChangeRules() {
        const CommandFixture fixture;
        fixture.importItems("id,category\na,X\nb,Y\nc,Y\n");
        const QString header = "action,scope,seed,target\n";
        QCOMPARE(fixture.readOutput({"decide"}), header);
        fixture.readOutput({"decide", "pin", "--seed", "a", "--item", "b"});
        QCOMPARE(fixture.readOutput({"decide"}), header + "pin,pair,a,b\n");
        QVERIFY(fixture.readOutput({"undo"}).startsWith("Undone: "));
        QCOMPARE(fixture.readOutput({"decide"}), header);
        QVERIFY(fixture.readOutput({"redo"}).startsWith("Redone: "));
        QCOMPARE(fixture.readOutput({"decide"}), header + "pin,pair,a,b\n");
        QCOMPARE(fixture.runCommand({"redo"}).exitCode, 2);

        fixture.readOutput({"decide", "hide", "--item", "c"});
        fixture.readOutput({"decide", "hide", "--seed-category", "Y", "--category", "X"});
        fixture.readOutput(
            {"decide", "reject", "--pairs", fixture.tempDir.createFile("pairs.csv", "seed_id,complement_id\nb,a\n")});
        QStringList rules = fixture.readOutput({"decide"}).trimmed().split('\n').mid(1);
        rules.sort();
        QCOMPARE(rules, QStringList({"hide,categories,Y,X", "hide,item,,c", "pin,pair,a,b", "reject,pair,b,a"}));
        QCOMPARE(fixture.runCommand({"decide", "hide"}).exitCode, 2);
        QCOMPARE(fixture.runCommand({"decide", "hide", "--item", "unknown"}).exitCode, 2);
    }

    void categoriesListsTruncatesAndMerges() {
        const CommandFixture fixture;
        fixture.importItems("id,category\na,Home > Lamps\nb,Home > Rugs\nc,Garden > Pots\n");
        QCOMPARE(fixture.readOutput({"categories", "--depth", "1"}), "category,items\nGarden,1\nHome,2\n");
        QCOMPARE(fixture.readOutput({"categories", "--merge", "Home", "--merge", "Garden", "--into", "All"}),
                 "category,items\nAll,3\n");
        fixture.readOutput({"undo"});
        fixture.readOutput({"undo"});
        QCOMPARE(fixture.readCsvOutput({"categories"}).size(), 3);
    }

    void embedCountsImagesAndRelinkFindsMovedFiles() {
        const CommandFixture fixture;
        fixture.tempDir.createFile("images/a.png", makeSolidPng(0xff0000));
        fixture.tempDir.createFile("images/b.png", makeSolidPng(0x0000ff));
        fixture.importItems("id,image\na,images/a.png\nb,images/b.png\nc,\n");
        QCOMPARE(fixture.readOutput({"embed", "--backbone", "colour"}), "2 of 3 items have photo features.\n");
        std::filesystem::rename(fixture.tempDir / "images", fixture.tempDir / "moved");
        QCOMPARE(fixture.readOutput({"relink", fixture.tempDir / "moved"}), "2 photos were found.\n");
        QCOMPARE(fixture.readOutput({"embed", "--backbone", "colour"}), "2 of 3 items have photo features.\n");
    }

    void fetchDownloadsImagesAndReportsFailures() {
        const CommandFixture fixture;
        const LoopbackServer server([](const QString& path, int) {
            return path == "/a.png" ? LoopbackServer::makeResponse(200, makeSolidPng(0x336699))
                                    : LoopbackServer::makeResponse(404);
        });
        fixture.importItems(std::format("id,image\na,{}\nb,{}\n", server.getUrl("/a.png"), server.getUrl("/b.png")));
        // The server needs this thread's event loop while the command runs.
        QProcess process;
        process.start(GOESWITH_PROGRAM, {"fetch", fixture.workspace.c_str()});
        QTRY_COMPARE_WITH_TIMEOUT(process.state(), QProcess::NotRunning, 60'000);
        QCOMPARE(process.exitCode(), 0);
        QCOMPARE(process.readAllStandardOutput(), "1 photos fetched, 1 failed.\n");
        QVERIFY(process.readAllStandardError().contains("/b.png: "));
        QCOMPARE(fixture.readOutput({"embed", "--backbone", "colour"}), "1 of 2 items have photo features.\n");
    }

    /// The command accepts only the published weights, so backbones_test covers the encoders.
    void searchReportsMissingWeights() {
        const CommandFixture fixture;
        fixture.tempDir.createFile("a.png", makeSolidPng(0xff0000));
        fixture.importItems("id,image\na,a.png\n");
        const ProcessResult process = fixture.runCommand({"search", "red scarf"});
        QCOMPARE(process.exitCode, 1);
        QVERIFY2(process.standardError.contains("google/siglip") && process.standardError.contains("--weights"),
                 qPrintable(process.standardError));
        QCOMPARE(process.standardOutput, "");
    }

    void completeFillsCategoriesWithinBudget() {
        const CommandFixture fixture;
        importToyCatalog(fixture.tempDir, fixture.workspace);
        fixture.readOutput({"train", "--model=popularity", "--name=run"});
        // The seed item costs 5.
        const auto rows = fixture.readCsvOutput({"complete", "--run=run", "--item=00.0.0", "--budget=25"});
        QCOMPARE(rows.size(), 2);
        QVERIFY(rows[0].at("category") != rows[1].at("category"));
        QCOMPARE_LE(std::stod(rows[0].at("price")) + std::stod(rows[1].at("price")), 20);
        const std::vector<std::string> command{"complete", "--run=run", "--item=00.0.0", "--category=Lamps"};
        const std::string bestLamp = fixture.readCsvOutput(command).at(0).at("item_id");
        std::vector<std::string> excludingCommand = command;
        excludingCommand.push_back("--not=" + bestLamp);
        const CsvRecord replacement = fixture.readCsvOutput(excludingCommand).at(0);
        QCOMPARE(replacement.at("category"), "Lamps");
        QVERIFY(!replacement.at("item_id").empty() && replacement.at("item_id") != bestLamp);
    }

    void predictRatesPreferredStyleHigher() {
        const CommandFixture fixture;
        importToyCatalog(fixture.tempDir, fixture.workspace);
        importToyCustomers(fixture.tempDir, fixture.workspace);
        fixture.readOutput({"train", "--model=als-wr", "--name=run", "--refit"});
        const auto rows = fixture.readCsvOutput(
            {"predict", "--run=run", "--queries",
             fixture.tempDir.createFile("queries.csv", "customer_id,item_id\nu0,00.0.0\nu0,00.0.1\n")});
        QCOMPARE(rows.size(), 2);
        QCOMPARE(rows[1].at("item_id"), "00.0.1");
        QCOMPARE_GT(std::stod(rows[0].at("rating")), std::stod(rows[1].at("rating")) + 0.3);
    }

    void rulesPrintsSupportConfidenceAndLift() {
        const CommandFixture fixture;
        fixture.importItems("id,title,category\na,A,X\nb,B,Y\nc,C,Y\nd,D,X\n");
        fixture.readOutput(
            {"import", "--interactions",
             fixture.tempDir.createFile("orders.csv", "order_id,item_id\n1,a\n1,b\n2,a\n2,b\n3,a\n3,c\n4,c\n4,d\n")});
        QCOMPARE(fixture.readOutput({"rules", "--support=0.5", "--confidence=0.9"}),
                 "antecedent,consequent,support,confidence,lift,count,antecedent_titles,consequent_title\n"
                 "b,a,0.5,1,1.33333333,2,B,A\n");
    }

    void surveyScoresSelectedModels() {
        const CommandFixture fixture;
        importToyCatalog(fixture.tempDir, fixture.workspace);
        importToyCustomers(fixture.tempDir, fixture.workspace);
        const QString output = fixture.readOutput(
            {"survey", "--model=bestsellers", "--model=item-knn", "--json", "--out", fixture.tempDir / "report"});
        const Json rows = Json::parse(output.toStdString()).at("tables").at(0).at("rows");
        QCOMPARE(rows.size(), 2);
        QVERIFY(rows.dump().contains("bestsellers") && rows.dump().contains("item-knn"));
        QVERIFY(readFile(fixture.tempDir / "report/report.html").contains("item-knn"));
    }

    void banditsSimulatesEachPolicyReproducibly() {
        const CommandFixture fixture;
        fixture.importItems("id\na\n");
        const std::vector<std::string> command{"bandits", "--rates=0.1,0.9", "--rounds=500", "--repeats=5", "--json"};
        const QString output = fixture.readOutput(command);
        QCOMPARE(fixture.readOutput(command), output);
        const Json rows = Json::parse(output.toStdString()).at("tables").at(0).at("rows");
        QCOMPARE_GE(rows.size(), 3);
        std::vector<double> regrets;
        for (const Json& row : rows) {
            QCOMPARE(row.at(1).get<std::string>(), "500");
            regrets.push_back(std::stod(row.at(2).get<std::string>()));
        }
        // Uniform random choices have an expected regret of 200.
        QCOMPARE_LT(std::ranges::min(regrets), 20);
        QCOMPARE(fixture.runCommand({"bandits", "--rates=0.1,2"}).exitCode, 2);
    }
};

} // namespace goeswith

QTEST_MAIN(goeswith::CommandsTest)
#include "commands_test.moc"
