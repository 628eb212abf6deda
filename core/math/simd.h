#pragma once

#include <cstddef>

// SIMD helpers on GCC's vector extensions. They use the instruction set of the function that they are inlined into.

namespace goeswith {

/// The number of floats in the widest supported register (AVX-512). Kernels pad their rows to a multiple of it.
inline constexpr std::size_t simdWidth = 16;

template <class Number, std::size_t Width>
struct SimdVectorTraits {
    using Type [[gnu::vector_size(Width * sizeof(float)), gnu::aligned(1), gnu::may_alias]] = Number;
};

/// An unaligned vector of `Number` that has the byte size of `Width` floats.
template <std::size_t Width, class Number = float>
using SimdVector = SimdVectorTraits<Number, Width>::Type;

using Float4 = SimdVector<4>;

/// Calls `kernel<Width>()` with this CPU's register width in floats; GCC keeps a wider vector in memory, which is
/// several times slower. Call it from a `GOESWITH_VECTORIZED` function, and mark `kernel` as always_inline.
template <class Kernel>
[[gnu::always_inline]] inline auto dispatchSimdWidth(const Kernel& kernel) {
    return __builtin_cpu_supports("x86-64-v4") ? kernel.template operator()<simdWidth>()
                                               : kernel.template operator()<simdWidth / 2>();
}

template <std::size_t Width, class Number = float>
[[gnu::always_inline]] inline const SimdVector<Width, Number>& loadSimdVector(const void* address) {
    return *static_cast<const SimdVector<Width, Number>*>(address);
}

/// Adds the upper half of `vector` to its lower half until four lanes remain.
[[gnu::always_inline]] inline Float4 reduceToFloat4(const SimdVector<8>& vector) {
    return __builtin_shufflevector(vector, vector, 0, 1, 2, 3) + __builtin_shufflevector(vector, vector, 4, 5, 6, 7);
}

[[gnu::always_inline]] inline Float4 reduceToFloat4(const SimdVector<16>& vector) {
    return reduceToFloat4(__builtin_shufflevector(vector, vector, 0, 1, 2, 3, 4, 5, 6, 7) +
                          __builtin_shufflevector(vector, vector, 8, 9, 10, 11, 12, 13, 14, 15));
}

[[gnu::always_inline]] inline float sumLanes(Float4 vector) {
    return (vector[0] + vector[2]) + (vector[1] + vector[3]);
}

/// Lane i of the result is `sumLanes` of argument i.
[[gnu::always_inline]] inline Float4 sumLanesOfEach(Float4 first, Float4 second, Float4 third, Float4 fourth) {
    const auto addHalves = [](Float4 left, Float4 right) {
        return __builtin_shufflevector(left, right, 0, 1, 4, 5) + __builtin_shufflevector(left, right, 2, 3, 6, 7);
    };
    const Float4 front = addHalves(first, second);
    const Float4 back = addHalves(third, fourth);
    return __builtin_shufflevector(front, back, 0, 2, 4, 6) + __builtin_shufflevector(front, back, 1, 3, 5, 7);
}

} // namespace goeswith
