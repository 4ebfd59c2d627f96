// Tells a user that fixed point has overflowed, which no valid input should make it do.
#pragma once

#include "core/base/input_error.h"
#include "core/math/fixed.h"

#include <utility>

namespace muster {

class OverflowWatch {
public:
    /// A warning if any result has overflowed, in the whole process, since this was last asked.
    Problems takeWarning() {
        const std::uint64_t count = overflowCount();
        if (std::exchange(seen_, count) == count) {
            return {};
        }
        return {{{},
                 "",
                 "a result was too large for fixed point, so an agent may have moved wrongly; please report "
                 "this with the scenario",
                 Severity::Warning}};
    }

private:
    std::uint64_t seen_ = 0;
};

} // namespace muster
