// Landing a tick's blows. Every one was aimed before any lands, so one who dies still strikes its last.
#pragma once

#include "core/behavior/battlefield.h"

namespace muster {

/// What a hit does besides damage.
struct Jolt {
    AgentId victim{};
    AgentId attacker{};
    Vec3x knockback;
    std::optional<Slow> slow;
};

struct Aftermath {
    std::vector<Jolt> jolts;
    std::vector<ecs::Entity> killed;
};

/// Puts the projectiles among `blows` in flight, and lands all that is due.
Aftermath landBlows(const Battlefield& field, std::span<const Blow> blows);

} // namespace muster
