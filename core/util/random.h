#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace goeswith {

/// The SplitMix64 generator. Unlike the <random> distributions, its output is the same with every standard library.
class Random {
public:
    explicit Random(std::uint64_t randomSeed) : state_(randomSeed) { state_ = nextUint64(); }

    std::uint64_t nextUint64() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }

    /// Uniform in [0, `count`). Requires `count` < 2^32.
    std::size_t nextIndex(std::size_t count) { return ((nextUint64() >> 32U) * count) >> 32U; }
    /// Uniform in [0, 1).
    float nextFloat() { return static_cast<float>(nextUint64() >> 40U) * 0x1p-24F; }
    float nextFloatInRange(float low, float high) { return low + (high - low) * nextFloat(); }
    /// True with `probability`.
    bool nextBernoulli(float probability) { return nextFloat() < probability; }

    /// A uniformly drawn element of the non-empty `range`.
    template <class Range>
    const auto& sampleElement(const Range& range) {
        return range[nextIndex(range.size())];
    }

    /// Fisher-Yates shuffle.
    template <class Value>
    void shuffle(std::vector<Value>& values) {
        for (std::size_t remaining = values.size(); remaining > 1; --remaining) {
            std::swap(values[remaining - 1], values[nextIndex(remaining)]);
        }
    }

    /// The mutable state, for saving and restoring a checkpoint.
    std::uint64_t& getState() { return state_; }

private:
    std::uint64_t state_;
};

/// The 64-bit FNV-1a hash of `bytes`, continued from `state`. Workspaces store its values, so it must not change.
inline std::uint64_t computeStableHash(std::string_view bytes, std::uint64_t state = 0xcbf29ce484222325U) {
    for (const char byte : bytes) {
        state = (state ^ static_cast<unsigned char>(byte)) * 0x100000001b3U;
    }
    return state;
}

} // namespace goeswith
