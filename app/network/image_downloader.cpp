#include "app/network/image_downloader.h"

#include "core/vision/image.h"

#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkProxyFactory>
#include <QNetworkReply>
#include <QTimer>

#include <format>

namespace goeswith {
namespace {

using Milliseconds = std::chrono::milliseconds;

/// Qt opens at most six connections to a host. Further requests would be queued while their timeouts run.
constexpr int maxConnectionCount = 6;

/// Parses the Retry-After header, which is a number of seconds or a date.
std::optional<Milliseconds> parseRetryAfter(const QNetworkReply& reply) {
    QString value = QString::fromLatin1(reply.rawHeader("Retry-After"));
    bool isNumber = false;
    if (const unsigned seconds = value.toUInt(&isNumber); isNumber) {
        return std::chrono::seconds(seconds);
    }
    const QDateTime date = QDateTime::fromString(value.replace("GMT", "+0000"), Qt::RFC2822Date);
    if (!date.isValid()) {
        return std::nullopt;
    }
    return std::max(Milliseconds(0), date - QDateTime::currentDateTimeUtc());
}

/// `httpStatus` is 0 if no response arrived.
bool isRetryable(int httpStatus) {
    return httpStatus < 300 || httpStatus == 408 || httpStatus == 429 || httpStatus >= 500;
}

std::string describeReplyError(const QNetworkReply& reply, int httpStatus) {
    if (httpStatus >= 400) {
        return std::format("The server returned HTTP status {}", httpStatus);
    }
    if (reply.error() == QNetworkReply::OperationCanceledError) {
        return "The request timed out";
    }
    return reply.errorString().toStdString();
}

/// Runs up to `maxConnectionCount` downloads at a time in a local event loop.
class ImageDownloader {
public:
    ImageDownloader(std::set<std::string> urls, const ImageSink& storeImage, const ProgressCallbacks& callbacks,
                    const DownloadLimits& limits)
        : storeImage_(storeImage), callbacks_(callbacks), limits_(limits), pendingUrls_(std::move(urls)),
          totalCount_(pendingUrls_.size()) {}

    DownloadReport downloadAll() {
        QNetworkProxyFactory::setUseSystemConfiguration(true);
        for (int connection = 0; connection < maxConnectionCount; ++connection) {
            startNextDownload();
        }
        if (totalCount_ > 0) {
            eventLoop_.exec();
        }
        if (error_) {
            std::rethrow_exception(error_);
        }
        return report_;
    }

private:
    void startNextDownload() {
        if (!pendingUrls_.empty()) {
            sendRequest(pendingUrls_.extract(pendingUrls_.begin()).value(), 1);
        }
    }

    void sendRequest(const std::string& url, int attempt) {
        const QUrl parsedUrl(QString::fromStdString(url));
        // A host's Retry-After applies to all of its URLs.
        const Milliseconds delay(retryDeadlines_.value(parsedUrl.authority()).remainingTime());
        if (delay > limits_.maxRetryDelay) {
            QTimer::singleShot(0, &eventLoop_, [=, this] {
                finishDownload(url, "The server's Retry-After delay exceeds the limit; try again later");
            });
            return;
        }
        if (delay.count() > 0) {
            QTimer::singleShot(delay, &eventLoop_, [=, this] { sendRequest(url, attempt); });
            return;
        }
        QNetworkRequest request(parsedUrl);
        request.setMaximumRedirectsAllowed(5);
        QNetworkReply* reply = network_.get(request);
        QTimer::singleShot(limits_.timeout, reply, &QNetworkReply::abort);
        QObject::connect(reply, &QNetworkReply::downloadProgress, reply, [=, this](qint64 received, qint64 total) {
            if (std::max(received, total) > limits_.maxByteCount) {
                reply->setProperty("tooLarge", true);
                reply->abort();
            }
        });
        QObject::connect(reply, &QNetworkReply::finished, &eventLoop_,
                         [=, this] { handleReply(*reply, url, attempt); });
    }

    void handleReply(QNetworkReply& reply, const std::string& url, int attempt) {
        reply.deleteLater();
        if (reply.property("tooLarge").toBool() || reply.bytesAvailable() > limits_.maxByteCount) {
            finishDownload(url, std::format("The file is over the limit of {} bytes", limits_.maxByteCount));
            return;
        }
        if (reply.error() == QNetworkReply::NoError) {
            handleImage(url, reply.readAll());
            return;
        }
        const int httpStatus = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        const auto retryAfter = httpStatus >= 400 ? parseRetryAfter(reply) : std::nullopt;
        if (retryAfter) {
            QDeadlineTimer& deadline = retryDeadlines_[reply.request().url().authority()];
            deadline = std::max(deadline, QDeadlineTimer(*retryAfter, Qt::PreciseTimer));
        }
        if (attempt < limits_.maxAttemptCount && isRetryable(httpStatus)) {
            // `sendRequest` itself waits for a Retry-After deadline.
            const Milliseconds delay = retryAfter ? Milliseconds(0) : limits_.retryDelay * (1 << (attempt - 1));
            QTimer::singleShot(delay, &eventLoop_, [=, this] { sendRequest(url, attempt + 1); });
        } else {
            finishDownload(url, describeReplyError(reply, httpStatus));
        }
    }

    void handleImage(const std::string& url, const QByteArray& bytes) {
        if (!decodeImage(std::string_view(bytes), 1)) {
            finishDownload(url, "The response is not an image");
            return;
        }
        try {
            storeImage_(url, std::string_view(bytes));
            finishDownload(url, std::nullopt);
        } catch (const std::exception&) {
            // An exception must not propagate through Qt's event loop.
            error_ = std::current_exception();
            eventLoop_.quit();
        }
    }

    void finishDownload(const std::string& url, const std::optional<std::string>& errorMessage) {
        if (errorMessage) {
            report_.failures[url] = *errorMessage;
        } else {
            ++report_.downloadedCount;
        }
        const std::size_t completedCount = report_.downloadedCount + report_.failures.size();
        callbacks_.onProgress("Fetching photos", static_cast<double>(completedCount) / totalCount_);
        if (completedCount == totalCount_) {
            eventLoop_.quit();
        }
        startNextDownload();
    }

    const ImageSink& storeImage_;
    const ProgressCallbacks& callbacks_;
    DownloadLimits limits_;
    std::set<std::string> pendingUrls_;
    std::size_t totalCount_;
    DownloadReport report_;
    std::exception_ptr error_;
    /// For each host, the earliest time of the next request.
    QHash<QString, QDeadlineTimer> retryDeadlines_;
    QNetworkAccessManager network_;
    QEventLoop eventLoop_;
};

} // namespace

DownloadReport downloadImages(std::set<std::string> urls, const ImageSink& storeImage,
                              const ProgressCallbacks& callbacks, const DownloadLimits& limits) {
    return ImageDownloader(std::move(urls), storeImage, callbacks, limits).downloadAll();
}

} // namespace goeswith
