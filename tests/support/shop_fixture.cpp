#include "tests/support/shop_fixture.h"

#include "app/services/import/catalog_import.h"
#include "app/services/publishing/export_text.h"
#include "app/services/review/edit_history.h"
#include "app/services/review/rule_edits.h"
#include "database/formats/file_io.h"

#include <QStringList>

#include <format>

namespace goeswith {

void addPairRule(const WorkspaceContext& context, const char* seed, const char* item, RuleAction action) {
    applyEdit(context.getRuleRepository(),
              makeRulesEdit(context.getCatalog(), {{RuleScope::Pair, seed, item, action}}));
}

LinkChangeSet planChanges(const Path& workspace, const ExportOptions& options) {
    return planExport(std::make_shared<const WorkspaceContext>(workspace), options, nullptr, {});
}

ExportedFiles exportTo(const Path& workspace, const ExportOptions& options, const Path& file) {
    return writeExport(WorkspaceContext(workspace).getData(), planChanges(workspace, options), file);
}

QString formatPreview(const Path& workspace, const ExportOptions& options) {
    QStringList rows;
    for (const auto& cells :
         makePreviewTable(planChanges(workspace, options), WorkspaceContext(workspace).getCatalog()).rows) {
        rows << QString::fromStdString(std::format("{} {} {}", cells[0], cells[2], cells[3]));
    }
    return rows.join(", ");
}

ShopFixture::ShopFixture() {
    for (int id = 1; id <= 12; ++id) {
        shop.products[id] = {.code = std::format("p{}", id),
                             .title = std::format("Thing {}", id),
                             .category = std::format("Kind {}", id % 3),
                             .price = id,
                             .stock = 1};
    }
    importProducts();
}

void ShopFixture::importProducts(bool includesLinks) {
    // A unique file name, since consecutive writes may have equal mtimes.
    importCatalog(workspace, {.items = tempDir.createFile(std::format("products{}.csv", ++importCount),
                                                          shop.exportProducts(includesLinks)),
                              .force = true});
}

void ShopFixture::addRule(const char* seed, const char* item, RuleAction action) const {
    addPairRule(WorkspaceContext(workspace), seed, item, action);
}

void ShopFixture::publish(const ExportOptions& options) {
    shop.loadFile(readFile(exportTo(workspace, options, tempDir / "links.csv").linkFiles.at(0)));
}

} // namespace goeswith
