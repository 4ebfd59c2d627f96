#pragma once

#include <cfenv>

namespace muster {

/// Games often flush denormals, trap on NaN or round another way. This holds the thread to IEEE's defaults,
/// which every hash assumes, and then gives the game its own settings back.
class DefaultFloatEnvironment {
public:
    DefaultFloatEnvironment() {
        std::fegetenv(&before_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~DefaultFloatEnvironment() { std::fesetenv(&before_); }
    DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
    DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

private:
    std::fenv_t before_{};
};

} // namespace muster
