#pragma once

#include "core/math/matrix.h"
#include "core/math/sparse_matrix.h"
#include "core/util/json.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <ranges>
#include <string>
#include <type_traits>

namespace goeswith {

/// Named tensors and a JSON document in the safetensors format. It holds pretrained backbone weights, model files,
/// checkpoints and memory-mapped caches. The format contains no code, and reading allocates no more tensor storage
/// than the size of the file.
///
/// A copy shares the tensors' storage. The `set…` functions replace a tensor and do not affect copies; writes through
/// `getArray` do.
class SafetensorsFile {
public:
    using ByteSink = std::function<void(std::string_view)>;
    using Shape = std::vector<std::int64_t>;

    SafetensorsFile() = default;
    explicit SafetensorsFile(Json initialDocument) : document(std::move(initialDocument)) {}

    /// Copies the F32 tensors whose names start with `prefix` from `bytes`, and skips all other tensors.
    /// Throws InputError if `bytes` is not a valid safetensors file.
    static SafetensorsFile parse(std::string_view bytes, std::string_view prefix = {});

    /// References all tensors in `bytes`, the output of `writeAligned`, without copying or reading their data.
    /// `owner` keeps `bytes` alive. Throws InputError if the file is invalid or a tensor is misaligned.
    static SafetensorsFile fromMappedBytes(std::span<char> bytes, const std::shared_ptr<void>& owner);

    std::string serialize() const;
    /// Passes the bytes of `serialize` to `sink` in several parts, without copying the tensors.
    void write(const ByteSink& sink) const;
    /// Like `write`, but pads the file so that every tensor starts at a multiple of `cacheLineSize`.
    void writeAligned(const ByteSink& sink) const;

    bool hasTensor(const std::string& name) const { return tensors_.contains(name); }
    /// In ascending order.
    std::vector<std::string> getTensorNames() const;
    void removeTensor(const std::string& name) { tensors_.erase(name); }
    /// Adds the tensor `name` of `source`, sharing its storage. Throws InputError if `source` has no such tensor.
    void shareTensor(const std::string& name, const SafetensorsFile& source);

    // F32 tensors, for model weights. The getters throw InputError if there is no F32 tensor `name`.

    const Shape& getShape(const std::string& name) const;
    /// The elements in row-major order.
    std::span<const float> getTensorValues(const std::string& name) const;
    /// A copy of a tensor. Throws InputError unless it has two dimensions.
    Matrix getMatrix(const std::string& name) const;
    /// Copies `values`, whose size must be the product of `shape`.
    void setTensor(const std::string& name, Shape shape, std::span<const float> values);
    void setMatrix(const std::string& name, const Matrix& matrix);

    // One-dimensional arrays of any trivially copyable type, for caches. The getters do not copy, and fail like
    // `checkIntegrity` if the array `name` is absent or has another type.

    /// Adds an array of `count` zeros and returns it.
    template <class Value>
    std::span<Value> allocateArray(const std::string& name, std::size_t count) {
        static_assert(std::is_trivially_copyable_v<Value>);
        allocateFlatTensor(name, getDataType<Value>(), count * sizeof(Value));
        return getArray<Value>(name);
    }

    template <class Range>
    void setArray(const std::string& name, const Range& values) {
        std::ranges::copy(values, allocateArray<std::ranges::range_value_t<Range>>(name, values.size()).begin());
    }

    template <class Value>
    std::span<Value> getArray(const std::string& name) const {
        const std::span<char> bytes = getArrayBytes(name, getDataType<Value>());
        return {reinterpret_cast<Value*>(bytes.data()), bytes.size() / sizeof(Value)};
    }

    /// Also fails if the array does not have `expectedCount` elements.
    template <class Value>
    std::span<Value> getArray(const std::string& name, std::size_t expectedCount) const {
        const std::span<Value> values = getArray<Value>(name);
        checkIntegrity(values.size() == expectedCount);
        return values;
    }

    /// A float array as a matrix of `rowCount` rows.
    MatrixView getMatrixView(const std::string& name, std::size_t rowCount) const;
    /// Stores the entries as the array `name` and the row offsets as the array `name` + ".ends".
    void setSparseMatrix(const std::string& name, const SparseMatrix& matrix);
    SparseMatrixView getSparseView(const std::string& name) const;

    /// Pages in slice `sliceIndex` of `sliceCount` equal slices of every tensor of a mapped file.
    void prefetch(std::size_t sliceIndex, std::size_t sliceCount) const;

    /// Unless `isValid`, throws an InputError that reports a damaged cache file. For checks on a cache's contents.
    static void checkIntegrity(bool isValid) {
        if (!isValid) {
            throwDamagedCache();
        }
    }

    /// Stored as a string under the key "goeswith" of the file's metadata.
    Json document = Json::object();

private:
    /// The safetensors element types in use. Any other C++ type is stored as its bytes, with type U8.
    enum class DataType { U8, I32, U64, F32, F64 };

    struct Entry {
        DataType dataType = DataType::F32;
        Shape shape;
        std::span<char> bytes;
        /// Keeps `bytes` alive.
        std::shared_ptr<void> owner;
    };

    template <class Value>
    static constexpr DataType getDataType() {
        using Element = std::remove_const_t<Value>;
        if constexpr (std::is_same_v<Element, float>) {
            return DataType::F32;
        } else if constexpr (std::is_same_v<Element, double>) {
            return DataType::F64;
        } else if constexpr (std::is_same_v<Element, std::int32_t>) {
            return DataType::I32;
        } else if constexpr (std::is_same_v<Element, std::uint64_t>) {
            return DataType::U64;
        } else {
            return DataType::U8;
        }
    }

    /// Parses and validates the header. The entries point into `bytes` and have no owner. Skips a tensor if its type
    /// is unsupported or `isSelected` is false for it.
    static SafetensorsFile readHeader(std::span<char> bytes,
                                      const std::function<bool(const std::string&, DataType)>& isSelected);
    /// The length field and the JSON header, for tensors that start at multiples of `alignment`.
    std::string serializeHeader(std::size_t alignment) const;
    void writeTensorData(const ByteSink& sink, std::size_t alignment) const;

    [[noreturn]] static void throwDamagedCache();
    const Entry& getFloatEntry(const std::string& name) const;
    std::span<char> getArrayBytes(const std::string& name, DataType dataType) const;
    void allocateFlatTensor(const std::string& name, DataType dataType, std::size_t byteCount);

    std::map<std::string, Entry> tensors_;
};

} // namespace goeswith
