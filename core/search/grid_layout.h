#pragma once

#include "core/data/catalog.h"
#include "core/math/matrix.h"

namespace goeswith {

/// Embeds the selected `rows` of `vectors` in a 2-D grid, so that similar vectors are in nearby cells.
/// Starts from the first two principal components, runs a force-directed layout on the nearest-neighbor graph, and
/// then assigns each point its own unit cell. Returns the cell centers as a `rows.size()` x 2 matrix of (x, y).
Matrix computeGridLayout(MatrixView vectors, std::span<const ItemIndex> rows);

} // namespace goeswith
