// The signals of a tick, and what hears of each.
#pragma once

#include "core/sim/run.h"

namespace muster {

/// For the tick after an agent has got back to its post.
struct JustReturned {
    static constexpr std::string_view ecsName = "justReturned";
};

/// For the tick after a fall has ended.
struct JustLanded {
    static constexpr std::string_view ecsName = "justLanded";
};

template <Number Real>
ecs::Subscribers<Run<Real>> tickSubscribers();

} // namespace muster
