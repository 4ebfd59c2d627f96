#pragma once

#include <cfenv>

namespace muster {

/// Games often flush denormals, trap on NaN or round another way. This holds the thread to IEEE's defaults,
/// which every hash assumes, and then gives the game its own settings back.
class DefaultFloatEnvironment {
public:
    DefaultFloatEnvironment();
    ~DefaultFloatEnvironment();
    DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
    DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

private:
    std::fenv_t before_{};
    unsigned sseBefore_ = 0;
};

} // namespace muster
