// Valid scenarios that nobody would write: any field may be at an end of its range, and any shape degenerate.
#pragma once

#include "core/scenario/scenario.h"
#include "core/scenario/schema.h"
#include "core/sim/command.h"

#include <random>

namespace muster::scenes {

class RandomBattle {
public:
    explicit RandomBattle(std::uint32_t seed);

    const Scenario& scenario() const { return scenario_; }
    /// What a game might send in one tick.
    std::vector<Command> nextCommands();

private:
    double between(double low, double high);
    bool oneIn(std::uint32_t count) { return random_() % count == 0; }
    double within(Interval range);
    Vec2d onMap();

    void drawMap();
    void scramble(const Schema& schema, void* owner);
    void placeAgents();
    void giveOrders();

    std::mt19937 random_;
    Scenario scenario_;
};

} // namespace muster::scenes
