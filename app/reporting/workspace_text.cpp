#include "app/reporting/workspace_text.h"

#include <utility>

namespace goeswith {

std::string describeDisabledReason(DisabledReason reason) {
    switch (reason) {
    case DisabledReason::NoImages:
        return "This catalog has no photos; titles take their place.";
    case DisabledReason::NoPrices:
        return "This catalog has no prices.";
    case DisabledReason::NoText:
        return "This catalog has no titles or attributes.";
    }
    std::unreachable();
}

} // namespace goeswith
