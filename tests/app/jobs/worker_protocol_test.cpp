#include "app/jobs/worker_protocol.h"

#include <QTest>

#include <set>

namespace goeswith {

class WorkerProtocolTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyRequestTypeRoundTrips() {
        ImportRequest importRequest;
        importRequest.items = "items.csv";
        importRequest.force = true;
        const TrainingConfig config{.modelName = "alcir", .settings = {{"epochs", 3}}, .randomSeed = 7, .refit = true};
        const std::vector<JobRequest> requests{ImportJob{.request = importRequest},
                                               SampleJob(),
                                               UnpackJob{.file = "line\nbreak.goeswith"},
                                               PackJob{.file = "a.goeswith", .options = {.includesCustomers = true}},
                                               UndoJob(),
                                               RedoJob(),
                                               RelinkJob{.directory = "images"},
                                               FetchJob(),
                                               EmbedJob{.backbone = "siglip"},
                                               ClusterJob(),
                                               SurveyJob(),
                                               BacktestJob(),
                                               TrainJob{.config = config, .name = "first"},
                                               StudyJob{.options = {.randomSeedCount = 2}},
                                               TuneJob{.model = "alcir", .budgetSeconds = 1.5}};
        std::set<std::string> actionNames;
        for (const JobRequest& request : requests) {
            const std::string line = encodeRequest(request);
            QCOMPARE(line.find('\n'), line.size() - 1);
            QVERIFY2(decodeRequest(line) == request, line.c_str());
            actionNames.insert(getActionName(request));
        }
        QCOMPARE(actionNames.size(), std::variant_size_v<JobRequest>);
    }

    void resultKeepsItsTypeAndValue() {
        const WorkerEvent event = decodeEvent(encodeEvent(JobResult(TrainJobResult{.runId = 42}))).value_or(JobError());
        QCOMPARE(std::get<TrainJobResult>(std::get<JobResult>(event)).runId, 42);
        const WorkerEvent emptyEvent = decodeEvent(encodeEvent(JobResult())).value_or(JobError());
        QVERIFY(std::holds_alternative<std::monostate>(std::get<JobResult>(emptyEvent)));
    }

    void errorWithInvalidUtf8IsDelivered() {
        const JobError error{.message = "bad \xff", .failure = JobFailure::OutdatedFile};
        const WorkerEvent event = decodeEvent(encodeEvent(error)).value_or(JobError());
        QCOMPARE(std::get<JobError>(event).message, "bad \uFFFD");
        QCOMPARE(std::get<JobError>(event).failure, JobFailure::OutdatedFile);
    }

    void unrelatedOutputIsNotAnEvent() {
        for (const char* line : {"", "library warning", "{}", "[1]", R"({"type": "unknown", "value": null})"}) {
            QVERIFY2(!decodeEvent(line), line);
        }
    }

    void unknownRequestTypeThrows() {
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, decodeRequest(R"({"type": "unknown", "value": null})"));
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::WorkerProtocolTest)
#include "worker_protocol_test.moc"
