// What a tick's movement reports.
#pragma once

#include "core/math/ids.h"

#include <compare>

namespace muster {

enum class MoveEventKind : std::uint8_t {
    Started,
    Arrived,
    /// Back at its post. The next tick reads this as "just finished".
    Returned,
    Launched,
    Landed,
    /// Fell through the kill plane, and is gone.
    Lost,
};

struct MoveEvent {
    AgentId agent{};
    MoveEventKind kind{};

    auto operator<=>(const MoveEvent&) const = default;
};

} // namespace muster
