#include "core/api/c_names.h"

namespace muster::api {

muster_behavior toC(Behavior behavior) {
    switch (behavior) {
    case Behavior::Idle:
        return MUSTER_BEHAVIOR_IDLE;
    case Behavior::Travel:
        return MUSTER_BEHAVIOR_TRAVEL;
    case Behavior::Return:
        return MUSTER_BEHAVIOR_RETURN;
    case Behavior::Stop:
        return MUSTER_BEHAVIOR_STOP;
    case Behavior::Appear:
        return MUSTER_BEHAVIOR_APPEAR;
    case Behavior::Sleep:
        return MUSTER_BEHAVIOR_SLEEP;
    case Behavior::Patrol:
        return MUSTER_BEHAVIOR_PATROL;
    case Behavior::Hold:
    case Behavior::Regain:
        return MUSTER_BEHAVIOR_HOLD;
    case Behavior::Die:
        return MUSTER_BEHAVIOR_DIE;
    case Behavior::Formation:
        return MUSTER_BEHAVIOR_FORMATION;
    case Behavior::Reinforce:
        return MUSTER_BEHAVIOR_REINFORCE;
    case Behavior::Chase:
        return MUSTER_BEHAVIOR_CHASE;
    case Behavior::Attack:
    case Behavior::Cooldown:
    case Behavior::AimFailed:
        return MUSTER_BEHAVIOR_ATTACK;
    case Behavior::Steered:
        return MUSTER_BEHAVIOR_STEERED;
    case Behavior::Charge:
        return MUSTER_BEHAVIOR_CHARGE;
    case Behavior::Heal:
        return MUSTER_BEHAVIOR_HEAL;
    case Behavior::Rout:
        return MUSTER_BEHAVIOR_ROUT;
    }
    return -1;
}

muster_attack_phase toC(AttackPhase phase) {
    switch (phase) {
    case AttackPhase::None:
        return MUSTER_ATTACK_NONE;
    case AttackPhase::WindUp:
        return MUSTER_ATTACK_WIND_UP;
    case AttackPhase::Swing:
        return MUSTER_ATTACK_SWING;
    case AttackPhase::FollowThrough:
        return MUSTER_ATTACK_FOLLOW_THROUGH;
    case AttackPhase::Cooldown:
        return MUSTER_ATTACK_COOLDOWN;
    case AttackPhase::AimFailed:
        return MUSTER_ATTACK_AIM_FAILED;
    }
    return -1;
}

muster_control toC(Control control) {
    switch (control) {
    case Control::Own:
        return MUSTER_CONTROL_OWN;
    case Control::Player:
        return MUSTER_CONTROL_PLAYER;
    case Control::External:
        return MUSTER_CONTROL_EXTERNAL;
    }
    return -1;
}

muster_event_kind toC(MoveEventKind kind) {
    switch (kind) {
    case MoveEventKind::Started:
        return MUSTER_EVENT_STARTED;
    case MoveEventKind::Arrived:
        return MUSTER_EVENT_ARRIVED;
    case MoveEventKind::Returned:
        return MUSTER_EVENT_RETURNED;
    case MoveEventKind::Launched:
        return MUSTER_EVENT_LAUNCHED;
    case MoveEventKind::Landed:
        return MUSTER_EVENT_LANDED;
    case MoveEventKind::Lost:
        return MUSTER_EVENT_LOST;
    }
    return -1;
}

muster_event_kind toC(BattleEventKind kind) {
    switch (kind) {
    case BattleEventKind::Woke:
        return MUSTER_EVENT_WOKE;
    case BattleEventKind::Patrolled:
        return MUSTER_EVENT_PATROLLED;
    case BattleEventKind::Chased:
        return MUSTER_EVENT_CHASED;
    case BattleEventKind::AimFailed:
        return MUSTER_EVENT_AIM_FAILED;
    case BattleEventKind::Struck:
        return MUSTER_EVENT_STRUCK;
    case BattleEventKind::Hit:
        return MUSTER_EVENT_HIT;
    case BattleEventKind::Died:
        return MUSTER_EVENT_DIED;
    case BattleEventKind::Blast:
        return MUSTER_EVENT_BLAST;
    case BattleEventKind::HitGate:
        return MUSTER_EVENT_HIT_GATE;
    case BattleEventKind::FelledGate:
        return MUSTER_EVENT_FELLED_GATE;
    case BattleEventKind::Healed:
        return MUSTER_EVENT_HEALED;
    case BattleEventKind::Charged:
        return MUSTER_EVENT_CHARGED;
    case BattleEventKind::Routed:
        return MUSTER_EVENT_ROUTED;
    case BattleEventKind::Rallied:
        return MUSTER_EVENT_RALLIED;
    }
    return -1;
}

} // namespace muster::api
