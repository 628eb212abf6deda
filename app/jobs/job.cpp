#include "app/jobs/job.h"

#include <QCoreApplication>

namespace goeswith {

bool Job::changesCatalog() const {
    return is<ImportJob>() || is<SampleJob>() || is<FetchJob>() || is<ClusterJob>() || is<UnpackJob>() ||
           is<RelinkJob>() || is<UndoJob>() || is<RedoJob>();
}

Job makeImportJob(const ImportRequest& request) {
    return {.request = ImportJob{.request = request}, .title = QCoreApplication::translate("Job", "Importing")};
}

Job makeSampleJob() {
    return {.request = SampleJob(), .title = QCoreApplication::translate("Job", "Drawing the sample shop")};
}

Job makeUnpackJob(const std::string& file) {
    return {.request = UnpackJob{.file = file}, .title = QCoreApplication::translate("Job", "Unpacking")};
}

Job makePackJob(const std::string& file, const PackOptions& options) {
    return {.request = PackJob{.file = file, .options = options},
            .title = QCoreApplication::translate("Job", "Packing")};
}

Job makeUndoJob() {
    return {.request = UndoJob(), .title = QCoreApplication::translate("Job", "Undoing the import")};
}

Job makeRedoJob() {
    return {.request = RedoJob(), .title = QCoreApplication::translate("Job", "Redoing the import")};
}

Job makeRelinkJob(const std::string& directory) {
    return {.request = RelinkJob{.directory = directory},
            .title = QCoreApplication::translate("Job", "Looking for the photos")};
}

Job makeFetchJob() {
    return {.request = FetchJob(), .title = QCoreApplication::translate("Job", "Fetching photos")};
}

Job makeEmbedJob(const std::string& backbone) {
    return {.request = EmbedJob{.backbone = backbone},
            .title = QCoreApplication::translate("Job", "Reading new photos")};
}

Job makeClusterJob() {
    return {.request = ClusterJob(), .title = QCoreApplication::translate("Job", "Sorting into categories")};
}

Job makeSurveyJob() {
    return {.request = SurveyJob(), .title = QCoreApplication::translate("Job", "Training and scoring every model")};
}

Job makeBacktestJob() {
    return {.request = BacktestJob(), .title = QCoreApplication::translate("Job", "Backtest")};
}

Job makeTrainJob(const QString& title, const TrainingConfig& config, const std::string& name) {
    return {.request = TrainJob{.config = config, .name = name}, .title = title};
}

Job makeStudyJob(const StudyOptions& options) {
    return {.request = StudyJob{.options = options},
            .title = QCoreApplication::translate("Job", "The paper's evaluation")};
}

Job makeTuneJob(const std::string& model, double budgetSeconds) {
    return {.request = TuneJob{.model = model, .budgetSeconds = budgetSeconds},
            .title = QCoreApplication::translate("Job", "Tuning %1").arg(QString::fromStdString(model))};
}

std::optional<TrainingConfig> getTrainingConfig(const Job& job) {
    if (const auto* training = job.getIf<TrainJob>()) {
        return training->config;
    }
    return std::nullopt;
}

} // namespace goeswith
