#include "tests/scenes/verdict.h"

#include "core/sim/simulation.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/maps.h"

#include <ranges>

namespace muster::scenes {
namespace {

struct Disc {
    Vec2d position;
    double radius = 0;
};

using Frame = std::vector<Disc>;
constexpr int framesPerSecond = 10;

std::vector<Frame> film(const Scenario& scenario, double seconds, const Stepper& step,
                        const Locator& positions) {
    std::vector<Frame> frames(static_cast<std::size_t>(seconds * framesPerSecond) + 1);
    for (Frame& frame : frames) {
        for (const Vec2d position : positions()) {
            const Placement& agent = scenario.agents.at(frame.size());
            frame.push_back({position, scenario.archetypeOf(agent).collider.radius * agent.scale});
        }
        for (int tick = 0; tick < scenario.sim.tickRate / framesPerSecond; ++tick) {
            step();
        }
    }
    return frames;
}

double deepestOverlap(Frame frame) {
    std::ranges::sort(frame, {}, [](const Disc& disc) { return disc.position.x; });
    double deepest = -1;
    for (auto one = frame.begin(); one != frame.end(); ++one) {
        for (auto other = one + 1; other != frame.end() && other->position.x < one->position.x + 3; ++other) {
            deepest =
                max(deepest, 1 - length(one->position - other->position) / (one->radius + other->radius));
        }
    }
    return deepest;
}

double depthIn(const Polygon& polygon, const Disc& disc) {
    return disc.radius + (isInside(polygon, disc.position) ? 1 : -1) * distanceTo(polygon, disc.position);
}

double deepestInWall(const MapSpec& map, const Frame& frame) {
    double deepest = 0;
    for (const Disc& disc : frame) {
        const Vec2d below = map.bounds->min - disc.position;
        const Vec2d above = disc.position - map.bounds->max;
        deepest = max(deepest, std::max({below.x, below.y, above.x, above.y}) + disc.radius);
        for (const Obstacle& obstacle : map.obstacles) {
            deepest = max(deepest, depthIn(obstacle.polygon, disc));
        }
    }
    return deepest;
}

void judgeArrival(const Scenario& scenario, const std::vector<Frame>& frames, Verdict& verdict) {
    std::vector<std::pair<std::size_t, double>> tolerances;
    for (std::size_t id = 0; id < scenario.agents.size(); ++id) {
        if (const std::optional<Point>& goal = scenario.agents[id].goal) {
            const auto sharing =
                static_cast<double>(std::ranges::count(scenario.agents, goal, &Placement::goal));
            tolerances.emplace_back(id, 1 + frames.front()[id].radius * std::sqrt(sharing / 0.4));
        }
    }
    for (std::size_t index = 0; index < frames.size(); ++index) {
        const auto near = std::ranges::count_if(tolerances, [&](const auto& entry) {
            return length(frames[index][entry.first].position - scenario.agents[entry.first].goal->xy) <=
                   entry.second;
        });
        verdict.arrived = static_cast<double>(near) / static_cast<double>(tolerances.size());
        const double time = static_cast<double>(index) / framesPerSecond;
        verdict.arrivalTime = verdict.arrived < 0.95 ? Verdict{}.arrivalTime : min(verdict.arrivalTime, time);
    }
}

void judgeSteps(const std::vector<Frame>& frames, Verdict& verdict) {
    constexpr std::size_t lastFrames = std::size_t{2} * framesPerSecond;
    double steps = 0;
    double reversals = 0;
    for (std::size_t index = 2; index < frames.size(); ++index) {
        for (std::size_t id = 0; id < frames[index].size(); ++id) {
            const Vec2d step = frames[index][id].position - frames[index - 1][id].position;
            const Vec2d before = frames[index - 1][id].position - frames[index - 2][id].position;
            const double speed = length(step) * framesPerSecond;
            steps += speed > 0.1 ? 1 : 0;
            reversals += speed > 0.1 && dot(step, before) < 0 ? 1 : 0;
            if (index + lastFrames >= frames.size()) {
                verdict.restlessness += speed / static_cast<double>(lastFrames * frames[index].size());
            }
        }
    }
    verdict.shaking = reversals / max(steps, 1);
}

} // namespace

Verdict judge(const Scenario& scenario, double seconds) {
    const auto simulation = runOf(scenario);
    return judge(scenario, seconds, [&] { simulation->step(); }, [&] { return positionsIn(*simulation); });
}

Verdict judge(const Scenario& scenario, double seconds, const Stepper& step, const Locator& positions) {
    const std::vector<Frame> frames = film(scenario, seconds, step, positions);
    Verdict verdict;
    for (const Frame& frame : frames | std::views::drop(2 * framesPerSecond)) {
        verdict.overlap = max(verdict.overlap, deepestOverlap(frame));
        verdict.wallDepth = max(verdict.wallDepth, deepestInWall(scenario.map, frame));
    }
    judgeArrival(scenario, frames, verdict);
    judgeSteps(frames, verdict);
    return verdict;
}

} // namespace muster::scenes
