#include "core/serialization/safetensors_file.h"

#include "core/util/error.h"

#include <array>
#include <format>
#include <utility>

// The file layout: the header's size as a little-endian 64-bit integer, the JSON header, then the tensors' data.

namespace goeswith {
namespace {

constexpr auto metadataKey = "__metadata__";
constexpr auto documentKey = "goeswith";
/// The format allows no gaps between tensors, so alignment padding is declared as U8 tensors with this name prefix.
constexpr auto paddingPrefix = "__padding__.";

struct DataTypeInfo {
    std::string_view name;
    std::size_t elementSize = 0;
};

/// Indexed by `SafetensorsFile::DataType`.
constexpr std::array<DataTypeInfo, 5> dataTypeInfos{{{"U8", 1}, {"I32", 4}, {"U64", 8}, {"F32", 4}, {"F64", 8}}};

using AlignedBuffer = std::vector<char, CacheLineAllocator<char>>;

[[noreturn]] void throwInvalidFile(const std::string& cause) {
    throw InputError("The weights are not a valid safetensors file: " + cause + ".");
}

std::size_t computePadding(std::size_t byteCount, std::size_t alignment) {
    return (alignment - byteCount % alignment) % alignment;
}

/// The range of `data` that the header entry `entry` describes. Throws InputError if it does not match `shape`.
std::span<char> getTensorBytes(const std::string& name, const Json& entry, const SafetensorsFile::Shape& shape,
                               std::size_t elementSize, std::span<char> data) {
    const auto [begin, end] = entry.at("data_offsets").get<std::pair<std::uint64_t, std::uint64_t>>();
    if (begin > end || end > data.size()) {
        throwInvalidFile(std::format("tensor {} has the data offsets [{}, {}), but the data has {} bytes", name, begin,
                                     end, data.size()));
    }
    // In a tensor without elements, the data size does not bound the other extents.
    const auto maxExtent = std::max<std::int64_t>(INT32_MAX, static_cast<std::int64_t>(end - begin));
    // A double cannot wrap around to a matching size.
    auto expectedSize = static_cast<double>(elementSize);
    for (const std::int64_t extent : shape) {
        if (extent < 0 || extent > maxExtent) {
            throwInvalidFile(std::format("tensor {} has the extent {}; expected 0 to {}", name, extent, maxExtent));
        }
        expectedSize *= static_cast<double>(extent);
    }
    if (expectedSize != static_cast<double>(end - begin)) {
        throwInvalidFile(
            std::format("tensor {} has {} bytes, but its shape requires {}", name, end - begin, expectedSize));
    }
    return data.subspan(begin, end - begin);
}

} // namespace

SafetensorsFile SafetensorsFile::readHeader(std::span<char> bytes,
                                            const std::function<bool(const std::string&, DataType)>& isSelected) try {
    std::uint64_t headerSize = 0;
    bytes = bytes.subspan(std::string_view(bytes).copy(reinterpret_cast<char*>(&headerSize), sizeof headerSize));
    if (headerSize > bytes.size()) {
        throwInvalidFile(std::format("the header size is {} bytes, but only {} follow", headerSize, bytes.size()));
    }
    const Json header = Json::parse(std::string_view(bytes).substr(0, headerSize));
    SafetensorsFile file;
    std::size_t totalSize = 0;
    for (const auto& [name, entry] : header.items()) {
        if (name == metadataKey) {
            file.document = Json::parse(entry.value(documentKey, "{}"));
            continue;
        }
        const auto info = std::ranges::find(dataTypeInfos, entry.at("dtype").get<std::string>(), &DataTypeInfo::name);
        if (info == dataTypeInfos.end()) {
            continue;
        }
        const auto dataType = static_cast<DataType>(info - dataTypeInfos.begin());
        if (!isSelected(name, dataType)) {
            continue;
        }
        Entry& tensor = file.tensors_[name];
        tensor.dataType = dataType;
        tensor.shape = entry.at("shape").get<Shape>();
        tensor.bytes = getTensorBytes(name, entry, tensor.shape, info->elementSize, bytes.subspan(headerSize));
        totalSize += tensor.bytes.size();
        if (totalSize > bytes.size()) {
            throwInvalidFile(std::format("the tensors overlap, since their total size exceeds {} bytes", bytes.size()));
        }
    }
    return file;
} catch (const Json::exception& error) {
    throwInvalidFile(error.what());
}

SafetensorsFile SafetensorsFile::parse(std::string_view bytes, std::string_view prefix) {
    // The entries are only read before they are replaced by copies.
    SafetensorsFile file =
        readHeader({const_cast<char*>(bytes.data()), bytes.size()}, [&](const std::string& name, DataType dataType) {
            return dataType == DataType::F32 && name.starts_with(prefix);
        });
    for (Entry& tensor : std::views::values(file.tensors_)) {
        const auto buffer = std::make_shared<AlignedBuffer>(tensor.bytes.size());
        std::ranges::copy(tensor.bytes, buffer->data());
        tensor.bytes = *buffer;
        tensor.owner = buffer;
    }
    return file;
}

SafetensorsFile SafetensorsFile::fromMappedBytes(std::span<char> bytes, const std::shared_ptr<void>& owner) {
    SafetensorsFile file =
        readHeader(bytes, [](const std::string& name, DataType) { return !name.starts_with(paddingPrefix); });
    for (Entry& tensor : std::views::values(file.tensors_)) {
        checkIntegrity(computePadding(tensor.bytes.data() - bytes.data(), cacheLineSize) == 0);
        tensor.owner = owner;
    }
    return file;
}

std::string SafetensorsFile::serializeHeader(std::size_t alignment) const {
    Json header{{metadataKey, {{documentKey, document.dump()}}}};
    std::size_t offset = 0;
    const auto addEntry = [&](const std::string& name, DataType dataType, const Shape& shape, std::size_t byteCount) {
        header[name] = {{"dtype", dataTypeInfos[std::to_underlying(dataType)].name},
                        {"shape", shape},
                        {"data_offsets", {offset, offset + byteCount}}};
        offset += byteCount;
    };
    for (const auto& [name, tensor] : tensors_) {
        addEntry(name, tensor.dataType, tensor.shape, tensor.bytes.size());
        if (const std::size_t padding = computePadding(tensor.bytes.size(), alignment); padding > 0) {
            addEntry(paddingPrefix + name, DataType::U8, {static_cast<std::int64_t>(padding)}, padding);
        }
    }
    std::string text = header.dump();
    text.append(computePadding(sizeof(std::uint64_t) + text.size(), alignment), ' ');
    const std::uint64_t headerSize = text.size();
    return text.insert(0, reinterpret_cast<const char*>(&headerSize), sizeof headerSize);
}

void SafetensorsFile::writeTensorData(const ByteSink& sink, std::size_t alignment) const {
    for (const Entry& tensor : std::views::values(tensors_)) {
        sink(std::string_view(tensor.bytes));
        if (const std::size_t padding = computePadding(tensor.bytes.size(), alignment); padding > 0) {
            sink(std::string(padding, '\0'));
        }
    }
}

std::string SafetensorsFile::serialize() const {
    std::string bytes = serializeHeader(1);
    std::size_t fileSize = bytes.size();
    for (const Entry& tensor : std::views::values(tensors_)) {
        fileSize += tensor.bytes.size();
    }
    bytes.reserve(fileSize);
    writeTensorData([&](std::string_view part) { bytes += part; }, 1);
    return bytes;
}

void SafetensorsFile::write(const ByteSink& sink) const {
    sink(serializeHeader(1));
    writeTensorData(sink, 1);
}

void SafetensorsFile::writeAligned(const ByteSink& sink) const {
    sink(serializeHeader(cacheLineSize));
    writeTensorData(sink, cacheLineSize);
}

std::vector<std::string> SafetensorsFile::getTensorNames() const {
    return std::views::keys(tensors_) | std::ranges::to<std::vector>();
}

void SafetensorsFile::shareTensor(const std::string& name, const SafetensorsFile& source) {
    const auto found = source.tensors_.find(name);
    if (found == source.tensors_.end()) {
        throw InputError(std::format("The weights have no tensor {}.", name));
    }
    tensors_[name] = found->second;
}

const SafetensorsFile::Entry& SafetensorsFile::getFloatEntry(const std::string& name) const {
    const auto found = tensors_.find(name);
    if (found == tensors_.end() || found->second.dataType != DataType::F32) {
        throw InputError(std::format("The weights have no F32 tensor {}; they belong to another network.", name));
    }
    return found->second;
}

const SafetensorsFile::Shape& SafetensorsFile::getShape(const std::string& name) const {
    return getFloatEntry(name).shape;
}

std::span<const float> SafetensorsFile::getTensorValues(const std::string& name) const {
    const std::span<char> bytes = getFloatEntry(name).bytes;
    return {reinterpret_cast<const float*>(bytes.data()), bytes.size() / sizeof(float)};
}

Matrix SafetensorsFile::getMatrix(const std::string& name) const {
    const Shape& shape = getShape(name);
    if (shape.size() != 2) {
        throwInvalidFile(std::format("tensor {} has {} dimensions; expected 2", name, shape.size()));
    }
    Matrix matrix(shape[0], shape[1]);
    std::ranges::copy(getTensorValues(name), matrix.data());
    return matrix;
}

void SafetensorsFile::setTensor(const std::string& name, Shape shape, std::span<const float> values) {
    // Copies before it replaces the entry, which `values` may point into.
    const auto buffer = std::make_shared<AlignedBuffer>(values.size_bytes());
    std::copy_n(reinterpret_cast<const char*>(values.data()), values.size_bytes(), buffer->data());
    tensors_[name] = Entry{.dataType = DataType::F32, .shape = std::move(shape), .bytes = *buffer, .owner = buffer};
}

void SafetensorsFile::setMatrix(const std::string& name, const Matrix& matrix) {
    setTensor(name,
              {static_cast<std::int64_t>(matrix.getRowCount()), static_cast<std::int64_t>(matrix.getColumnCount())},
              matrix.getValues());
}

void SafetensorsFile::allocateFlatTensor(const std::string& name, DataType dataType, std::size_t byteCount) {
    const auto buffer = std::make_shared<AlignedBuffer>(byteCount);
    Shape shape{static_cast<std::int64_t>(byteCount / dataTypeInfos[std::to_underlying(dataType)].elementSize)};
    tensors_[name] = Entry{.dataType = dataType, .shape = std::move(shape), .bytes = *buffer, .owner = buffer};
}

std::span<char> SafetensorsFile::getArrayBytes(const std::string& name, DataType dataType) const {
    const auto found = tensors_.find(name);
    checkIntegrity(found != tensors_.end() && found->second.dataType == dataType);
    return found->second.bytes;
}

MatrixView SafetensorsFile::getMatrixView(const std::string& name, std::size_t rowCount) const {
    const std::span<const float> values = getArray<float>(name);
    return {values.data(), rowCount, values.size() / std::max<std::size_t>(rowCount, 1)};
}

void SafetensorsFile::setSparseMatrix(const std::string& name, const SparseMatrix& matrix) {
    setArray(name, matrix.getEntries());
    setArray(name + ".ends", matrix.getRowOffsets());
}

SparseMatrixView SafetensorsFile::getSparseView(const std::string& name) const {
    return {.entries = getArray<SparseEntry>(name), .rowOffsets = getArray<std::size_t>(name + ".ends")};
}

void SafetensorsFile::prefetch(std::size_t sliceIndex, std::size_t sliceCount) const {
    // Linux maps 64 KiB around each faulting page, so one read at this stride covers the whole range.
    constexpr std::size_t faultAroundBytes = 1 << 16;
    for (const Entry& tensor : std::views::values(tensors_)) {
        const volatile char* bytes = tensor.bytes.data();
        const std::size_t size = tensor.bytes.size();
        const std::size_t end = (sliceIndex + 1) * size / sliceCount;
        for (std::size_t offset = sliceIndex * size / sliceCount; offset < end; offset += faultAroundBytes) {
            [[maybe_unused]] const char byte = bytes[offset];
        }
    }
}

void SafetensorsFile::throwDamagedCache() {
    throw InputError("A file in the workspace's cache is damaged. Delete the directory \"cache\".");
}

} // namespace goeswith
