// The eleven sections of a move, in the order in which they run.
#pragma once

#include "core/base/enums.h"

#include <cstdint>

namespace muster {

enum class Section : std::uint8_t {
    Distance,
    Direction,
    MoveState,
    Speed,
    Velocity,
    Launch,
    Avoidance,
    Collision,
    Pressure,
    Yaw,
    Tilt,
};

/// The title that the inspector, the profiler and `muster explain` give it.
constexpr std::string_view enumName(Section section) {
    switch (section) {
    case Section::Distance:
        return "Distance";
    case Section::Direction:
        return "Direction";
    case Section::MoveState:
        return "Move state";
    case Section::Speed:
        return "Speed";
    case Section::Velocity:
        return "Velocity";
    case Section::Launch:
        return "Launch";
    case Section::Avoidance:
        return "Avoidance";
    case Section::Collision:
        return "Collision";
    case Section::Pressure:
        return "Pressure";
    case Section::Yaw:
        return "Yaw";
    case Section::Tilt:
        return "Tilt";
    }
    return {};
}

inline constexpr std::size_t sectionCount = enumCount<Section>;

/// From 1 to 11.
constexpr int numberOf(Section section) {
    return static_cast<int>(section) + 1;
}

} // namespace muster
