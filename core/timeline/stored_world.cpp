#include "core/timeline/stored_world.h"

#include "core/base/input_error.h"
#include "core/world/world_bytes.h"

#include <fmt/core.h>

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

std::shared_ptr<const World> worldInFileOrder(const Battle& battle) {
    return withGatesIn(battle.scenario.numbers.gates.inFileOrder(battle.world->data().gates.size()),
                       battle.world);
}

} // namespace

Battle inFileOrder(const Battle& battle) {
    Battle copy{battle.scenario, worldInFileOrder(battle)};
    sortByNumber(copy.scenario);
    return copy;
}

std::vector<std::byte> storedWorldBytes(const Battle& battle) {
    std::vector<std::byte> bytes = worldToBytes(*worldInFileOrder(battle));
    if (bytes.size() > storedWorldByteLimit) {
        throw InputError(
            {}, "",
            fmt::format("the baked map is larger than the limit of {} MiB", storedWorldByteLimit >> 20U));
    }
    return bytes;
}

std::shared_ptr<const World> parseStoredWorld(std::string_view bytes, const std::filesystem::path& file) {
    const auto world = std::make_shared<const World>(worldFromBytes(std::as_bytes(std::span(bytes)), file));
    const std::vector<Gate>& gates = world->data().gates;
    std::vector<GateId> byName = Numbering<GateId>().inFileOrder(gates.size());
    std::ranges::stable_sort(byName, {}, [&](GateId id) { return gates[indexOf(id)].name; });
    return withGatesIn(byName, world);
}

} // namespace muster
