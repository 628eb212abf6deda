#include "database/stores/customer_id_migration.h"

#include "core/util/random.h"
#include "database/stores/catalog_store.h"
#include "database/stores/customer_id_hasher.h"
#include "database/stores/run_store.h"

#include <format>
#include <ranges>

namespace goeswith {
namespace {

std::string computeFormat3Fingerprint(const CatalogSnapshot& snapshot) {
    const std::uint64_t historyHash = snapshot.history.computeHash();
    const std::uint64_t labelHash = std::stoull(snapshot.computeFingerprint(), nullptr, 16) ^ historyHash;
    return std::format("{:016x}", hashPairs(snapshot.rejectedPairs, hashPairs(snapshot.approvedPairs, labelHash)) ^
                                      (historyHash + snapshot.rejectedPairs.size()));
}

/// Hashes the assignment of interactions to splits, independently of the customers' ids and order.
std::uint64_t hashSplit(const InteractionHistory& history) {
    std::uint64_t hash = 0;
    for (CustomerIndex customer = 0; customer < history.getCustomerCount(); ++customer) {
        for (const Interaction& line : history.getInteractions(customer)) {
            hash += Random(Random(line.time).nextUint64() + 3 * line.item + std::to_underlying(history.getSplit(line)))
                        .nextUint64();
        }
    }
    return hash;
}

} // namespace

CustomerIdMigration::CustomerIdMigration(Workspace& workspace) : workspace_(workspace) {
    Transaction transaction(workspace.getConnection());
    CustomerIdHasher hasher(workspace);
    const CustomerIdHasher oldHasher = hasher;
    for (Statement row = workspace.getConnection().prepare(
             "SELECT customer FROM visits WHERE customer != '' UNION SELECT id FROM customers");
         row.step();) {
        const std::string id = row.getText(0);
        if (const std::string pseudonym = oldHasher.isHash(id) ? id : hasher.addCustomer(id);
            hasher.isHash(pseudonym)) {
            hashByOldId_[id] = pseudonym;
        }
    }
    for (Statement row = workspace.getConnection().prepare("SELECT DISTINCT checksum FROM runs");
         !hashByOldId_.empty() && row.step();) {
        rewriteModel(row.getText(0));
    }
    transaction.commit();
}

void CustomerIdMigration::rewriteModel(const std::string& checksum) {
    const Path file = workspace_.getWritablePath(getModelPath({.checksum = checksum}));
    const std::string bytes = std::filesystem::exists(file) ? readFile(file) : "";
    if (computeSha256(bytes) != checksum) {
        // `loadModelFile` reports the mismatch when the run is used.
        return;
    }
    SafetensorsFile model = SafetensorsFile::parse(bytes);
    if (!model.document.contains("customers")) {
        return;
    }
    for (Json& id : model.document["customers"]) {
        if (const auto found = hashByOldId_.find(id.get<std::string>()); found != hashByOldId_.end()) {
            id = found->second;
        }
    }
    const std::string newBytes = model.serialize();
    if (const std::string newChecksum = computeSha256(newBytes); newChecksum != checksum) {
        writeFile(workspace_.getWritablePath(getModelPath({.checksum = newChecksum})), newBytes);
        newChecksumByOldChecksum_[checksum] = newChecksum;
    }
}

void CustomerIdMigration::replaceIds(Connection& connection) const {
    connection.execute("CREATE TEMP TABLE hashes (old TEXT PRIMARY KEY, new TEXT)");
    Statement insert = connection.prepare("INSERT INTO hashes VALUES (?, ?)");
    for (const auto& [id, hash] : hashByOldId_) {
        insert.bindAll(id, hash).step();
    }
    connection.execute("UPDATE visits SET customer = new, id = iif(is_order, id, new) FROM hashes WHERE customer = old;"
                       "UPDATE customers SET id = new FROM hashes WHERE id = old; DROP TABLE hashes");
    for (const auto& [oldChecksum, newChecksum] : newChecksumByOldChecksum_) {
        connection.prepare("UPDATE runs SET checksum = ? WHERE checksum = ?", newChecksum, oldChecksum).step();
    }
}

void CustomerIdMigration::migrate() {
    Connection& connection = workspace_.getConnection();
    const CatalogSnapshot before = loadSnapshot(workspace_);
    replaceIds(connection);
    numberCustomers(connection, std::views::values(hashByOldId_) | std::ranges::to<std::vector>());
    const CatalogSnapshot after = loadSnapshot(workspace_);
    // Interactions without a time are split by customer id. If that split has changed, runs that store customer ids are
    // outdated.
    const bool isSplitUnchanged = hashSplit(before.history) == hashSplit(after.history);
    const std::array oldFingerprints{before.computeFingerprint(), computeFormat3Fingerprint(before)};
    const std::string newFingerprint = after.computeFingerprint();
    for (const Run& run : loadRuns(workspace_)) {
        if (std::ranges::contains(oldFingerprints, run.dataFingerprint) &&
            (isSplitUnchanged || !std::ranges::contains(std::views::values(newChecksumByOldChecksum_), run.checksum))) {
            connection.prepare("UPDATE runs SET fingerprint = ? WHERE id = ?", newFingerprint, run.id).step();
        }
    }
}

void CustomerIdMigration::deleteOldData() {
    for (const std::string& checksum : std::views::keys(newChecksumByOldChecksum_)) {
        std::filesystem::remove(workspace_.getWritablePath(getModelPath({.checksum = checksum})));
    }
    if (!hashByOldId_.empty()) {
        workspace_.getConnection().execute("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
    }
}

} // namespace goeswith
