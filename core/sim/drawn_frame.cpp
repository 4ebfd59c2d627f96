#include "core/sim/drawn_frame.h"

#include <algorithm>
#include <numbers>

namespace muster {
namespace {

const std::array<Vec2<float>, DrawnAgent::fullTurn> headingOfYaw = [] {
    std::array<Vec2<float>, DrawnAgent::fullTurn> headings{};
    for (std::size_t yaw = 0; yaw < headings.size(); ++yaw) {
        const double radians = 2 * std::numbers::pi * static_cast<double>(yaw) / DrawnAgent::fullTurn;
        headings.at(yaw) = as<float>(Vec2d{std::cos(radians), std::sin(radians)});
    }
    return headings;
}();

float shareOf(int part, int whole) {
    return static_cast<float>(part) / static_cast<float>(whole);
}

} // namespace

AgentPose DrawnFrame::poseOf(const DrawnAgent& agent) const {
    const auto& [id, position, step, yaw, look, body] = agent;
    AgentPose pose;
    pose.id = id;
    pose.archetype = pose.variant = body.archetype;
    pose.team = body.team;
    pose.position = scene.origin + position.metres();
    pose.velocity = as<float>(step.metres() * scene.tickRate);
    pose.heading = headingOfYaw[yaw];
    const Vec2<float> tilt{shareOf(look.tiltX, DrawnLook::fullTilt),
                           shareOf(look.tiltY, DrawnLook::fullTilt)};
    // Rounding can make the tilt longer than 1.
    pose.up = withHeight(tilt, std::sqrt(std::max(1 - dot(tilt, tilt), 0.0F)));
    pose.radius = body.radius;
    pose.height = body.height;
    pose.behavior = look.behavior;
    pose.phase = look.phase;
    const int stepsLeft = static_cast<std::uint8_t>(look.phaseEnd - scene.phaseClock);
    pose.progress = look.phaseSteps > 0 ? shareOf(std::max(look.phaseSteps - stepsLeft, 0), look.phaseSteps)
                                        : shareOf(look.progress, DrawnLook::fullProgress);
    pose.health = shareOf(look.health, DrawnLook::fullHealth);
    pose.stunned = look.stunned;
    if (const float halfLength = body.halfWidth > 0 ? length(body.halfLength) : 0; halfLength > 0) {
        pose.halfSize = {halfLength, body.halfWidth};
        pose.heading = body.halfLength / halfLength;
    }
    return pose;
}

std::vector<ProjectileReport> DrawnFrame::projectiles() const {
    const double now = static_cast<double>(scene.tick) / scene.tickRate;
    std::vector<ProjectileReport> reports;
    for (const DrawnFlight& flight : scene.flights) {
        const double seconds = flight.lands - flight.leaves;
        if (seconds > 0) {
            const double share = saturate((now - flight.leaves) / seconds);
            const Vec3d chord = as<double>(flight.to - flight.from);
            const Vec3d rise{0, 0, 4.0 * flight.peak};
            reports.push_back({flight.team, flight.archetype,
                               scene.origin + as<double>(flight.from) + (chord + rise * (1 - share)) * share,
                               (chord + rise * (1 - 2 * share)) * (1 / seconds), flight.bursts});
        }
    }
    return reports;
}

const DrawnAgent* DrawnFrame::find(AgentId id) const {
    const auto found = std::ranges::lower_bound(agents, id, {}, &DrawnAgent::id);
    return found != agents.end() && found->id == id ? &*found : nullptr;
}

} // namespace muster
