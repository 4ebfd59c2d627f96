#include "core/analysis/wording.h"

#include "core/math/trig.h"

#include <fmt/core.h>

#include <array>
#include <cctype>

namespace muster {
namespace {

std::string_view pick(auto value, std::initializer_list<std::string_view> names) {
    return names.begin()[indexOf(value)];
}

} // namespace

std::string_view nameOf(AttackPhase phase) {
    return pick(phase, {"none", "wind-up", "swing", "follow-through", "cooldown", "failed aim"});
}

std::string_view nameOf(Behavior behavior) {
    return specOf(behavior).label;
}

std::string_view nameOf(CollisionPass pass) {
    return pick(pass, {"push apart", "project", "shorten", "confine"});
}

std::string_view nameOf(MoveEventKind event) {
    return pick(event, {"started", "arrived", "returned", "launched", "landed", "lost"});
}

std::string_view nameOf(MoveState state) {
    return pick(state, {"arrived", "moving", "returning"});
}

std::string_view nameOf(NavigationMode mode) {
    return pick(mode, {"flow field", "A* path", "straight line"});
}

std::string_view nameOf(Rank rank) {
    return pick(rank, {"resting", "waiting", "giving way", "moving", "returning from afar", "leading",
                       "fighting", "unyielding"});
}

std::string_view nameOf(Solver solver) {
    return pick(solver, {"ORCA", "force field", "none"});
}

std::string_view nameOf(Support support) {
    return pick(support, {"on the ground", "falling", "flying"});
}

std::string_view nameOf(TrafficRule rule) {
    return pick(rule, {"keep right", "jam turn", "flank", "lane shift", "swing wide", "give way", "queue",
                       "pressure", "sidestep"});
}

std::string_view compassPoint(Vec2d direction) {
    constexpr std::array<std::string_view, 8> points{"east", "north-east", "north", "north-west",
                                                     "west", "south-west", "south", "south-east"};
    return points[(std::lround(yawDegreesOf(direction) / 45) + 8) % 8];
}

std::string describeVelocity(Vec2d velocity) {
    return length(velocity) < 0.05 ? "0 m/s"
                                   : fmt::format("{:.1f} m/s {}", length(velocity), compassPoint(velocity));
}

std::string describeObstacle(std::optional<AgentId> agent) {
    return agent ? fmt::format("agent {}", indexOf(*agent)) : "a wall";
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string sentence(std::string clause) {
    clause.front() = static_cast<char>(std::toupper(clause.front()));
    return clause + '.';
}

double yawDegreesOf(Vec2d direction) {
    return toDegrees(std::atan2(direction.y, direction.x));
}

} // namespace muster
