#include "app/jobs/job_queue.h"
#include "app/jobs/logging.h"
#include "core/util/error.h"

#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>

namespace goeswith {
namespace {

QString readLogFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace

class LoggingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void jobStartAndFailureAreLogged() {
        const QTemporaryDir directory;
        const QString path = directory.filePath("state/test.log");
        installLogFile(path);
        JobQueue queue(directory.filePath("missing-program"));
        QSignalSpy failed(&queue, &JobQueue::failed);
        queue.enqueue(makeFetchJob());
        QVERIFY(failed.wait());
        const QString log = readLogFile(path);
        QVERIFY2(log.contains("fetch started"), qPrintable(log));
        QVERIFY2(log.contains("The worker did not start"), qPrintable(log));
        QVERIFY2(log.contains(QRegularExpression("fetch failed with status 1 after \\d+ ms")), qPrintable(log));
    }

    void inputErrorMessageIsOmitted() {
        const QTemporaryDir directory;
        const QString path = directory.filePath("test.log");
        installLogFile(path);
        logException("recommend", InputError("There is no customer ada@example.com."));
        logException("train", std::runtime_error("disk full"));
        const QString log = readLogFile(path);
        QVERIFY(log.contains("recommend failed: invalid input"));
        QVERIFY(!log.contains("ada@example.com"));
        QVERIFY(log.contains("train failed: disk full"));
    }

    void fileSizeIsBounded() {
        constexpr qint64 maxByteCount = 1000;
        constexpr qint64 maxLineLength = 100;
        const QTemporaryDir directory;
        const QString path = directory.filePath("test.log");
        installLogFile(path, maxByteCount);
        for (int index = 0; index < 200; ++index) {
            qCInfo(jobLog) << "message" << index;
        }
        const QFileInfoList files = QDir(directory.path()).entryInfoList(QDir::Files);
        QCOMPARE(files.size(), 2);
        for (const QFileInfo& file : files) {
            QCOMPARE_LT(file.size(), maxByteCount + maxLineLength);
        }
        QVERIFY(readLogFile(path).endsWith("message 199\n"));
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::LoggingTest)
#include "logging_test.moc"
