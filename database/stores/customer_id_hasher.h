#pragma once

#include "database/stores/workspace.h"

#include <unordered_map>

namespace goeswith {

/// Converts customer ids to the pseudonyms that a workspace stores. A number of up to six digits is kept; any other id
/// is replaced by its salted hash.
class CustomerIdHasher {
public:
    explicit CustomerIdHasher(Workspace& workspace);

    std::string getPseudonym(std::string_view id) const;
    /// Returns the pseudonym of a customer that is about to be stored. Creates the workspace's salt if it is missing.
    const std::string& addCustomer(std::string_view id);
    /// Assigns the next `Customer::number` to each hashed customer that `addCustomer` added, in the order of the
    /// original ids.
    void numberAddedCustomers();

    /// Whether `id` has the syntax of a hash. False if the workspace has no salt.
    bool isHash(std::string_view id) const;

private:
    Workspace& workspace_;
    std::string salt_;
    std::unordered_map<std::string, std::string> pseudonyms_;
};

/// Assigns the next `Customer::number` to each of `hashes` that has none.
void numberCustomers(Connection& connection, std::span<const std::string> hashes);

} // namespace goeswith
