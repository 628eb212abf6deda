#include "app/network/hub_client.h"
#include "app/network/image_downloader.h"
#include "app/services/import/catalog_images.h"
#include "app/services/import/catalog_import.h"
#include "app/services/import/import_text.h"
#include "app/services/import/item_problems.h"
#include "app/workspace/workspace_context.h"
#include "database/formats/file_io.h"
#include "tests/support/loopback_server.h"
#include "tests/support/test_environment.h"

#include <QElapsedTimer>
#include <QTest>

#include <format>

namespace goeswith {

class ImagesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void weightsAreCachedAndChecksummed() {
        const TemporaryDirectory tempDir;
        isolateUserDirectories(tempDir);
        const LoopbackServer hub([](const QString& path, int) {
            return path.startsWith("/maker/")
                       ? LoopbackServer::makeResponse(302, "",
                                                      "Location: /store\r\nX-Linked-Etag: \"" +
                                                          QByteArray::fromStdString(computeSha256("weights")) + '"')
                       : LoopbackServer::makeResponse(path == "/store" ? 200 : 404, "weights");
        });
        qputenv("HF_ENDPOINT", hub.getUrl());
        const HubFile file{"maker/net", "rev", "model.safetensors", computeSha256("weights")};
        QVERIFY(captureError([&] { obtainHubFile(file, {}, {}); }).contains("HF_HUB_OFFLINE"));
        qunsetenv("HF_HUB_OFFLINE");
        double progress = 0;
        QCOMPARE(obtainHubFile(file, {}, {[&](const std::string&, double fraction) { progress = fraction; }}),
                 "weights");
        QCOMPARE(progress, 1);
        QCOMPARE(obtainHubFile(file, {}, {}), "weights");
        QCOMPARE(hub.requestCounts.value("/maker/net/resolve/rev/model.safetensors"), 1);
        QCOMPARE(obtainHubFile({"maker/unpinned", "main", "model.safetensors", ""}, {}, {}), "weights");

        const HubFile other{"maker/other", "rev", "model.safetensors", computeSha256("other weights")};
        const QString message = captureError([&] { obtainHubFile(other, {}, {}); });
        QVERIFY(message.contains("checksum") && message.contains("\"colour\""));
        QVERIFY(captureError([&] {
                    obtainHubFile({"gone/net", "rev", "model.safetensors", "0"}, {}, {});
                }).contains("\"colour\""));
        tempDir.createFile("mine/maker/other/model.safetensors", "other weights");
        qputenv(weightsEnvironmentVariable, (tempDir / "mine").string());
        QCOMPARE(obtainHubFile(other, {}, {}), "other weights");
    }

