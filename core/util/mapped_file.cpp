#include "core/util/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace goeswith {

MappedFile::MappedFile(const Path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        const int errorCode = errno;
        throw std::system_error(errorCode, std::generic_category(), "Cannot open " + path.string());
    }
    int errorCode = 0;
    if (struct stat status{}; fstat(descriptor, &status) != 0) {
        errorCode = errno;
    } else if (const auto size = static_cast<std::size_t>(status.st_size); size > 0) {
        void* address = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, descriptor, 0);
        if (address == MAP_FAILED) {
            errorCode = errno;
        } else {
            bytes_ = {static_cast<char*>(address), size};
        }
    }
    close(descriptor);
    if (errorCode != 0) {
        throw std::system_error(errorCode, std::generic_category(), "Cannot map " + path.string());
    }
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) {
        munmap(bytes_.data(), bytes_.size());
    }
}

} // namespace goeswith
