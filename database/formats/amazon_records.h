#pragma once

#include "core/data/catalog.h"
#include "core/data/import_report.h"
#include "database/formats/file_io.h"

#include <functional>

namespace goeswith {

/// One record of the Amazon product metadata data set (2014, 2018 or 2023 release).
struct AmazonRecord {
    Item item;
    std::string brand;
    std::vector<std::string> alsoBought;
    /// Equal to `alsoBought`, except in the 2014 release.
    std::vector<std::string> boughtTogether;
};

/// Whether the first line of `file` is an Amazon metadata record. False if `file` cannot be read.
bool isAmazonMetadata(const Path& file);

/// Streams the records of `file` to `consume`, and appends invalid lines to `rejections`.
void forEachAmazonRecord(const Path& file, std::vector<RejectedRow>& rejections,
                         const std::function<void(AmazonRecord&)>& consume);

} // namespace goeswith
