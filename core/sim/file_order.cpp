#include "core/sim/file_order.h"

#include "core/world/world.h"

#include <algorithm>

namespace muster {
namespace {

/// `Part` is a solid or an edge. Ties between walls go by their order, so the gates' parts change places too.
template <typename Part>
void followGates(std::vector<Part>& parts, const Numbering<GateId>& order) {
    std::vector<Part> ofGates;
    for (const Part& part : parts) {
        if (part.gate != GateId::None) {
            ofGates.emplace_back(part).gate = static_cast<GateId>(order.numberOf(part.gate));
        }
    }
    std::ranges::stable_sort(ofGates, {}, &Part::gate);
    for (auto next = ofGates.begin(); Part & part : parts) {
        if (part.gate != GateId::None) {
            part = std::move(*next++);
        }
    }
}

/// `order` has the present ids, in the order wanted.
std::shared_ptr<const World> withGatesIn(const std::vector<GateId>& order,
                                         std::shared_ptr<const World> world) {
    if (std::ranges::is_sorted(order)) {
        return world;
    }
    WorldData data = world->data();
    std::ranges::transform(order, data.gates.begin(),
                           [&](GateId id) { return world->data().gates[indexOf(id)]; });
    followGates(data.solids, Numbering(order));
    followGates(data.edges, Numbering(order));
    return std::make_shared<const World>(std::move(data));
}

} // namespace

std::shared_ptr<const World> worldInFileOrder(const Battle& battle) {
    return withGatesIn(battle.scenario.numbers.gates.inFileOrder(battle.world->data().gates.size()),
                       battle.world);
}

Battle inFileOrder(const Battle& battle) {
    Battle copy{battle.scenario, worldInFileOrder(battle)};
    sortByNumber(copy.scenario);
    return copy;
}

std::shared_ptr<const World> withGatesByName(const std::shared_ptr<const World>& world) {
    const std::vector<Gate>& gates = world->data().gates;
    std::vector<GateId> byName = Numbering<GateId>().inFileOrder(gates.size());
    std::ranges::stable_sort(byName, {}, [&](GateId id) { return gates[indexOf(id)].name; });
    return withGatesIn(byName, world);
}

} // namespace muster
