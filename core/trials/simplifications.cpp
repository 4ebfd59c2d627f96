#include "core/trials/simplifications.h"

#include "core/authoring/shapes.h"

namespace muster {
namespace {

/// Collects edits of the one part of a scenario that `find` leads to.
template <typename Part>
class PartEdits {
public:
    PartEdits(std::vector<Edit>& edits, const Part& part, std::function<Part&(Scenario&)> find)
        : edits_(edits), part_(part), find_(std::move(find)) {}

    void add(std::function<void(Part&)> change) {
        edits_.emplace_back(
            [find = find_, change = std::move(change)](Draft& draft) { change(find(draft.scenario)); });
    }

    /// Gives each member its default, one at a time.
    void reset(auto... members) {
        (add([members](Part& part) { part.*members = Part{}.*members; }), ...);
    }

    /// Down to 1, then by a half, by a quarter and so on.
    void lower(int Part::* member) {
        const int value = part_.*member;
        for (int cut = value - 1; cut > 0; cut /= 2) {
            add([=](Part& part) { part.*member = value - cut; });
        }
    }

    template <typename Item>
    void eraseEach(std::vector<Item> Part::* list) {
        for (std::ptrdiff_t index = 0; index < std::ssize(part_.*list); ++index) {
            add([=](Part& part) { (part.*list).erase((part.*list).begin() + index); });
        }
    }

private:
    std::vector<Edit>& edits_;
    const Part& part_;
    std::function<Part&(Scenario&)> find_;
};

/// A run's positions have many digits, and a height that few maps need.
void tidyPlacements(Scenario& scenario, bool keepsHeights) {
    const auto tidy = [=](Point& point) {
        point = {roundToMillimetre(point.xy),
                 point.z && keepsHeights ? std::optional(roundToMillimetre(*point.z)) : std::nullopt};
    };
    for (Placement& agent : scenario.agents) {
        tidy(agent.position);
        agent.yaw = roundToMillimetre(agent.yaw);
        if (agent.goal) {
            tidy(*agent.goal);
        }
    }
}

} // namespace

std::vector<Edit> simplificationsOf(const Scenario& scenario, Bounds extent) {
    std::vector<Edit> edits;
    for (std::size_t index = 0; index < scenario.spawners.size(); ++index) {
        PartEdits<Spawner> spawner(edits, scenario.spawners[index],
                                   [=](Scenario& edited) -> Spawner& { return edited.spawners[index]; });
        spawner.reset(&Spawner::start, &Spawner::lifetime);
        spawner.lower(&Spawner::waves);
        spawner.lower(&Spawner::count);
        spawner.eraseEach(&Spawner::archetypes);
        spawner.eraseEach(&Spawner::generators);
    }
    for (std::size_t index = 0; index < scenario.orders.size(); ++index) {
        PartEdits<Order> order(edits, scenario.orders[index],
                               [=](Scenario& edited) -> Order& { return edited.orders[index]; });
        order.reset(&Order::when, &Order::formation, &Order::via, &Order::queued);
    }

    PartEdits<MapSpec> map(edits, scenario.map, [](Scenario& edited) -> MapSpec& { return edited.map; });
    const auto dropGround = [&](auto source) {
        map.add([=](MapSpec& spec) {
            spec.*source = std::nullopt;
            if (!spec.bounds && !spec.hasGroundSource()) {
                spec.bounds = extent;
            }
        });
    };
    dropGround(&MapSpec::grid);
    dropGround(&MapSpec::terrain);
    map.eraseEach(&MapSpec::layers);
    map.eraseEach(&MapSpec::areaKinds);

    PartEdits<Scenario> whole(edits, scenario, [](Scenario& edited) -> Scenario& { return edited; });
    whole.reset(&Scenario::logicLod, &Scenario::teams, &Scenario::variables);
    whole.eraseEach(&Scenario::alliances);
    for (const bool keepsHeights : {false, true}) {
        whole.add([=](Scenario& edited) { tidyPlacements(edited, keepsHeights); });
    }
    return edits;
}

} // namespace muster
