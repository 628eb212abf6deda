#pragma once

#include "app/workspace/workspace_context.h"
#include "core/links/link_merge.h"
#include "core/links/list_builder.h"
#include "core/links/listing.h"

namespace goeswith {

struct LinkFormat;

/// Computes each product's published list by merging suggestions, rules and the platform's links. Review and exports
/// share it, so they agree. Thread-safe.
class LinkPlanner {
public:
    /// A platform format merges with that platform's links, and a plain format with the primary platform's.
    /// `model` provides the suggestions; if it is null, no unreviewed links are added.
    LinkPlanner(std::shared_ptr<const WorkspaceContext> context, std::string_view format,
                std::shared_ptr<const LoadedModel> model, const ProgressCallbacks& callbacks = {});

    LinkChange planProduct(ItemIndex seedItem, const std::shared_ptr<const RuleSet>& rules) const;

    /// One listing for each catalog item.
    const std::vector<Listing>& getListings() const { return listings_; }
    /// Whether any product has been imported from the platform.
    bool hasListings() const { return hasListings_; }
    Availability getAvailability(ItemIndex item) const { return availabilities_[item]; }

private:
    Availability computeAvailability(ItemIndex item) const;
    void updateRenamedTargets(LinkList& links) const;

    std::shared_ptr<const WorkspaceContext> context_;
    const LinkFormat& format_;
    std::shared_ptr<const LoadedModel> model_;
    std::vector<Listing> listings_;
    /// The primary platform's listings if the format's platform has none; otherwise empty.
    std::vector<Listing> inheritedListings_;
    bool hasListings_ = false;
    std::vector<Availability> availabilities_;
    /// The items that are not `Availability::Available`, sorted.
    std::vector<ItemIndex> excludedItems_;
};

} // namespace goeswith
