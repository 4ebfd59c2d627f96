#include "core/behavior/battle_state.h"

#include "core/math/trig.h"

namespace muster {

Vec3x Formation::placeOf(std::uint32_t slot) const {
    return anchor.position + withHeight(rotated(slots[slot] + Vec2x{0, anchor.shift}, anchor.heading), 0);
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

} // namespace muster
