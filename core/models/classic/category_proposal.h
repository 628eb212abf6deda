#pragma once

#include "core/data/dataset.h"

#include <map>

namespace goeswith {

/// Maps the id of each item without a category to a proposed category name.
///
/// The proposal is the category whose centroid of image and text features is nearest. If no item has a category, it is
/// a k-means cluster, named after its most distinctive title words.
std::map<std::string, std::string> proposeCategories(const Dataset& dataset);

} // namespace goeswith
