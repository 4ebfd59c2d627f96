// Routes round queues and plugged gates.
//
// The last in a queue has longer to wait than the first, so a field, which is the same for all, cannot say
// who should leave it. Instead the rearmost each get a search in which the bottleneck costs their own wait.
// They go if that finds another way, a few at a time.
#pragma once

#include "core/navigation/navigator.h"

namespace muster {

/// An agent that makes little headway on its route.
struct HeldUp {
    Route* route = nullptr;
    AgentId id{};
    NavAgent agent;
    Vec3x feet;
    Vec2x goal;
    Fixed distanceLeft;
    /// Metres a second: what it wants, and what it makes.
    Fixed speed;
    Fixed headway;
};

/// Seconds between two calls of `divertFromJams`.
inline constexpr double jamReviewSeconds = 0.5;

/// Gives some of them paths, and returns which.
std::vector<AgentId> divertFromJams(const Navigator& navigator, RouteStore& store,
                                    std::span<const HeldUp> agents, Tick now);

} // namespace muster
