// What stands on the baked map and can come and go: a structure, or a gate that is shut.
#pragma once

#include "core/world/gate_set.h"

namespace muster {

/// A structure's agent id, or a gate's id with the top bit set.
// NOLINTNEXTLINE(performance-enum-size): it holds any number, not only those named.
enum class FootprintId : std::uint32_t { None = 0xFFFFFFFF };

inline constexpr std::uint32_t gateFootprintBit = 1U << 31U;

constexpr FootprintId footprintIdOf(AgentId structure) {
    return FootprintId{indexOf(structure)};
}

constexpr FootprintId footprintIdOf(GateId gate) {
    return FootprintId{gateFootprintBit | indexOf(gate)};
}

/// `GateId::None` for a structure.
constexpr GateId gateOf(FootprintId id) {
    return (indexOf(id) & gateFootprintBit) != 0 ? static_cast<GateId>(indexOf(id)) : GateId::None;
}

/// `noAgent` for a gate.
constexpr AgentId structureOf(FootprintId id) {
    return (indexOf(id) & gateFootprintBit) != 0 ? noAgent : AgentId{indexOf(id)};
}

} // namespace muster
