#include "core/behavior/battle_state.h"

#include "core/math/trig.h"

#include <ranges>

namespace muster {
namespace {

/// Walks the state field by field, since containers and padding cannot be hashed as they lie.
template <typename Take>
class StateWalk {
public:
    explicit StateWalk(Take take) : take_(take) {}

    void operator()(const auto&... values) { (one(values), ...); }

private:
    template <typename Value>
        requires std::has_unique_object_representations_v<Value> && (!std::ranges::range<Value>)
    void one(const Value& value) {
        take_(std::as_bytes(std::span(&value, 1)));
    }

    template <typename Value>
    void one(const std::vector<Value>& values) {
        one(std::uint64_t{values.size()});
        if constexpr (std::has_unique_object_representations_v<Value>) {
            take_(std::as_bytes(std::span(values)));
        } else {
            std::ranges::for_each(values, [this](const Value& value) { one(value); });
        }
    }

    template <typename Map>
        requires requires { typename Map::mapped_type; }
    void one(const Map& map) {
        one(std::uint64_t{map.size()});
        for (const auto& [key, value] : map) {
            (*this)(key, value);
        }
    }

    template <typename Value>
    void one(const std::optional<Value>& value) {
        one(value.has_value());
        if (value) {
            one(*value);
        }
    }

    void one(const std::pair<TeamId, ArchetypeId>& key) { (*this)(key.first, key.second); }
    void one(const Outcome& outcome) { (*this)(outcome.winner, outcome.tick, outcome.condition); }
    void one(const ActiveOrder& mission) {
        (*this)(mission.kind, mission.waypoints, mission.target, mission.gate, mission.formation);
    }
    void one(const Formation& formation) {
        (*this)(formation.shape, formation.spacing, formation.lastFacing, formation.gates, formation.stride,
                formation.slots, formation.path, formation.joins);
    }
    void one(const StandingOrder& order) {
        (*this)(order.squad, order.team, order.queued, order.mission, order.firstCopy);
    }

    Take take_;
};

void walkState(const BattleState& state, auto take) {
    StateWalk walk(take);
    walk(state.projectiles, state.missions, state.lastMission, state.queued, state.standingOrders,
         state.firesAt, state.gateDamage, state.fallen, state.tallies, state.teamCounts, state.squadCounts,
         state.uncounted, state.crowdsStale, state.outcome);
}

} // namespace

Vec3x Formation::placeOf(std::uint32_t slot) const {
    return stride.anchor + withHeight(rotated(slots[slot], stride.heading), 0);
}

Task ActiveOrder::task() const {
    switch (kind) {
    case OrderKind::Move:
        return Task::Move;
    case OrderKind::AttackMove:
        return Task::AttackMove;
    case OrderKind::Attack:
        return Task::Attack;
    case OrderKind::Hold:
        return Task::Hold;
    case OrderKind::Patrol:
        return Task::Patrol;
    case OrderKind::Stop:
    // No agent is ever given these two.
    case OrderKind::OpenGate:
    case OrderKind::ShutGate:
        break;
    }
    return Task::Stop;
}

Hash BattleState::hash(Hash seed) const {
    walkState(*this, [&](std::span<const std::byte> bytes) { seed = hashBytes(bytes, seed); });
    return seed;
}

std::size_t BattleState::bytes() const {
    constexpr std::size_t treeNode = 32;
    std::size_t total = std::span(happenings).size_bytes() + (queued.size() + missions.size()) * treeNode;
    walkState(*this, [&](std::span<const std::byte> bytes) { total += bytes.size(); });
    return total;
}

} // namespace muster
