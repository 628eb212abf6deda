#pragma once

#include "core/data/dataset.h"
#include "tests/support/test_environment.h"

namespace goeswith {

/// A synthetic shop with known purchase probabilities. Each design has one product in each category, with the design's
/// name in its title. An order starts with one product, and holds each other product of its design with
/// `designProbability`, and product 0 with `bestsellerProbability`.
struct PlantedShop {
    static constexpr int categoryCount = 6;
    static constexpr float designProbability = 0.3F;
    static constexpr float bestsellerProbability = 0.25F;

    explicit PlantedShop(int designCount);

    static ItemIndex getItem(int design, int category) { return design * categoryCount + category; }
    static int getDesign(ItemIndex item) { return item / categoryCount; }

    /// Appends `orderCount` orders, one hour apart, of designs in [`firstDesign`, `endDesign`).
    void addOrders(int orderCount, int firstDesign, int endDesign);
    /// Appends a product and returns its index.
    ItemIndex addItem(const std::string& title, const std::string& category);
    Dataset makeDataset() const;
    /// Imports the products and orders into `workspace`.
    void importInto(const TemporaryDirectory& tempDir, const Path& workspace) const;

    /// Ordered by id, so that their indices are the catalog's.
    std::vector<Item> items;
    /// Oldest first.
    std::vector<std::vector<ItemIndex>> orders;
};

} // namespace goeswith
