#include "database/formats/file_io.h"

#include "core/util/error.h"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <format>

namespace goeswith {
namespace {

/// Writes to a temporary file, which `commit` renames.
class AtomicFile {
public:
    explicit AtomicFile(const Path& path) : file_(QString::fromStdString(path.string())) {
        std::error_code ignoredError;
        std::filesystem::create_directories(std::filesystem::absolute(path).parent_path(), ignoredError);
        // QSaveFile::commit does not report a failure to flush its buffer.
        checkSuccess(file_.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
    }

    void write(std::string_view bytes) {
        checkSuccess(file_.write(QByteArray::fromRawData(std::to_address(bytes.begin()), std::ssize(bytes))) ==
                         std::ssize(bytes) &&
                     file_.flush());
    }
    void commit() { checkSuccess(file_.commit()); }

private:
    void checkSuccess(bool succeeded) const {
        if (!succeeded) {
            throw std::runtime_error(std::format(
                "{}: {}.", file_.fileName().toStdString(),
                file_.error() == QFileDevice::NoError ? "The disk is full" : file_.errorString().toStdString()));
        }
    }

    QSaveFile file_;
};

} // namespace

std::string readFile(const Path& file, std::uintmax_t maxByteCount) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) {
        throw InputError(std::format("{}: {}.", file.string(), error.message()));
    }
    if (size > maxByteCount) {
        throw InputError(std::format("{}: The file is over the limit of {} MB.", file.string(), maxByteCount >> 20U));
    }
    QFile source(file);
    std::string bytes(size, '\0');
    if (!source.open(QIODevice::ReadOnly) || source.read(bytes.data(), std::ssize(bytes)) != std::ssize(bytes)) {
        throw InputError(std::format("{}: {}.", file.string(), source.errorString().toStdString()));
    }
    return bytes;
}

void writeFile(const Path& file, std::string_view bytes) {
    writeFileInChunks(file, [&](const ByteSink& sink) { sink(bytes); });
}

void writeFileInChunks(const Path& file, const std::function<void(const ByteSink&)>& produce) {
    AtomicFile target(file);
    produce([&](std::string_view chunk) { target.write(chunk); });
    target.commit();
}

void writeFiles(std::span<const FileContent> files) {
    std::deque<AtomicFile> targets;
    for (const auto& [path, bytes] : files) {
        targets.emplace_back(path).write(bytes);
    }
    std::ranges::for_each(targets, &AtomicFile::commit);
}

std::int64_t getFileTime(const Path& file) {
    const auto time = std::chrono::file_clock::to_sys(std::filesystem::last_write_time(file));
    return std::chrono::duration_cast<std::chrono::nanoseconds>(time.time_since_epoch()).count();
}

bool isWritable(const Path& directory) {
    return QFileInfo(directory).isWritable();
}

// OpenSSL uses the processor's SHA instructions; Qt's hash is several times slower.
std::string computeSha256(std::string_view bytes) {
    QByteArray digest(SHA256_DIGEST_LENGTH, 0);
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
           reinterpret_cast<unsigned char*>(digest.data()));
    return digest.toHex().toStdString();
}

std::string computeFileSha256(const Path& file) {
    QFile source(file);
    if (!source.open(QIODevice::ReadOnly)) {
        throw InputError(std::format("{}: {}.", file.string(), source.errorString().toStdString()));
    }
    const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    EVP_DigestInit(context.get(), EVP_sha256());
    for (QByteArray block; !(block = source.read(1 << 20)).isEmpty();) {
        EVP_DigestUpdate(context.get(), block.constData(), block.size());
    }
    QByteArray digest(SHA256_DIGEST_LENGTH, 0);
    EVP_DigestFinal(context.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr);
    return digest.toHex().toStdString();
}

} // namespace goeswith
