#pragma once

#include "app/workspace/workspace_data.h"

namespace goeswith {

/// Returns a rule on the pair of `seedItem` and `item` or, if `seedItem` is `noItem`, on `item` for every seed.
Rule makeItemRule(const Catalog& catalog, ItemIndex seedItem, ItemIndex item, RuleAction action);

/// Returns an edit that stores `rules`. Throws InputError if `rules` is empty, names an unknown item or category, or
/// approves or rejects anything but a pair.
WorkspaceEdit makeRulesEdit(const Catalog& catalog, std::vector<Rule> rules);

/// Returns an edit that replaces the filters. Throws InputError if a minimum exceeds its maximum, or if no item has a
/// filtered attribute.
WorkspaceEdit makeFiltersEdit(const Catalog& catalog, const FilterOptions& filters);

WorkspaceEdit makeRetireEdit(const std::vector<std::string>& itemIds);

/// Reads a table with the columns `seed_id` and `complement_id`. Throws InputError if any row has an unknown item.
std::vector<Rule> readPairRules(const Path& file, const Catalog& catalog, RuleAction action);

/// Returns the stored rules, newest first.
std::vector<Rule> listRules(const WorkspaceData& data);

/// Returns the distinct attribute names of all items, sorted.
std::vector<std::string> listAttributeNames(const Catalog& catalog);

} // namespace goeswith
