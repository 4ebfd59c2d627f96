// A handle to an entity. An index is used again after its entity is destroyed, but with a new serial.
#pragma once

#include <cstdint>
#include <stdexcept>

namespace muster::ecs {

struct Entity {
    std::uint32_t index = 0;
    std::uint32_t serial = 0; ///< No entity has serial 0, so `Entity{}` names nothing.

    friend auto operator<=>(Entity, Entity) = default;

    static constexpr void describeState(auto& field) {
        field(&Entity::index, "index");
        field(&Entity::serial, "serial");
    }
};

/// Thrown for a handle whose entity is gone, or never was.
class StaleEntity : public std::logic_error {
public:
    explicit StaleEntity(Entity entity);
};

} // namespace muster::ecs
