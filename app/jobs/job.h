#pragma once

#include "app/network/image_downloader.h"
#include "app/services/experiments/study.h"
#include "app/services/pack/workspace_pack.h"
#include "app/services/publishing/backtest_report.h"
#include "core/data/import_report.h"
#include "core/training/model_definition.h"

#include <QString>

#include <variant>

namespace goeswith {

/// Imports tables, and creates the workspace if necessary. Result: `ImportReport`.
struct ImportJob {
    ImportRequest request;
    bool operator==(const ImportJob&) const = default;
};

/// Generates the sample workspace. Result: `ImportReport`.
struct SampleJob {
    bool operator==(const SampleJob&) const = default;
};

/// Extracts the pack `file` into the job's workspace directory.
struct UnpackJob {
    std::string file;
    bool operator==(const UnpackJob&) const = default;
};

/// Writes the workspace to the pack `file`.
struct PackJob {
    std::string file;
    PackOptions options;
    bool operator==(const PackJob&) const = default;
};

/// Undoes an import, which takes about as long as the import. Other edits are undone without a job.
struct UndoJob {
    bool operator==(const UndoJob&) const = default;
};

/// Redoes an import.
struct RedoJob {
    bool operator==(const RedoJob&) const = default;
};

/// Searches `directory` for the catalog's missing image files. Result: `ImageCountResult`.
struct RelinkJob {
    std::string directory;
    bool operator==(const RelinkJob&) const = default;
};

/// Downloads the images that the catalog gives as URLs. Result: `DownloadReport`.
struct FetchJob {
    bool operator==(const FetchJob&) const = default;
};

/// Computes the image features of `backbone` that are not cached. Result: `ImageCountResult`.
struct EmbedJob {
    std::string backbone;
    bool operator==(const EmbedJob&) const = default;
};

/// Assigns a category to each item that has none.
struct ClusterJob {
    bool operator==(const ClusterJob&) const = default;
};

/// Trains and evaluates every model that the data supports. Result: `SurveyJobResult`.
struct SurveyJob {
    bool operator==(const SurveyJob&) const = default;
};

/// Replays the latest orders against the published lists. Result: `BacktestReport`.
struct BacktestJob {
    bool operator==(const BacktestJob&) const = default;
};

/// Trains one run. Result: `TrainJobResult`.
struct TrainJob {
    TrainingConfig config;
    /// If empty, the name is generated, and an existing run of `config` is reused.
    std::string name;
    bool operator==(const TrainJob&) const = default;
};

/// Runs the paper's evaluation and writes its report into the workspace. Result: `StudyJobResult`.
struct StudyJob {
    StudyOptions options;
    bool operator==(const StudyJob&) const = default;
};

/// Searches the settings of `model` on the validation split. Result: `TuneJobResult`.
struct TuneJob {
    std::string model;
    double budgetSeconds = 0;
    bool operator==(const TuneJob&) const = default;
};

/// An operation that the worker process performs, with its parameters.
using JobRequest = std::variant<ImportJob, SampleJob, UnpackJob, PackJob, UndoJob, RedoJob, RelinkJob, FetchJob,
                                EmbedJob, ClusterJob, SurveyJob, BacktestJob, TrainJob, StudyJob, TuneJob>;

struct ImageCountResult {
    std::size_t imageCount = 0;
};

struct TrainJobResult {
    std::int64_t runId = 0;
};

struct SurveyJobResult {
    std::vector<ReportTable> tables;
};

struct StudyJobResult {
    std::vector<ReportTable> tables;
    /// Contains the HTML report, the tables and the figures.
    std::string directory;
};

struct TuneJobResult {
    /// One row for each trial, best first.
    ReportTable trials;
};

/// The output of a successful job; `std::monostate` for a request that documents no result.
using JobResult = std::variant<std::monostate, ImportReport, DownloadReport, BacktestReport, ImageCountResult,
                               TrainJobResult, SurveyJobResult, StudyJobResult, TuneJobResult>;

/// The cause of a failed job, where the window offers a recovery action for it.
enum class JobFailure { Other, MissingWeights, OutdatedFile };

/// An entry of the `JobQueue`.
struct Job {
    JobRequest request;
    /// Display text.
    QString title;
    /// The workspace directory. If empty, the job runs in the queue's workspace.
    std::string workspace = {};

    template <class Request>
    bool is() const {
        return std::holds_alternative<Request>(request);
    }

    /// Returns null if the request has another type.
    template <class Request>
    const Request* getIf() const {
        return std::get_if<Request>(&request);
    }

    /// Compares the requests and the workspaces, and ignores the titles.
    bool isSameWork(const Job& other) const { return request == other.request && workspace == other.workspace; }
    /// Whether the workspace must be reloaded after the job.
    bool changesCatalog() const;
};

/// @name Factories, which add the display title to a request
/// @{
Job makeImportJob(const ImportRequest& request);
Job makeSampleJob();
Job makeUnpackJob(const std::string& file);
Job makePackJob(const std::string& file, const PackOptions& options);
Job makeUndoJob();
Job makeRedoJob();
Job makeRelinkJob(const std::string& directory);
Job makeFetchJob();
Job makeEmbedJob(const std::string& backbone);
Job makeClusterJob();
Job makeSurveyJob();
Job makeBacktestJob();
Job makeTrainJob(const QString& title, const TrainingConfig& config, const std::string& name = {});
Job makeStudyJob(const StudyOptions& options);
Job makeTuneJob(const std::string& model, double budgetSeconds);
/// @}

/// Returns the configuration of a `TrainJob`, and `std::nullopt` for any other job.
std::optional<TrainingConfig> getTrainingConfig(const Job& job);

} // namespace goeswith