    void embeddingResumesAndIsIncremental() {
        const TemporaryDirectory tempDir;
        std::string items = "id,image\n";
        for (unsigned index = 0; index < 400; ++index) {
            items += std::format("{},{}\n", index,
                                 tempDir.createFile(std::format("{}.png", index), makeSolidPng(index * 40'000)));
        }
        importCatalog(tempDir / "shop", {.items = tempDir.createFile("items.csv", items)});
        // The progress callback is called once per batch of four uncached images.
        const auto countEmbeddedBatches = [&](double stopAt = 2) {
            int count = 0;
            captureError([&] {
                WorkspaceContext(tempDir / "shop")
                    .getFeatureProvider()
                    .getFeatures("colour", {[&](const std::string&, double progress) {
                                     ++count;
                                     if (progress >= stopAt) {
                                         throw std::runtime_error("stopped");
                                     }
                                 }});
            });
            return count;
        };
        countEmbeddedBatches(0.7);
        const int resumed = countEmbeddedBatches();
        QVERIFY(resumed > 0 && resumed <= (400 - 256) / 4);
        QCOMPARE(countEmbeddedBatches(), 0);
        const auto before = WorkspaceContext(tempDir / "shop").getFeatureProvider().getFeatures("colour");
        tempDir.createFile("0.png", makeSolidPng(0x00ff7f));
        QCOMPARE(countEmbeddedBatches(), 1);
        QVERIFY(!std::ranges::equal(
            WorkspaceContext(tempDir / "shop").getFeatureProvider().getFeatures("colour")->getRow(0),
            before->getRow(0)));
        tempDir.createFile("shop/cache/features.sqlite", std::string(9000, 'x'));
        QCOMPARE(countEmbeddedBatches(), 100);
    }

    void incompleteItemsAreKeptAndReported() {
        const TemporaryDirectory tempDir;
        tempDir.createFile("good.png", makeSolidPng(0xff0000));
        tempDir.createFile("bad.png", "no photo");
        importCatalog(tempDir / "shop",
                      {.items = tempDir.createFile(
                           "items.csv", "id,category,price,image\na,X,,good.png\nb,X,1,bad.png\nc,,1,gone.png\n")});
        const WorkspaceContext context(tempDir / "shop");
        QStringList problems;
        for (const ItemProblem& problem : findItemProblems(context.getCatalog(), [] { return false; })) {
            problems << QString::fromStdString(context.getCatalog()[problem.item].id + ' ' +
                                               describeItemProblem(context.getCatalog(), problem))
                            .section(':', 0, 0);
        }
        QCOMPARE(problems, QStringList({"b The photo cannot be read", "c The photo file is missing", "c No category",
                                        "a No price"}));
        QVERIFY(!context.getFeatureProvider().getFeatures("colour")->getRow(0).empty() &&
                context.getFeatureProvider().getFeatures("colour")->getRow(1).empty());
    }

    void serverErrorsLoseNoCompletedDownload() {
        const TemporaryDirectory tempDir;
        isolateUserDirectories(tempDir);
        const std::string image = makeSolidPng(0x336699);
        QElapsedTimer retryTimer;
        qint64 retryDelayMs = 0;
        const LoopbackServer server([&](const QString& path, int attempt) {
            if (path == "/busy" && attempt == 1) {
                retryTimer.start();
                return LoopbackServer::makeResponse(429, "", "Retry-After: 1");
            }
            retryDelayMs = path == "/busy" ? retryTimer.elapsed() : retryDelayMs;
            const QMap<QString, QByteArray> responses{
                {"/stall", {}},
                {"/moved", LoopbackServer::makeResponse(302, "", "Location: /target")},
                {"/loop", LoopbackServer::makeResponse(302, "", "Location: /loop")},
                {"/gone", LoopbackServer::makeResponse(404)},
                {"/broken", LoopbackServer::makeResponse(500)},
                {"/page", LoopbackServer::makeResponse(200, "<html>")},
                {"/cut", LoopbackServer::makeResponse(200, image).chopped(9)},
                {"/huge", LoopbackServer::makeResponse(200, image + std::string(9000, ' '))}};
            return responses.value(path, LoopbackServer::makeResponse(200, image));
        });
        std::string items = "id,image\n";
        for (const char* path :
             {"/good", "/busy", "/stall", "/moved", "/loop", "/gone", "/broken", "/page", "/cut", "/huge"}) {
            items += std::format("{},{}\n", path, server.getUrl(path));
        }
        importCatalog(tempDir / "shop", {.items = tempDir.createFile("items.csv", items)});
        const DownloadLimits limits{std::chrono::milliseconds(1500), 5000, 2, std::chrono::milliseconds(10)};
        const DownloadReport report = fetchImages(WorkspaceContext(tempDir / "shop").getData(), {}, limits);
        QCOMPARE(report.downloadedCount, 3);
        QCOMPARE(report.failures.size(), 7);
        QCOMPARE(report.failures.at(server.getUrl("/stall")), "The request timed out");
        QCOMPARE(report.failures.at(server.getUrl("/page")), "The response is not an image");
        QCOMPARE_GE(retryDelayMs, 950);
        QCOMPARE(server.requestCounts.value("/gone"), 1);
        QCOMPARE(server.requestCounts.value("/broken"), 2);

        const WorkspaceContext context(tempDir / "shop");
        QCOMPARE(fetchImages(context.getData(), {},
                             {.timeout = std::chrono::milliseconds(300), .maxByteCount = 5000, .maxAttemptCount = 1})
                     .failures.size(),
                 7);
        QCOMPARE(server.requestCounts.value("/good"), 1);
        QCOMPARE(readFile(context.getCatalog()[context.getCatalog().findItem("/moved").value_or(0)].image), image);
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::ImagesTest)
#include "images_test.moc"
