#pragma once

#include <cstddef>
#include <new>

namespace goeswith {

inline constexpr std::size_t cacheLineSize = 64;

/// Allocates memory aligned to `cacheLineSize`. A SIMD load that crosses a cache line boundary takes twice as long.
template <class Value>
struct CacheLineAllocator {
    using value_type = Value;

    bool operator==(const CacheLineAllocator&) const = default;

    // Over-allocating is faster than aligned `new`. The byte before the returned address stores the address's offset
    // from the start of the block.
    static Value* allocate(std::size_t count) {
        auto* block = static_cast<unsigned char*>(::operator new(count * sizeof(Value) + cacheLineSize));
        const std::size_t offset = cacheLineSize - reinterpret_cast<std::size_t>(block) % cacheLineSize;
        block[offset - 1] = static_cast<unsigned char>(offset);
        return reinterpret_cast<Value*>(block + offset);
    }

    static void deallocate(Value* values, std::size_t /*count*/) {
        auto* address = reinterpret_cast<unsigned char*>(values);
        ::operator delete(address - address[-1]);
    }
};

} // namespace goeswith
