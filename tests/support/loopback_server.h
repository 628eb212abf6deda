#pragma once

#include <QMap>
#include <QTcpServer>

#include <functional>

namespace goeswith {

/// An HTTP server on 127.0.0.1, served by the calling thread's event loop.
class LoopbackServer : public QTcpServer {
public:
    /// Returns the raw response to request number `attempt` (from 1) for `path`. An empty one leaves the connection
    /// open.
    using Responder = std::function<QByteArray(const QString& path, int attempt)>;

    explicit LoopbackServer(Responder responder);

    std::string getUrl(const std::string& path = {}) const;
    static QByteArray makeResponse(int status, const std::string& body = {}, const QByteArray& header = {});

    QMap<QString, int> requestCounts;
};

} // namespace goeswith
