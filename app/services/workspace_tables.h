#pragma once

#include "app/workspace/workspace_data.h"

namespace goeswith {

/// The tables that `goeswith list` prints.
enum class WorkspaceTable { Items, Orders, Links, Labels, Split, Queries, Runs };

/// The command-line names, indexed by `WorkspaceTable`.
inline constexpr std::array workspaceTableNames{"items", "orders", "links", "labels", "split", "queries", "runs"};

using RowSink = std::function<void(const std::vector<std::string>&)>;

/// Calls `addRow` with the header of `table`, then with each of its rows.
void listTable(const WorkspaceData& data, WorkspaceTable table, const RowSink& addRow);

} // namespace goeswith
