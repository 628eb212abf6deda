#include "database/formats/arrow/arrow_module_impl.h"

#include "database/formats/arrow/arrow_result.h"

#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/util/compression.h>

namespace goeswith {
namespace {

std::shared_ptr<arrow::io::InputStream> openDecompressedStream(const Path& file) {
    constexpr std::string_view gzipSignature = "\x1f\x8b";
    if (!std::filesystem::is_regular_file(file)) {
        throw InputError("There is no such file.");
    }
    // ReadAt leaves the stream position undefined, so the signature is read through a second handle.
    const auto openFile = [&] { return getValueOrThrow(arrow::io::ReadableFile::Open(file.string())); };
    if (std::string_view(*getValueOrThrow(openFile()->ReadAt(0, std::ssize(gzipSignature)))) != gzipSignature) {
        return openFile();
    }
    static const auto gzipCodec = getValueOrThrow(arrow::util::Codec::Create(arrow::Compression::GZIP));
    return getValueOrThrow(arrow::io::CompressedInputStream::Make(gzipCodec.get(), openFile()));
}

} // namespace

void ArrowModuleImpl::readBlocks(const Path& file, std::size_t blockByteCount,
                                 const std::function<bool(std::string_view block)>& consume) const {
    const auto stream = openDecompressedStream(file);
    while (true) {
        const auto block = getValueOrThrow(stream->Read(static_cast<std::int64_t>(blockByteCount)));
        if (block->size() == 0 || !consume(std::string_view(*block))) {
            return;
        }
    }
}

extern "C" [[gnu::visibility("default")]] const ArrowModule* goeswithGetArrowModule() {
    static const ArrowModuleImpl instance;
    return &instance;
}

} // namespace goeswith
