// The stages of a tick at which commands are applied.
#pragma once

#include <cstdint>

namespace muster {

/// Where in a tick a command takes effect. The commands of one stage are applied in the order given.
enum class CommandStage : std::uint8_t {
    Verify,
    Tune,
    Place,
    Direct,
    Despawn,
    Spawn,
    Strike,
    Orders,
    Camera
};

} // namespace muster
