#include "app/network/hub_client.h"

#include "database/formats/file_io.h"

#include <QDir>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkProxyFactory>
#include <QNetworkReply>

#include <format>

namespace goeswith {
namespace {

constexpr qint64 maxFileSize = qint64{2} << 30;
constexpr int maxRedirectCount = 10;

std::string getEnvironmentValue(const char* name, const std::string& defaultValue = {}) {
    return qEnvironmentVariableIsEmpty(name) ? defaultValue : qEnvironmentVariable(name).toStdString();
}

/// Returns the repository's directory in the cache that is shared with Hugging Face's clients.
Path getRepositoryCacheDirectory(const HubFile& file) {
    const std::string home = getEnvironmentValue(
        "HF_HOME", getEnvironmentValue("XDG_CACHE_HOME", QDir::homePath().toStdString() + "/.cache") + "/huggingface");
    return Path(getEnvironmentValue("HF_HUB_CACHE", home + "/hub")) /
           ("models--" + QString::fromStdString(file.repository).replace("/", "--").toStdString());
}

std::vector<Path> listCandidatePaths(const HubFile& file, const Path& workspaceDirectory) {
    std::vector<Path> paths;
    if (const Path directory = getEnvironmentValue(weightsEnvironmentVariable); !directory.empty()) {
        paths = {directory / file.repository / file.name, directory / Path(file.repository).filename() / file.name};
        if (!file.sha256.empty()) {
            paths.push_back(directory / file.name);
        }
    }
    paths.push_back(workspaceDirectory / packedWeightsDirectory / file.repository / file.name);
    std::error_code errorCode;
    for (const auto& snapshot :
         std::filesystem::directory_iterator(getRepositoryCacheDirectory(file) / "snapshots", errorCode)) {
        paths.push_back(snapshot.path() / file.name);
    }
    return paths;
}

[[noreturn]] void throwWeightsError(const HubFile& file, const std::string& cause) {
    throw WeightsError(std::format(
        "The weights {0}/{1} could not be obtained: {2}. Try again, pass a directory that contains {0}/{1} with "
        "--weights, or choose the backbone \"colour\", which needs no download.",
        file.repository, file.name, cause));
}

std::string downloadFile(const HubFile& file, const ProgressCallbacks& callbacks) {
    QNetworkProxyFactory::setUseSystemConfiguration(true);
    QNetworkAccessManager network;
    QNetworkRequest request(QString::fromStdString(
        std::format("{}/{}/resolve/{}/{}", getEnvironmentValue("HF_ENDPOINT", "https://huggingface.co"),
                    file.repository, file.revision, file.name)));
    request.setTransferTimeout(std::chrono::seconds(60));
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    std::string expectedChecksum = file.sha256;
    // Redirects are followed manually, because the hub sends a file's checksum in a header of the redirect.
    for (int redirectCount = 0; redirectCount < maxRedirectCount; ++redirectCount) {
        const std::unique_ptr<QNetworkReply> reply(network.get(request));
        QEventLoop eventLoop;
        QObject::connect(reply.get(), &QNetworkReply::finished, &eventLoop, &QEventLoop::quit);
        QObject::connect(reply.get(), &QNetworkReply::downloadProgress, &eventLoop, [&](qint64 received, qint64 total) {
            callbacks.onProgress("Downloading " + file.repository,
                                 total > 0 ? static_cast<double>(received) / total : 0);
            if (std::max(received, total) > maxFileSize) {
                reply->abort();
            }
        });
        eventLoop.exec();
        if (reply->error() != QNetworkReply::NoError) {
            throwWeightsError(file, reply->errorString().toStdString());
        }
        const QUrl redirectUrl = reply->attribute(QNetworkRequest::RedirectionTargetAttribute).toUrl();
        if (expectedChecksum.empty()) {
            expectedChecksum =
                reply->rawHeader(redirectUrl.isEmpty() ? "ETag" : "X-Linked-Etag").replace('"', "").toStdString();
        }
        if (redirectUrl.isEmpty()) {
            std::string bytes = reply->readAll().toStdString();
            if (computeSha256(bytes) != expectedChecksum) {
                throwWeightsError(file, "the download does not match its checksum");
            }
            return bytes;
        }
        request.setUrl(request.url().resolved(redirectUrl));
    }
    throwWeightsError(file, "too many redirects");
}

} // namespace

std::string obtainHubFile(const HubFile& file, const Path& workspaceDirectory, const ProgressCallbacks& callbacks) {
    for (const Path& path : listCandidatePaths(file, workspaceDirectory)) {
        if (std::filesystem::is_regular_file(path)) {
            if (std::string bytes = readFile(path); file.sha256.empty() || computeSha256(bytes) == file.sha256) {
                return bytes;
            }
        }
    }
    if (QStringList{"1", "on", "yes", "true"}.contains(qEnvironmentVariable("HF_HUB_OFFLINE"), Qt::CaseInsensitive)) {
        throwWeightsError(file, "no local copy matches the checksum, and HF_HUB_OFFLINE forbids a download");
    }
    std::string bytes = downloadFile(file, callbacks);
    writeFile(getRepositoryCacheDirectory(file) / "snapshots" / file.revision / file.name, bytes);
    return bytes;
}

} // namespace goeswith
