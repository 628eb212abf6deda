#include "core/data/history.h"

#include "core/util/parallel.h"
#include "core/util/random.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <ranges>
#include <unordered_map>
#include <utility>

namespace goeswith {
namespace {

/// A longer gap between two interactions outside orders starts a new session.
constexpr std::int64_t sessionTimeoutSeconds = 3600;
constexpr std::size_t historyChunkSize = 128;
constexpr float viewWeight = 0.25F;

constexpr auto getTimeOrderKey = [](const Interaction& interaction) {
    return std::tuple(interaction.time, interaction.quantity < 0, interaction.item, interaction.criterion);
};

/// Subtracts each return from the latest preceding purchases of its item. `interactions` are sorted by time.
void cancelReturnedPurchases(std::span<Interaction*> interactions) {
    std::unordered_map<ItemIndex, float> returnedQuantities;
    for (Interaction* interaction : std::views::reverse(interactions)) {
        if (interaction->quantity < 0) {
            returnedQuantities[std::exchange(interaction->item, noItem)] -= interaction->quantity;
        } else if (const auto returned = returnedQuantities.find(interaction->item);
                   returned != returnedQuantities.end() && interaction->quantity > 0) {
            const float canceled = std::min(returned->second, interaction->quantity);
            returned->second -= canceled;
            interaction->quantity -= canceled;
            interaction->item = interaction->quantity > 0 ? interaction->item : noItem;
        }
    }
}

/// `interactions` are those of one customer.
void applyCustomerReturns(std::span<Interaction> interactions) {
    if (std::ranges::any_of(interactions, [](const Interaction& interaction) { return interaction.quantity < 0; })) {
        std::vector<Interaction*> sortedByTime(interactions.size());
        std::ranges::iota(sortedByTime, interactions.data());
        std::ranges::stable_sort(sortedByTime, {},
                                 [](const Interaction* interaction) { return getTimeOrderKey(*interaction); });
        cancelReturnedPurchases(sortedByTime);
    }
}

/// Appends one basket if `group` is an order, and otherwise one for each session. Omits empty baskets.
void addBaskets(std::span<const Interaction> interactions, const InteractionGroup& group, bool includesViews,
                SparseMatrix& baskets, std::vector<BasketSource>& sources) {
    thread_local std::vector<SparseEntry> items;
    std::int64_t latestTime = 0;
    const auto flushBasket = [&] {
        if (!std::ranges::is_sorted(items, {}, &SparseEntry::column)) {
            std::ranges::sort(items, {}, &SparseEntry::column);
        }
        if (!items.empty()) {
            baskets.addRow({items.begin(), std::ranges::unique(items, {}, &SparseEntry::column).begin()});
            sources.push_back({.id = group.orderId, .time = latestTime});
        }
        items.clear();
    };
    for (std::int64_t previousTime = 0; const Interaction& interaction : interactions) {
        if (interaction.time - std::exchange(previousTime, interaction.time) > sessionTimeoutSeconds &&
            !group.isOrder) {
            flushBasket();
        }
        if (interaction.item != noItem && (interaction.quantity > 0 || (includesViews && interaction.quantity == 0))) {
            items.push_back({.column = interaction.item});
            latestTime = interaction.time;
        }
    }
    flushBasket();
}

/// Calls `task` in parallel with the range of `interactions` between each two consecutive `offsets`.
void forEachCustomer(std::span<Interaction> interactions, std::span<const std::size_t> offsets,
                     const std::function<void(std::span<Interaction>)>& task) {
    parallelForChunks(offsets.size() - 1, historyChunkSize, [&](std::size_t begin, std::size_t end) {
        for (std::size_t customer = begin; customer < end; ++customer) {
            task(interactions.subspan(offsets[customer], offsets[customer + 1] - offsets[customer]));
        }
    });
}

/// The inclusive end times of the training and validation splits.
struct SplitCutoffs {
    std::int64_t trainEnd = 0;
    std::int64_t validationEnd = 0;
};

/// The 80th and 90th percentile of the times in each department, where an unknown time counts as 0. Separate cutoffs
/// keep a recently added department from being held out entirely.
std::vector<SplitCutoffs> computeDepartmentCutoffs(std::span<const Interaction> interactions) {
    struct Department {
        std::size_t interactionCount = 0;
        std::vector<std::int64_t> times;
    };
    std::vector<Department> departments;
    for (const Interaction& interaction : interactions) {
        departments.resize(std::max<std::size_t>(departments.size(), interaction.department + 1));
        ++departments[interaction.department].interactionCount;
        if (interaction.time != 0) {
            departments[interaction.department].times.push_back(interaction.time);
        }
    }
    std::vector<SplitCutoffs> cutoffs(departments.size());
    for (std::size_t index = 0; index < departments.size(); ++index) {
        auto& [interactionCount, times] = departments[index];
        if (!times.empty()) {
            times.resize(interactionCount);
            const auto percentile90 = times.begin() + (interactionCount - 1) * 9 / 10;
            const auto percentile80 = times.begin() + (interactionCount - 1) * 8 / 10;
            std::ranges::nth_element(times, percentile90);
            std::ranges::nth_element(times.begin(), percentile80, percentile90);
            cutoffs[index] = {.trainEnd = *percentile80, .validationEnd = *percentile90};
        }
    }
    return cutoffs;
}

/// If the times do not separate the splits, draws the split at random for each customer and item.
DataSplit selectInteractionSplit(const Interaction& interaction, SplitCutoffs cutoffs, std::uint64_t customerHash) {
    if (cutoffs.trainEnd == 0 || cutoffs.trainEnd == cutoffs.validationEnd) {
        return drawRandomSplit(customerHash + interaction.item);
    }
    if (interaction.time <= cutoffs.trainEnd) {
        return DataSplit::Train;
    }
    return interaction.time <= cutoffs.validationEnd ? DataSplit::Validation : DataSplit::Test;
}

} // namespace

std::vector<std::size_t> applyReturns(std::span<Interaction> interactions, std::span<const InteractionGroup> groups,
                                      std::size_t customerCount) {
    std::vector<std::size_t> offsets(customerCount + 1);
    for (const InteractionGroup& group : groups) {
        if (group.customer != noCustomer) {
            offsets[group.customer + 1] += group.count;
        }
    }
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    parallelForChunks(groups.size(), historyChunkSize, [&](std::size_t begin, std::size_t end) {
        for (const InteractionGroup& group : groups.subspan(begin, end - begin)) {
            std::ranges::sort(interactions.subspan(group.offset, group.count), {}, getTimeOrderKey);
        }
    });
    forEachCustomer(interactions, offsets, applyCustomerReturns);
    return offsets;
}

// Every step works in place, because this runs at the start of each command, on up to millions of interactions.
InteractionHistory::InteractionHistory(std::vector<Customer> customers, std::vector<Interaction> interactions,
                                       std::span<const InteractionGroup> groups, SparseMatrix& baskets,
                                       std::vector<BasketSource>& sources)
    : customers_(std::move(customers)), customersById_(customers_.size()), interactions_(std::move(interactions)) {
    std::ranges::iota(customersById_, 0);
    std::ranges::sort(customersById_, {},
                      [this](CustomerIndex customer) { return std::string_view(customers_[customer].id); });
    const bool hasPurchases =
        std::ranges::any_of(interactions_, [](const Interaction& interaction) { return interaction.quantity > 0; });
    customerOffsets_ = applyReturns(interactions_, groups, customers_.size());
    baskets.reserve(interactions_.size());
    for (const InteractionGroup& group : groups) {
        addBaskets(std::span(interactions_).subspan(group.offset, group.count), group, !hasPurchases, baskets, sources);
    }
    removeCanceledInteractions();
    hasRatings_ = std::ranges::any_of(interactions_, &Interaction::isRated);
    forEachCustomer(interactions_, customerOffsets_, [](std::span<Interaction> customerInteractions) {
        if (!std::ranges::is_sorted(customerInteractions, {}, getTimeOrderKey)) {
            std::ranges::stable_sort(customerInteractions, {}, getTimeOrderKey);
        }
    });
    assignSplits();
}

void InteractionHistory::removeCanceledInteractions() {
    std::size_t keptCount = 0;
    for (std::size_t index = 0; std::size_t& end : customerOffsets_) {
        for (; index < end; ++index) {
            if (interactions_[index].item != noItem && keptCount++ != index) {
                interactions_[keptCount - 1] = interactions_[index];
            }
        }
        end = keptCount;
    }
    interactions_.resize(keptCount);
}

void InteractionHistory::assignSplits() {
    const std::vector<SplitCutoffs> cutoffs = computeDepartmentCutoffs(interactions_);
    splits_.resize(interactions_.size());
    parallelForChunks(customers_.size(), historyChunkSize, [&](std::size_t begin, std::size_t end) {
        for (std::size_t customer = begin; customer < end; ++customer) {
            const std::uint64_t customerHash = computeStableHash(customers_[customer].getStableName());
            for (std::size_t index = customerOffsets_[customer]; index < customerOffsets_[customer + 1]; ++index) {
                const Interaction& interaction = interactions_[index];
                splits_[index] = selectInteractionSplit(interaction, cutoffs[interaction.department], customerHash);
            }
        }
    });
}

std::optional<CustomerIndex> InteractionHistory::findCustomer(std::string_view id) const {
    const auto found = std::ranges::lower_bound(
        customersById_, id, {}, [this](CustomerIndex customer) { return std::string_view(customers_[customer].id); });
    return found == customersById_.end() || customers_[*found].id != id ? std::nullopt : std::optional(*found);
}

std::span<const Interaction> InteractionHistory::getInteractions(CustomerIndex customer) const {
    return {interactions_.data() + customerOffsets_[customer], interactions_.data() + customerOffsets_[customer + 1]};
}

std::uint64_t InteractionHistory::computeHash() const {
    std::uint64_t hash = 0;
    for (CustomerIndex customer = 0; customer < getCustomerCount(); ++customer) {
        hash = computeStableHash(customers_[customer].getStableName(), hash);
        for (const auto& [name, value] : customers_[customer].attributes) {
            hash = computeStableHash(value, computeStableHash(name, hash));
        }
        for (const Interaction& interaction : getInteractions(customer)) {
            for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 3>>(interaction)) {
                hash = std::rotl(hash ^ word, 23) * 0x100000001b3U;
            }
        }
    }
    return hash;
}

