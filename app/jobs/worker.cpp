#include "app/jobs/worker.h"

#include "app/jobs/logging.h"
#include "app/jobs/worker_protocol.h"
#include "app/network/hub_client.h"
#include "app/services/experiments/model_survey.h"
#include "app/services/experiments/report_writer.h"
#include "app/services/import/catalog_images.h"
#include "app/services/import/catalog_import.h"
#include "app/services/import/sample_import.h"
#include "app/services/publishing/backtest_service.h"
#include "app/services/review/category_edits.h"
#include "app/services/review/edit_history.h"
#include "app/services/training/run_training.h"
#include "app/services/training/tuning.h"
#include "core/util/process.h"

#include <iostream>
#include <mutex>
#include <thread>

namespace goeswith {
namespace {

/// Visits a `JobRequest`, and calls the service that implements it.
struct JobExecutor {
    const Path& directory;
    const ProgressCallbacks& callbacks;

    JobResult operator()(const ImportJob& job) const { return importCatalog(directory, job.request); }

    JobResult operator()(const SampleJob&) const { return createSample(directory); }

    JobResult operator()(const UnpackJob& job) const {
        unpackWorkspace(job.file, directory);
        return {};
    }

    JobResult operator()(const PackJob& job) const {
        const WorkspaceContext context(directory);
        packWorkspace(context.getFeatureProvider(), job.file, job.options, callbacks);
        return {};
    }

    JobResult operator()(const UndoJob&) const {
        undoEdit(WorkspaceContext(directory).getRuleRepository());
        return {};
    }

    JobResult operator()(const RedoJob&) const {
        redoEdit(WorkspaceContext(directory).getRuleRepository());
        return {};
    }

    JobResult operator()(const RelinkJob& job) const {
        return ImageCountResult{.imageCount = relinkImages(WorkspaceData(directory), job.directory)};
    }

    JobResult operator()(const FetchJob&) const { return fetchImages(WorkspaceData(directory), callbacks); }

    JobResult operator()(const EmbedJob& job) const {
        const WorkspaceContext context(directory);
        const auto features = context.getFeatureProvider().getFeatures(job.backbone, callbacks);
        return ImageCountResult{.imageCount = static_cast<std::size_t>(features->countItems())};
    }

    JobResult operator()(const ClusterJob&) const {
        const WorkspaceContext context(directory);
        applyEdit(context.getRuleRepository(), makeClusteringEdit(context.getFeatureProvider(), callbacks));
        return {};
    }

    JobResult operator()(const SurveyJob&) const {
        return SurveyJobResult{.tables = surveyModels(WorkspaceContext(directory), {}, callbacks)};
    }

    JobResult operator()(const BacktestJob&) const {
        return runBacktest(WorkspaceContext(directory), /*usesNetwork=*/true, callbacks);
    }

    JobResult operator()(const TrainJob& job) const {
        const WorkspaceContext context(directory);
        const Run run = job.name.empty() ? ensureRun(context, job.config, callbacks)
                                         : trainRun(context, job.config, job.name, callbacks);
        return TrainJobResult{.runId = run.id};
    }

    JobResult operator()(const StudyJob& job) const {
        const WorkspaceContext context(directory);
        const Report report = runPaperStudy(context, job.options, callbacks);
        writeReport(context.getData(), report);
        return StudyJobResult{.tables = report.tables, .directory = getReportDirectory(context.getData()).string()};
    }

    JobResult operator()(const TuneJob& job) const {
        const WorkspaceContext context(directory);
        return TuneJobResult{.trials =
                                 tuneModel(context, job.model, Json::object(), job.budgetSeconds, callbacks).trials};
    }
};

/// Thread-safe, since services report progress from several threads.
void writeEvent(const WorkerEvent& event) {
    static std::mutex outputMutex;
    const std::scoped_lock lock(outputMutex);
    std::cout << encodeEvent(event) << std::flush;
}

JobFailure classifyFailure(const std::exception& error) {
    if (dynamic_cast<const WeightsError*>(&error) != nullptr) {
        return JobFailure::MissingWeights;
    }
    if (dynamic_cast<const OutdatedFileError*>(&error) != nullptr) {
        return JobFailure::OutdatedFile;
    }
    return JobFailure::Other;
}

/// No stack unwinding is needed: SQLite rolls back an open transaction, and files are renamed into place when complete.
void exitWhenInputCloses() {
    std::thread([] {
        std::cin.ignore(std::numeric_limits<std::streamsize>::max());
        exitImmediately(1);
    }).detach();
}

} // namespace

JobResult executeJob(const std::filesystem::path& directory, const JobRequest& request,
                     const ProgressCallbacks& callbacks) {
    return std::visit(JobExecutor{.directory = directory, .callbacks = callbacks}, request);
}

void runWorker(const std::filesystem::path& directory) {
    try {
        std::string line;
        std::getline(std::cin, line);
        exitWhenInputCloses();
        const ProgressCallbacks callbacks{
            .onProgress = [](const std::string& stage,
                             double fraction) { writeEvent(ProgressEvent{.stage = stage, .fraction = fraction}); },
            .onCurvePoint = [](const CurvePoint& point) { writeEvent(point); }};
        writeEvent(executeJob(directory, decodeRequest(line), callbacks));
        exitImmediately(0);
    } catch (const std::exception& error) {
        logException("worker", error);
        writeEvent(JobError{.message = error.what(), .failure = classifyFailure(error)});
        exitImmediately(1);
    }
}

} // namespace goeswith
