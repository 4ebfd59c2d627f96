// The parts of an attack, as a game animates them.
#pragma once

#include "core/base/enums.h"

#include <cstdint>

namespace muster {

enum class AttackPhase : std::uint8_t { None, WindUp, Swing, FollowThrough, Cooldown, AimFailed };

constexpr std::string_view enumName(AttackPhase phase) {
    switch (phase) {
    case AttackPhase::None:
        return "none";
    case AttackPhase::WindUp:
        return "windUp";
    case AttackPhase::Swing:
        return "swing";
    case AttackPhase::FollowThrough:
        return "followThrough";
    case AttackPhase::Cooldown:
        return "cooldown";
    case AttackPhase::AimFailed:
        return "aimFailed";
    }
    return {};
}

} // namespace muster
