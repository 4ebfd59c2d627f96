// Valid scenarios that nobody would write: any field may be at an end of its range, and any shape degenerate.
#pragma once

#include "core/scenario/scenario.h"
#include "core/scenario/schema.h"
#include "core/sim/command.h"
#include "tests/scenes/dice.h"

namespace muster::scenes {

class RandomBattle {
public:
    explicit RandomBattle(std::uint32_t seed);

    const Scenario& scenario() const { return scenario_; }
    /// What a game might send in one tick.
    std::vector<Command> nextCommands();

private:
    /// On a large map all happens in two corners, where the numbers are largest.
    Vec2d onMap();
    /// Now and then far above, below or outside the map.
    Point anywhere();
    Polygon anyPolygon();
    Order anyOrder();
    Command anyControl(AgentId agent);
    Command anyEffect(AgentId agent);
    Command anyFieldChange();

    /// Takes `item` back out if the scenario is not valid with it.
    template <typename Item>
    Item* tryToAdd(std::vector<Item>& list, Item item);
    void scramble(const Schema& schema, void* owner);
    std::optional<Value> anyValue(const Field& field);

    void shapeGround();
    void drawMap();
    void placeAgents();
    void addSpawner();
    void giveOrders();

    Dice dice_;
    Scenario scenario_;
};

} // namespace muster::scenes
