#include "database/import/personal_columns.h"

#include "core/data/privacy.h"
#include "core/util/strings.h"

#include <QRegularExpression>

#include <format>

namespace goeswith {
namespace {

using WordList = std::initializer_list<std::string_view>;

/// A column name, split into words for matching without regard to case and punctuation.
class ColumnName {
public:
    explicit ColumnName(std::string_view name)
        : words_(splitColumnName(name)), concatenated_(joinStrings(words_, "")) {}

    bool equalsAny(WordList names) const { return std::ranges::contains(names, concatenated_); }
    bool hasAnyWord(WordList words) const { return std::ranges::find_first_of(words_, words) != words_.end(); }
    bool containsAny(WordList parts) const {
        return std::ranges::any_of(parts, [&](std::string_view part) { return concatenated_.contains(part); });
    }

private:
    std::vector<std::string> words_;
    std::string concatenated_;
};

bool identifiesOrder(const ColumnName& name) {
    return name.equalsAny({"orderid", "ordernumber", "orderno", "orderdate", "orderstatus", "ordertotal", "grandtotal",
                           "invoice", "invoiceno", "invoiceid", "invoicenumber", "transactionid", "incrementid",
                           "basketid", "bestellnummer"}) ||
           name.containsAny({"lineitem"});
}

bool identifiesCustomer(const ColumnName& name) {
    return name.equalsAny({"customer", "customerid", "userid", "clientid", "username", "kundennummer"}) ||
           name.hasAnyWord({"billing", "dob", "surname"}) ||
           name.containsAny({"customername", "customeremail", "buyername", "buyeremail", "firstname", "lastname",
                             "birthdate", "dateofbirth"});
}

/// A conservative test for product tables, in which words such as "phone" and "card" may describe a product.
bool describesPerson(const ColumnName& name) {
    const bool isAggregate = name.hasAnyWord({"rating", "ratings", "review", "reviews", "type", "group", "segment"});
    return (name.hasAnyWord({"customer", "client", "buyer", "recipient"}) && !isAggregate) ||
           name.containsAny({"postalcode", "postcode", "zipcode", "shippingname", "shippingaddress", "phonenumber"});
}

bool mayIdentifyPerson(const ColumnName& name) {
    return describesPerson(name) || name.equalsAny({"first", "last", "contact", "login", "lat", "lon", "referredby"}) ||
           name.hasAnyWord(
               {"ip", "zip", "tel", "fax", "dob", "born", "ssn", "iban", "vat", "note", "notes", "city", "plz"}) ||
           name.containsAny({"name", "mail", "address", "street", "phone", "mobile", "postal", "birth", "geburt",
                             "company", "passw", "card", "taxvat", "taxid", "latitude", "longitude"});
}

/// Whether most of the first 200 non-empty cells of `column` match `pattern`.
bool isColumnMatching(const Table& table, std::size_t column, const QRegularExpression& pattern) {
    constexpr std::size_t sampleSize = 200;
    constexpr std::size_t maxCellLength = 64;
    std::size_t filledCount = 0;
    std::size_t matchCount = 0;
    for (std::size_t row = 0; row < table.getRowCount() && filledCount < sampleSize; ++row) {
        if (const std::string_view cell = table.getCell(row, column);
            !cell.empty() && cell != table.getHeader()[column]) {
            ++filledCount;
            matchCount += cell.size() <= maxCellLength && pattern.match(QString::fromUtf8(cell)).hasMatch() ? 1 : 0;
        }
    }
    return 2 * matchCount > filledCount;
}

bool hasIpAddresses(const Table& table, std::size_t column) {
    static const QRegularExpression pattern(
        R"(^([1-9]\d{1,2}(\.\d{1,3}){3}|[0-9a-fA-F]{4}:[0-9a-fA-F:]*:[0-9a-fA-F]+)$)");
    return isColumnMatching(table, column, pattern);
}

bool hasDates(const Table& table, std::size_t column) {
    static const QRegularExpression pattern(R"(^\d{1,4}[-./]\d{1,2}[-./]\d{1,4}\b)");
    return isColumnMatching(table, column, pattern);
}

/// Whether any cell contains "@", or over 70% of the non-empty cells are distinct. Small numbers count as one value.
bool hasUniqueValues(const Table& table, std::size_t column) {
    std::set<std::string_view> values;
    std::size_t filledCount = 0;
    for (std::size_t row = 0; row < table.getRowCount(); ++row) {
        const std::string_view cell = table.getCell(row, column);
        if (cell.contains('@')) {
            return true;
        }
        const bool isAmount = parseNumber(cell) && std::min(cell.find('.'), cell.size()) <= 6;
        if (!cell.empty() && cell != table.getHeader()[column]) {
            values.insert(isAmount ? "" : cell);
            ++filledCount;
        }
    }
    return values.size() * 10 > filledCount * 7 && values.size() > 2;
}

AttributeColumns selectColumns(ImportContext& import, const Table& table, std::string_view cause,
                               const std::function<bool(const ColumnName&, std::size_t)>& isExcluded) {
    AttributeColumns selected;
    std::vector<std::string> excludedNames;
    for (const Table::UnboundColumn& column : table.getUnboundColumns()) {
        if (const std::string& name = table.getHeader()[column.index]; isExcluded(ColumnName(name), column.index)) {
            excludedNames.push_back(name);
        } else {
            selected.push_back(column);
        }
    }
    if (!excludedNames.empty()) {
        import.addNote(std::format("These columns {}, and are not stored: {}.", cause,
                                   truncateText(joinStrings(excludedNames, ", "), 600)));
    }
    return selected;
}

bool hasMatchingColumnName(const Table& table, bool (*predicate)(const ColumnName&)) {
    return std::ranges::any_of(table.getHeader(), [&](const std::string& name) { return predicate(ColumnName(name)); });
}

} // namespace

bool hasOrderColumns(const Table& table) {
    return hasMatchingColumnName(table, identifiesOrder);
}

bool hasCustomerColumns(const Table& table) {
    return hasMatchingColumnName(table, identifiesCustomer);
}

AttributeColumns selectProductAttributes(ImportContext& import, const Table& table) {
    // Only an unqualified name counts. In a catalog, such a column is qualified, as in "Supplier e-mail".
    const bool hasEmailColumn =
        hasMatchingColumnName(table, [](const ColumnName& name) { return name.equalsAny({"email", "emailaddress"}); });
    const bool isAboutPeople = hasOrderColumns(table) || hasCustomerColumns(table) || hasEmailColumn;
    return selectColumns(import, table, "may describe orders or customers",
                         [&](const ColumnName& name, std::size_t column) {
                             return isAboutPeople || describesPerson(name) || hasIpAddresses(table, column);
                         });
}

AttributeColumns selectCustomerAttributes(ImportContext& import, const Table& table) {
    const bool isAboutOrders = hasOrderColumns(table);
    return selectColumns(import, table, isAboutOrders ? "describe orders" : "may identify people",
                         [&](const ColumnName& name, std::size_t column) {
                             return isAboutOrders || mayIdentifyPerson(name) || hasUniqueValues(table, column) ||
                                    hasIpAddresses(table, column) || hasDates(table, column);
                         });
}

} // namespace goeswith
