#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace goeswith {

/// The appearance of one product of the sample. Colors are 0xRRGGBB.
struct Garment {
    /// The base name of an SVG template in the resource directory :/sample.
    std::string templateName;
    /// SVG elements for one tile of the fabric pattern; empty for plain fabric.
    std::string patternSvg;
    std::uint32_t fabricColor = 0;
    /// The lightness factor applied to `fabricColor`, in percent.
    int lightness = 100;
    /// Defaults to a darker shade of the fabric color.
    std::optional<std::uint32_t> trimColor;
};

/// Returns a 300 x 300 JPEG image of `garment`. Thread-safe.
std::string renderGarment(const Garment& garment);

} // namespace goeswith
