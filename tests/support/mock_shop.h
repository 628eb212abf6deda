#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace goeswith {

using CsvRecord = std::map<std::string, std::string>;
/// Parses RFC 4180 text with a header, independently of the product's readers.
std::vector<CsvRecord> parseCsv(std::string_view text, char separator = ',');

struct MockVariant {
    int id = 0;
    std::string sku;
    std::string size;

    bool operator==(const MockVariant&) const = default;
};

/// All fields of a product except its links.
struct MockProduct {
    /// The handle, the product's own SKU or the group id.
    std::string code;
    std::string title;
    std::string category;
    int price = 0;
    int stock = 0;
    bool isDraft = false;
    bool isDownloadable = false;
    int downloadLimit = 5;
    /// Empty for a product without options.
    std::vector<MockVariant> variants;

    bool operator==(const MockProduct&) const = default;
    bool isPurchasable() const { return !isDraft && stock > 0 && price > 0; }
};

/// A shop that exports and loads files as its platform does, side effects included.
struct MockShop {
    std::string platform;
    /// By product id.
    std::map<int, MockProduct> products;
    std::map<int, std::vector<int>> links;

    bool operator==(const MockShop&) const = default;

    std::string exportProducts(bool includesLinks = true) const;
    /// Applies an import file. Throws if the platform would reject it. `updatesExisting` is WooCommerce's checkbox.
    void loadFile(std::string_view text, bool updatesExisting = true);
    /// Returns the id of the product with this code or variant SKU, or 0.
    int findProduct(std::string_view code) const;

private:
    std::string formatLinks(int id) const;
    int findOrCreateProduct(const std::string& code);
    void loadShopifyFile(std::string_view text);
    void loadWooFile(std::string_view text, bool updatesExisting);
    void loadMagentoFile(std::string_view text);
    void loadGoogleFile(std::string_view text);
};

/// Pairs of a seed product id and a target product id.
using LinkSet = std::set<std::pair<int, int>>;

LinkSet listLinks(const MockShop& shop);
LinkSet subtractLinks(const LinkSet& left, const LinkSet& right);

} // namespace goeswith
