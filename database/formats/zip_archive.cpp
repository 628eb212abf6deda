#include "database/formats/zip_archive.h"

#include "core/util/error.h"

#include <QUuid>

#include <minizip/unzip.h>
#include <minizip/zip.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <format>
#include <fstream>

namespace goeswith {

ZipWriter::ZipWriter(Path file)
    : file_(std::move(file)),
      temporaryFile_(file_.string() + '.' + QUuid::createUuid().toString(QUuid::Id128).left(8).toStdString()) {
    std::filesystem::create_directories(std::filesystem::absolute(file_).parent_path());
    archive_ = zipOpen64(temporaryFile_.string().c_str(), APPEND_STATUS_CREATE);
    checkSuccess(archive_ != nullptr);
}

ZipWriter::~ZipWriter() {
    if (archive_ != nullptr) {
        zipClose(archive_, nullptr);
    }
    std::error_code ignoredError;
    std::filesystem::remove(temporaryFile_, ignoredError);
}

void ZipWriter::checkSuccess(bool succeeded) const {
    if (!succeeded) {
        throw std::runtime_error(
            std::format("{}: The file could not be written: {}.", file_.string(), std::strerror(errno)));
    }
}

void ZipWriter::addEntry(const std::string& name, std::string_view bytes, bool compress) {
    constexpr std::size_t blockByteCount = 1 << 24;
    constexpr int deflateMethod = 8;
    checkSuccess(zipOpenNewFileInZip64(archive_, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr,
                                       compress ? deflateMethod : 0, compress ? 1 : 0,
                                       bytes.size() >= UINT32_MAX ? 1 : 0) == ZIP_OK);
    for (; !bytes.empty(); bytes.remove_prefix(std::min(blockByteCount, bytes.size()))) {
        checkSuccess(zipWriteInFileInZip(archive_, std::to_address(bytes.begin()),
                                         static_cast<std::uint32_t>(std::min(blockByteCount, bytes.size()))) == ZIP_OK);
    }
    checkSuccess(zipCloseFileInZip(archive_) == ZIP_OK);
}

void ZipWriter::commit() {
    checkSuccess(zipClose(std::exchange(archive_, nullptr), nullptr) == ZIP_OK);
    // zipClose does not report a failure of the last buffered write, which truncates the central directory.
    constexpr std::string_view endRecordSignature = "PK\x05\x06";
    constexpr std::streamoff endRecordSize = 22;
    std::string signature(endRecordSignature.size(), '\0');
    std::ifstream(temporaryFile_, std::ios::binary)
        .seekg(-endRecordSize, std::ios::end)
        .read(signature.data(), std::ssize(signature));
    checkSuccess(signature == endRecordSignature);
    std::filesystem::rename(temporaryFile_, file_);
}

void readZipEntry(void* archive, std::uintmax_t maxByteCount, const ByteSink& sink) {
    const auto validateSize = [&](std::uintmax_t size) {
        if (size > maxByteCount) {
            throw InputError(std::format("The decompressed data is over the limit of {} MB.", maxByteCount >> 20U));
        }
    };
    if (unz_file_info64 entryInfo{};
        unzGetCurrentFileInfo64(archive, &entryInfo, nullptr, 0, nullptr, 0, nullptr, 0) == UNZ_OK) {
        validateSize(entryInfo.uncompressed_size);
    }
    std::array<char, 1 << 16> block{};
    std::uintmax_t totalByteCount = 0;
    int size = unzOpenCurrentFile(archive) == UNZ_OK ? 1 : -1;
    while (size > 0 && (size = unzReadCurrentFile(archive, block.data(), block.size())) > 0) {
        validateSize(totalByteCount += size);
        sink({block.data(), static_cast<std::size_t>(size)});
    }
    if (size < 0 || unzCloseCurrentFile(archive) != UNZ_OK) {
        throw InputError("The file is damaged.");
    }
}

void extractZip(const Path& file, const Path& directory) try {
    const std::unique_ptr<void, int (*)(unzFile)> archive(unzOpen64(file.string().c_str()), unzClose);
    if (!archive) {
        throw InputError("The file is missing, damaged or not a zip archive.");
    }
    // Guards against zip bombs: tables and images compress by far less than a factor of 200.
    std::uintmax_t remainingByteCount =
        std::min(std::filesystem::space(directory).available, 200 * std::filesystem::file_size(file) + (64U << 20U));
    for (int status = unzGoToFirstFile(archive.get()); status != UNZ_END_OF_LIST_OF_FILE;
         status = unzGoToNextFile(archive.get())) {
        std::array<char, 4097> name{};
        if (status != UNZ_OK ||
            unzGetCurrentFileInfo64(archive.get(), nullptr, name.data(), name.size() - 1, nullptr, 0, nullptr, 0) !=
                UNZ_OK ||
            !QByteArrayView(name.data()).isValidUtf8()) {
            throw InputError("The file is damaged.");
        }
        const Path relativePath = Path(name.data()).lexically_normal();
        if (relativePath.empty() || relativePath.has_root_path() || *relativePath.begin() == "..") {
            throw InputError(std::format("The entry \"{}\" is outside the archive's root directory.", name.data()));
        }
        if (relativePath.has_filename()) {
            std::filesystem::create_directories((directory / relativePath).parent_path());
            std::ofstream target(directory / relativePath, std::ios::binary);
            readZipEntry(archive.get(), remainingByteCount, [&](std::string_view part) {
                target << part;
                remainingByteCount -= part.size();
            });
            if (!target.flush()) {
                throw std::runtime_error(
                    std::format("{}: {}.", (directory / relativePath).string(), std::strerror(errno)));
            }
        }
    }
} catch (const InputError& error) {
    throw InputError(std::format("{}: {}", file.string(), error.what()));
}

} // namespace goeswith
