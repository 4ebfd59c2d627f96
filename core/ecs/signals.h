// Notices to single entities, with no payload, for now or for a later tick. A signal is an empty type with an
// `ecsName`. Unlike a tag, it moves no row and costs nothing for the entities that do not get it.
#pragma once

#include "core/ecs/registry.h"
#include "core/math/ids.h"

#include <map>

namespace muster::ecs {

template <typename S>
concept Signal = Part<S> && std::is_empty_v<S>;

/// A value, as a registry is: it is saved and hashed with the state that it belongs to.
class Signals {
public:
    template <Signal S>
    void raise(Entity entity, Tick due) {
        pending_[{idOf(S::ecsName), due}].push_back(entity);
    }

    /// Takes out the signals that are due by `now`. Gives each living entity once, in order of handle.
    template <Signal S>
    std::vector<Entity> take(const Registry& registry, Tick now) {
        return take(idOf(S::ecsName), registry, now);
    }

    static constexpr void describeState(auto& field) { field(&Signals::pending_, "pending"); }

private:
    /// A hash of its name, which is the same in every process.
    enum class SignalId : std::uint64_t {};

    struct Due {
        SignalId signal{};
        Tick tick = 0;

        auto operator<=>(const Due&) const = default;

        static constexpr void describeState(auto& field) {
            field(&Due::signal, "signal");
            field(&Due::tick, "tick");
        }
    };

    static SignalId idOf(std::string_view name);
    std::vector<Entity> take(SignalId signal, const Registry& registry, Tick now);

    std::map<Due, std::vector<Entity>> pending_;
};

} // namespace muster::ecs
