#pragma once

#include "core/data/catalog.h"
#include "core/math/sparse_matrix.h"

#include <cmath>

namespace goeswith {

/// An index into one `InteractionHistory`'s customers.
using CustomerIndex = std::int32_t;
inline constexpr CustomerIndex noCustomer = -1;
inline constexpr int anyDepartment = -1;

struct Customer {
    /// A pseudonym.
    std::string id;
    std::vector<Attribute> attributes;
    /// A serial number from 1 if `id` is a salted hash, and 0 otherwise.
    std::int64_t number = 0;

    /// A name that does not depend on the salt: "#" followed by `number` if there is one, and otherwise `id`.
    std::string getStableName() const { return number > 0 ? '#' + std::to_string(number) : id; }
};

/// A purchase, rating, view or return. Workspaces store this struct's bytes, with the item's database key in `item`,
/// so its layout must not change.
struct Interaction {
    /// Unix time in seconds; 0 if unknown.
    std::int64_t time = 0;
    ItemIndex item = 0;
    /// NaN if there is no rating.
    float rating = NAN;
    /// 0 for a view, and negative for a return.
    float quantity = 1;
    /// An index into `InteractionHistory::criteria`; 0 is the overall rating.
    std::uint16_t criterion = 0;
    /// An index into `InteractionHistory::departments`.
    std::uint16_t department = 0;

    bool isRated() const { return !std::isnan(rating); }
};

/// A range of interactions: one order, or all interactions of one customer that belong to no order.
struct InteractionGroup {
    /// `noCustomer` for a guest order.
    CustomerIndex customer = noCustomer;
    bool isOrder = false;
    /// The range [offset, offset + count) in the array of all interactions.
    std::size_t offset = 0;
    std::size_t count = 0;
    /// Empty unless `isOrder`.
    std::string orderId;
};

/// The order, set or session that a basket was built from.
struct BasketSource {
    /// The id of the order or set; empty for a session.
    std::string id;
    /// Unix time in seconds; 0 if unknown.
    std::int64_t time = 0;
    bool isSet = false;
};

/// Sorts each of `groups` by time, and subtracts each customer's returns from their purchases. Returns and fully
/// returned purchases get the item `noItem`. `interactions` must be sorted by customer, with those of guests last.
/// Returns `customerCount` + 1 offsets: that of each customer's first interaction, then that of the guests' first.
std::vector<std::size_t> applyReturns(std::span<Interaction> interactions, std::span<const InteractionGroup> groups,
                                      std::size_t customerCount);

/// Each customer's interactions, net of returns, split 80/10/10 by time into training, validation and test data.
class InteractionHistory {
public:
    /// The cell values of `buildMatrix`.
    enum class MatrixValue {
        /// The latest rating.
        Rating,
        /// The number of interactions, where a view counts 0.25.
        Count
    };

    InteractionHistory() = default;
    /// `customers` must be sorted by number and id, and `interactions` by customer, with those of guests last.
    /// Appends a row to `baskets` and an element to `sources` for each order, and for each session outside orders.
    InteractionHistory(std::vector<Customer> customers, std::vector<Interaction> interactions,
                       std::span<const InteractionGroup> groups, SparseMatrix& baskets,
                       std::vector<BasketSource>& sources);

    bool empty() const { return interactions_.empty(); }
    bool hasRatings() const { return hasRatings_; }
    CustomerIndex getCustomerCount() const { return static_cast<CustomerIndex>(customers_.size()); }
    const Customer& operator[](CustomerIndex customer) const { return customers_[customer]; }
    std::optional<CustomerIndex> findCustomer(std::string_view id) const;

    /// In ascending order of time.
    std::span<const Interaction> getInteractions(CustomerIndex customer) const;
    /// `interaction` must refer to an element of a `getInteractions` result, not to a copy.
    DataSplit getSplit(const Interaction& interaction) const { return splits_[&interaction - interactions_.data()]; }
    /// A part of `CatalogSnapshot::computeFingerprint`.
    std::uint64_t computeHash() const;

    /// The customer x item matrix of the interactions with `criterion` and `department` whose split is at most
    /// `lastSplit`. Each row is sorted by item.
    SparseMatrix buildMatrix(DataSplit lastSplit, MatrixValue value, int criterion = 0,
                             int department = anyDepartment) const;
    /// The sorted, distinct items of those interactions of `customer` whose split is at most `lastSplit`.
    std::vector<ItemIndex> getItems(CustomerIndex customer, DataSplit lastSplit) const;

    /// The names of the rating criteria.
    std::vector<std::string> criteria{"overall"};
    /// The names of the departments. Element 0 is an empty placeholder that no interaction refers to.
    std::vector<std::string> departments{""};

private:
    /// Also removes the guests' interactions.
    void removeCanceledInteractions();
    void assignSplits();

    std::vector<Customer> customers_;
    std::vector<CustomerIndex> customersById_;
    std::vector<Interaction> interactions_;
    std::vector<DataSplit> splits_;
    /// Customer c has the interactions [customerOffsets_[c], customerOffsets_[c + 1]).
    std::vector<std::size_t> customerOffsets_{0};
    bool hasRatings_ = false;
};

} // namespace goeswith
