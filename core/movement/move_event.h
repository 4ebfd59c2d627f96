// What a tick's movement reports.
#pragma once

#include "core/base/enums.h"
#include "core/math/ids.h"

#include <bit>
#include <compare>

namespace muster {

enum class MoveEventKind : std::uint8_t {
    Started,
    Arrived,
    /// Back at its post. It gets the `JustReturned` signal in the next tick.
    Returned,
    Launched,
    Landed,
    /// Fell through the kill plane, and is gone.
    Lost,
};

constexpr std::string_view enumName(MoveEventKind kind) {
    switch (kind) {
    case MoveEventKind::Started:
        return "started";
    case MoveEventKind::Arrived:
        return "arrived";
    case MoveEventKind::Returned:
        return "returned";
    case MoveEventKind::Launched:
        return "launched";
    case MoveEventKind::Landed:
        return "landed";
    case MoveEventKind::Lost:
        return "lost";
    }
    return {};
}

constexpr std::uint8_t bitOf(MoveEventKind kind) {
    return static_cast<std::uint8_t>(1U << indexOf(kind));
}

/// Calls `visit(kind)` for each bit that is set.
void forEachEvent(std::uint8_t bits, const auto& visit) {
    for (unsigned left = bits; left != 0; left &= left - 1) {
        visit(static_cast<MoveEventKind>(std::countr_zero(left)));
    }
}

struct MoveEvent {
    AgentId agent{};
    MoveEventKind kind{};

    auto operator<=>(const MoveEvent&) const = default;

    static constexpr void describeState(auto& field) {
        field(&MoveEvent::agent, "agent");
        field(&MoveEvent::kind, "kind");
    }
};

} // namespace muster
