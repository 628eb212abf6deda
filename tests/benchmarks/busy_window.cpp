#include "tests/benchmarks/busy_window.h"

#include "app/services/import/catalog_import.h"
#include "app/services/publishing/export_links.h"
#include "app/services/publishing/export_writer.h"
#include "app/services/review/rule_edits.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QTest>

#include <format>
#include <iostream>

namespace goeswith {
namespace {

void printLine(const std::string& line) {
    std::cout << line << '\n' << std::flush;
}

} // namespace

Json runBusyWindow(const std::vector<std::string>& arguments) {
    Session session(QApplication::applicationDirPath() + "/goeswith");
    MainWindow window(session);
    window.show();
    const QString workspace = QString::fromStdString(arguments.at(0));
    session.getWorkspace().open(workspace, std::nullopt);
    if (!QTest::qWaitFor([&] { return session.getContext() != nullptr; })) {
        throw std::runtime_error("The workspace did not open within 5 s.");
    }
    const auto context = session.getContext();
    const std::string& action = arguments.at(1);
    printLine("started");
    if (action == "import") {
        session.getWorkspace().import(workspace, makeImportRequest(arguments.at(2)));
    } else if (action == "embed") {
        session.getJobQueue().enqueue(makeEmbedJob("colour"));
    } else if (action == "train") {
        session.getRunList().train(
            makeTrainingConfig(context->getData(), "alcir", {{"backbone", "colour"}, {"epochs", 5}}),
            JobQueue::Priority::High, "again");
    }
    for (ItemIndex item = 1; action == "review" && item < 200; ++item) {
        if (session.getEdits().submitRules({makeItemRule(context->getCatalog(), 0, item, RuleAction::Reject)})) {
            printLine(context->getCatalog()[item].id);
        }
    }
    for (int copyIndex = 0; action == "export" && copyIndex < 20; ++copyIndex) {
        writeExport(context->getData(), planExport(context, {"xlsx"}, nullptr, {}),
                    Path(arguments.at(2)) / std::format("{}.xlsx", copyIndex));
        writeExport(context->getData(), planExport(context, {.format = "magento", .assumesNoLinks = true}, nullptr, {}),
                    Path(arguments.at(2)) / std::format("{}.csv", copyIndex));
    }
    return QTest::qWaitFor([&] { return session.getJobQueue().getJobs().empty(); }, 60'000);
}

} // namespace goeswith
