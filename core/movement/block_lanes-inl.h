// How the sections read and write a block in lanes: its settings, choices and flags.
#if defined(MUSTER_BLOCK_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_BLOCK_LANES_INL_H
#undef MUSTER_BLOCK_LANES_INL_H
#else
#define MUSTER_BLOCK_LANES_INL_H
#endif

#include "core/math/lane_vec-inl.h"
#include "core/movement/block.h"
#include "core/movement/move_context.h"
#include "core/movement/probe.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// The lanes that hold an agent. The rest repeat the last, and their results are never stored.
template <Number Real>
HWY_INLINE Mask occupied(const Block<Real>& block) {
    return {hn::FirstN(IntTag{}, block.count)};
}

template <typename Enum>
HWY_INLINE Mask is(const ChoiceArray<Enum>& column, Enum value) {
    return load(column.values).equals(indexOf(value));
}

template <typename Enum>
HWY_INLINE void storeWhere(Mask mask, ChoiceArray<Enum>& column, Enum value) {
    storeWhere(mask, column.values, std::int32_t{indexOf(value)});
}

template <typename Enum>
HWY_INLINE Mask has(const FlagArray<Enum>& column, Enum flag) {
    return {hn::TestBit(load(column.bits).raw, hn::Set(IntTag{}, FlagArray<Enum>::bit(flag)))};
}

template <typename Enum>
HWY_INLINE void raiseWhere(Mask mask, FlagArray<Enum>& column, Enum flag) {
    const IntLanes bit = where(mask, IntLanes(FlagArray<Enum>::bit(flag)));
    store(column.bits, IntLanes(hn::Or(bit.raw, load(column.bits).raw)));
}

/// A number, a vector or an enum in every lane.
template <typename Value>
HWY_INLINE auto broadcast(Value value) {
    if constexpr (std::is_enum_v<Value>) {
        return IntLanes(std::int32_t{indexOf(value)});
    } else if constexpr (Number<Value> || std::integral<Value>) {
        return Lanes<Value>(value);
    } else {
        return LaneVec<decltype(value.x)>{value.x, value.y};
    }
}

/// What `read` gives for each lane's settings, of which only the first `count` can differ in that.
template <Number Real>
HWY_INLINE auto blendSettings(const BlockSettings<Real>& settings, int count, const auto& read) {
    auto values = broadcast(read(*settings.distinct[0]));
    if (count == 1) {
        return values;
    }
    // Most mixed blocks have two or three, which take no loop.
    const IntLanes indices = load(settings.indices);
    values = select(indices.equals(1), broadcast(read(*settings.distinct[1])), values);
    values = select(indices.equals(count - 1), broadcast(read(*settings.distinct[count - 1])), values);
    for (int index = 2; index < count - 1; ++index) {
        values = select(indices.equals(index), broadcast(read(*settings.distinct[index])), values);
    }
    return values;
}

/// One of each agent's settings. These call `read` directly: through `std::invoke`, which is compiled for
/// another instruction set, GCC would not inline it.
template <Number Real, typename Read>
    requires std::is_class_v<Read>
HWY_INLINE auto setting(const Block<Real>& block, Read read) {
    return blendSettings(block.settings, block.settings.distinctCount, read);
}

template <Number Real, typename Value>
HWY_INLINE auto setting(const Block<Real>& block, Value MoveSettings<Real>::* member) {
    return setting(block, [member](const MoveSettings<Real>& settings) { return settings.*member; });
}

template <Number Real, typename Value>
HWY_INLINE auto setting(const Block<Real>& block, Value CrowdSettings<Real>::* member) {
    return blendSettings(block.settings, block.settings.crowdCount,
                         [member](const MoveSettings<Real>& settings) { return settings.crowd.*member; });
}

template <Number Real>
HWY_INLINE Lanes<Real> ruleStrength(const Block<Real>& block, TrafficRule rule) {
    return blendSettings(
        block.settings, block.settings.crowdCount,
        [rule](const MoveSettings<Real>& settings) { return settings.crowd.ruleStrengths[rule]; });
}

/// Traffic rules and solvers leave a player and a thrown body alone.
template <Number Real>
HWY_INLINE Mask steers(const Block<Real>& block) {
    return !(has(block.flags, MoveFlag::Player) | is(block.locomotion, Locomotion::Thrown));
}

template <Number Real>
HWY_INLINE Mask hasGoal(const Block<Real>& block) {
    return !is(block.goalKind, GoalKind::None);
}

/// Those who have somewhere to go, whether they walk or wait.
template <Number Real>
HWY_INLINE Mask isUnderWay(const Block<Real>& block) {
    return is(block.halt, Halt::None) & !is(block.state, MoveState::Arrived);
}

template <Number Real>
HWY_INLINE Mask waits(const Block<Real>& block) {
    return (!is(block.state, MoveState::Arrived)) & (load(block.blockedFor) >= secondsBeforeWaiting);
}

/// Those who let nobody move them.
template <Number Real>
HWY_INLINE Mask standsGround(const Block<Real>& block) {
    const Mask stands = is(block.halt, Halt::ToldToStand) |
                        (is(block.halt, Halt::None) & is(block.state, MoveState::Arrived));
    return stands & (is(block.standingRank, Rank::Holding) | is(block.standingRank, Rank::Unyielding));
}

/// A value from 0 to 1, moved `share` of the way to `target`.
template <Number Real>
HWY_INLINE Lanes<Real> smoothed(Lanes<Real> current, Same<Lanes<Real>> target, Same<Lanes<Real>> share) {
    // Within this it lands on the target. Otherwise an agent would never settle, and a float would creep
    // toward zero through the slow denormal range.
    constexpr double closeEnough = 0.002;
    const Lanes<Real> left = target - current;
    return select(abs(left) < closeEnough, target, current + left * share);
}

// The probe moves one agent, so it records the first lane.

HWY_INLINE bool recorded(Mask mask) {
    return select(mask, IntLanes(1), 0).first() != 0;
}

template <Number Real>
double recorded(const LaneArray<Real>& column) {
    return as<double>(column.front());
}

template <Number Real>
Vec2d recorded(const VecArray<Real>& column) {
    return as<double>(column[0]);
}

using muster::recorded;

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
