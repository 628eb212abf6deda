#pragma once

#include "core/util/error.h"

#include <arrow/result.h>

namespace goeswith {

/// Returns the value of `result`, or throws an InputError with its status message.
template <class Value>
Value getValueOrThrow(arrow::Result<Value> result) {
    if (!result.ok()) {
        throw InputError(result.status().message());
    }
    return std::move(result).ValueUnsafe();
}

} // namespace goeswith
