#pragma once

#include "database/import/import_context.h"
//
// Detects columns with personal or order data, so that they are never stored as attributes, in any format.

namespace goeswith {

/// Whether a column identifies an order, such as "Order ID" or "increment_id".
bool hasOrderColumns(const Table& table);
/// Whether a column identifies or names a customer.
bool hasCustomerColumns(const Table& table);

using AttributeColumns = std::vector<Table::UnboundColumn>;

/// The unbound columns that may be stored as product attributes. Adds a note that lists the others.
AttributeColumns selectProductAttributes(ImportContext& import, const Table& table);
/// The unbound columns that may be stored as customer attributes. Adds a note that lists the others.
AttributeColumns selectCustomerAttributes(ImportContext& import, const Table& table);

} // namespace goeswith