SparseMatrix InteractionHistory::buildMatrix(DataSplit lastSplit, MatrixValue value, int criterion,
                                             int department) const {
    SparseMatrix matrix;
    matrix.reserve(value == MatrixValue::Count || hasRatings_ ? interactions_.size() : 0);
    std::vector<SparseEntry> row;
    for (CustomerIndex customer = 0; customer < getCustomerCount(); ++customer) {
        row.clear();
        for (const Interaction& interaction : getInteractions(customer)) {
            if (getSplit(interaction) > lastSplit || interaction.criterion != criterion ||
                (department != anyDepartment && interaction.department != department)) {
                continue;
            }
            if (value == MatrixValue::Count) {
                row.push_back({.column = interaction.item, .value = interaction.quantity > 0 ? 1 : viewWeight});
            } else if (interaction.isRated()) {
                row.push_back({.column = interaction.item, .value = interaction.rating});
            }
        }
        if (!std::ranges::is_sorted(row, {}, &SparseEntry::column)) {
            std::ranges::stable_sort(row, {}, &SparseEntry::column);
        }
        // Of the entries for one item, keep the last rating or the sum of the counts.
        for (std::size_t index = 0; index < row.size(); ++index) {
            if (index + 1 == row.size() || row[index + 1].column != row[index].column) {
                matrix.addEntry(row[index].column, row[index].value);
            } else if (value == MatrixValue::Count) {
                row[index + 1].value += row[index].value;
            }
        }
        matrix.endRow();
    }
    return matrix;
}

std::vector<ItemIndex> InteractionHistory::getItems(CustomerIndex customer, DataSplit lastSplit) const {
    std::vector<ItemIndex> items;
    for (const Interaction& interaction : getInteractions(customer)) {
        if (getSplit(interaction) <= lastSplit) {
            items.push_back(interaction.item);
        }
    }
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
    return items;
}

} // namespace goeswith
