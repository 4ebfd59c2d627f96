// Removals that wait until no query is running. Each thread or chunk writes to a buffer of its own.
#pragma once

#include "core/ecs/registry.h"

#include <variant>

namespace muster::ecs {

/// Who asks for a change, such as an agent's id. One issuer's changes must all go into one buffer.
enum class Issuer : std::uint64_t {};

class Deferred {
public:
    void destroy(Issuer issuer, Entity entity) { changes_.push_back({issuer, Destroy{entity}}); }

    template <Part P>
    void remove(Issuer issuer, Entity entity) {
        changes_.push_back({issuer, Remove{entity, &partType<P>()}});
    }

    [[nodiscard]] bool empty() const { return changes_.empty(); }

    /// Takes over another buffer's changes, and leaves it empty.
    void merge(Deferred& other);

    /// Makes the changes by ascending issuer, and each issuer's in the order it asked, so it does not matter
    /// which thread ran what. A change to an entity that is gone by then is dropped: two may kill one.
    /// Leaves the buffer empty.
    void apply(Registry& registry);

private:
    struct Destroy {
        Entity entity;
        void applyTo(Registry& registry) const { registry.destroy(entity); }
    };

    struct Remove {
        Entity entity;
        const PartType* type;
        void applyTo(Registry& registry) const { registry.remove(entity, *type); }
    };

    struct Change {
        Issuer issuer;
        std::variant<Destroy, Remove> action;
    };

    std::vector<Change> changes_;
};

} // namespace muster::ecs
