#include "core/util/memory.h"

#include "core/util/error.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <format>
#include <fstream>

namespace goeswith {

void checkAvailableMemory(double requiredBytes, const std::string& taskName, const std::string& remedy) {
    double limit = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    if (rlimit processLimit{}; getrlimit(RLIMIT_DATA, &processLimit) == 0) {
        limit = std::min(limit, static_cast<double>(processLimit.rlim_cur));
    }
    // Without a cgroup limit, the file is absent or contains "max".
    if (double cgroupLimit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> cgroupLimit) {
        limit = std::min(limit, cgroupLimit);
    }
    if (requiredBytes > limit) {
        throw InputError(std::format("{} needs about {:.1f} GB of memory; the limit is {:.1f} GB. {}", taskName,
                                     requiredBytes / 1e9, limit / 1e9, remedy));
    }
}

} // namespace goeswith
