#pragma once

#include <stdexcept>

namespace goeswith {

/// An error in the user's input: a file, an option or a setting. The command line exits with status 2.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace goeswith
