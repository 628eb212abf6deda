#include "database/stores/customer_id_hasher.h"

#include "core/util/strings.h"

#include <QUuid>

#include <map>
#include <ranges>

namespace goeswith {
namespace {

constexpr auto saltProperty = "salt";
constexpr std::size_t maxPlainDigitCount = 6;
constexpr std::size_t hashDigitCount = 14;

std::string normalizeId(std::string_view id) {
    // E-mail addresses and names are case-insensitive; generated ids are not.
    if (id.find_first_of("@ +") != std::string_view::npos) {
        return foldCase(id);
    }
    // Spreadsheets and pandas export an integer column with missing values as floats, such as "17850.0".
    return std::string(id.substr(0, id.size() - (id.ends_with(".0") && parseNumber(id) ? 2 : 0)));
}

bool isShortNumber(std::string_view id) {
    return id.size() <= maxPlainDigitCount && id.find_first_not_of("0123456789") == std::string_view::npos;
}

} // namespace

CustomerIdHasher::CustomerIdHasher(Workspace& workspace)
    : workspace_(workspace), salt_(workspace.getProperty(saltProperty)) {}

std::string CustomerIdHasher::getPseudonym(std::string_view id) const {
    const std::string normalized = normalizeId(id);
    return isShortNumber(normalized) ? normalized : 'c' + computeSha256(salt_ + normalized).substr(0, hashDigitCount);
}

const std::string& CustomerIdHasher::addCustomer(std::string_view id) {
    const auto [entry, isNew] = pseudonyms_.try_emplace(std::string(id));
    if (isNew) {
        if (salt_.empty() && !isShortNumber(normalizeId(id))) {
            salt_ = QUuid::createUuid().toString().toStdString();
            workspace_.setProperty(saltProperty, salt_);
        }
        entry->second = getPseudonym(id);
    }
    return entry->second;
}

void CustomerIdHasher::numberAddedCustomers() {
    std::map<std::string, std::string> hashById;
    for (const auto& [id, pseudonym] : pseudonyms_) {
        if (!isShortNumber(pseudonym)) {
            hashById[normalizeId(id)] = pseudonym;
        }
    }
    numberCustomers(workspace_.getConnection(), std::views::values(hashById) | std::ranges::to<std::vector>());
}

bool CustomerIdHasher::isHash(std::string_view id) const {
    return !salt_.empty() && id.size() == 1 + hashDigitCount && id.starts_with('c') &&
           id.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

void numberCustomers(Connection& connection, std::span<const std::string> hashes) {
    Statement insert = connection.prepare("INSERT OR IGNORE INTO customer_numbers (id) VALUES (?)");
    for (const std::string& hash : hashes) {
        insert.bindAll(hash).step();
    }
}

} // namespace goeswith
