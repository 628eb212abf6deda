#include "tests/support/loopback_server.h"

#include <QTcpSocket>

namespace goeswith {

LoopbackServer::LoopbackServer(Responder responder) {
    listen(QHostAddress::LocalHost);
    connect(this, &QTcpServer::newConnection, this, [this, respond = std::move(responder)] {
        QTcpSocket* socket = nextPendingConnection();
        connect(socket, &QTcpSocket::readyRead, this, [=, this] {
            if (!socket->peek(1 << 16).contains("\r\n\r\n")) {
                return;
            }
            const QString path = socket->readAll().split(' ').value(1);
            if (const QByteArray responseBytes = respond(path, ++requestCounts[path]); !responseBytes.isEmpty()) {
                socket->write(responseBytes);
                socket->disconnectFromHost();
            }
        });
    });
}

std::string LoopbackServer::getUrl(const std::string& path) const {
    return "http://127.0.0.1:" + std::to_string(serverPort()) + path;
}

QByteArray LoopbackServer::makeResponse(int status, const std::string& body, const QByteArray& header) {
    return "HTTP/1.1 " + QByteArray::number(status) +
           " Status\r\nConnection: close\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n" +
           (header.isEmpty() ? header : header + "\r\n") + "\r\n" + QByteArray::fromStdString(body);
}

} // namespace goeswith
