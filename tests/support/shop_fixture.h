#pragma once

#include "app/services/publishing/export_links.h"
#include "app/services/publishing/export_writer.h"
#include "tests/support/mock_shop.h"
#include "tests/support/test_environment.h"

namespace goeswith {

void addPairRule(const WorkspaceContext& context, const char* seed, const char* item, RuleAction action);
LinkChangeSet planChanges(const Path& workspace, const ExportOptions& options);
ExportedFiles exportTo(const Path& workspace, const ExportOptions& options, const Path& file);

/// Formats the product, change and link of each row of the export preview.
QString formatPreview(const Path& workspace, const ExportOptions& options = {"shopify"});

/// A mock Shopify shop of the products p1 to p12, and its workspace.
struct ShopFixture {
    ShopFixture();

    void importProducts(bool includesLinks = true);
    void addRule(const char* seed, const char* item, RuleAction action) const;
    void publish(const ExportOptions& options = {"shopify"});

    TemporaryDirectory tempDir;
    Path workspace = tempDir / "workspace";
    MockShop shop{"shopify"};
    int importCount = 0;
};

} // namespace goeswith
