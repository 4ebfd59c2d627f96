#include "tests/scenes/field.h"

#include "tests/scenes/dice.h"

#include <cmath>
#include <numbers>

namespace muster::scenes {
namespace {

constexpr int squadSide = 10;
constexpr int squadSize = squadSide * squadSide;
constexpr double agentSpacing = 1.3;
constexpr double squadSpacing = 14;
constexpr double marchLength = 100;

/// In a square grid around the origin, filled row by row.
Vec2d gridPlace(int index, int side, double spacing) {
    const auto [row, column] = std::div(index, side);
    const double middle = (side - 1) / 2.0;
    return Vec2d{column - middle, row - middle} * spacing;
}

} // namespace

Scenario field(int agents) {
    const int squads = (agents + squadSize - 1) / squadSize;
    const auto side = static_cast<int>(std::ceil(std::sqrt(squads)));
    const double half = side * squadSpacing / 2 + marchLength + 10;

    Scenario scenario;
    scenario.map.bounds = Bounds{{-half, -half}, {half, half}};
    Archetype& unit = scenario.archetypes.emplace_back();
    unit.name = "unit";
    unit.collider.radius = 0.4;
    unit.move.speed = 3;
    unit.navigation.mode = NavigationMode::Direct;

    Dice dice(1);
    for (int squad = 0; squad < squads; ++squad) {
        const double heading = dice.between(0, 2 * std::numbers::pi);
        const Vec2d march = Vec2d{std::cos(heading), std::sin(heading)} * marchLength;
        for (int member = 0; member < squadSize; ++member) {
            const Vec2d jitter{dice.between(-0.1, 0.1), dice.between(-0.1, 0.1)};
            const Vec2d start =
                gridPlace(squad, side, squadSpacing) + gridPlace(member, squadSide, agentSpacing) + jitter;
            scenario.agents.push_back({.position = {start}, .goal = Point{start + march}});
        }
    }
    scenario.agents.resize(agents);
    return scenario;
}

} // namespace muster::scenes
