#pragma once

#include <oneapi/dnnl/dnnl.h>

#include <format>
#include <stdexcept>

namespace goeswith {

/// Whether the CPU supports `instructionSet` and the environment variable ONEDNN_MAX_CPU_ISA permits it.
inline bool isOneDnnIsaEnabled(dnnl_cpu_isa_t instructionSet) {
    return (dnnl_get_effective_cpu_isa() & instructionSet) == instructionSet;
}

/// Throws std::runtime_error unless `status`, which `functionName` returned, is `dnnl_success`.
inline void checkOneDnnStatus(dnnl_status_t status, const char* functionName) {
    if (status != dnnl_success) {
        throw std::runtime_error(std::format("{} failed with status {}{}.", functionName, static_cast<int>(status),
                                             status == dnnl_out_of_memory ? " (out of memory)" : ""));
    }
}

} // namespace goeswith
