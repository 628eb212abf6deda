#include "app/reporting/link_text.h"

#include <utility>

namespace goeswith {

std::string describeRemovalReason(RemovalReason reason) {
    switch (reason) {
    case RemovalReason::RemovedByUser:
        return "rejected or hidden";
    case RemovalReason::Filtered:
        return "excluded by a filter or rule";
    case RemovalReason::Unavailable:
        return "cannot be bought";
    case RemovalReason::ApprovalCleared:
        return "no longer approved";
    case RemovalReason::Replaced:
        return "replaced by a better link";
    }
    std::unreachable();
}

} // namespace goeswith
