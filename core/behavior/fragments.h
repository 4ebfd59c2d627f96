// What fighting and following orders add to an agent. All of it is in integers, so float and fixed runs share
// one copy of the code that decides.
#pragma once

#include "core/agents/fragments.h"
#include "core/base/enums.h"
#include "core/base/padding.h"
#include "core/behavior/agent_flags.h"
#include "core/behavior/attack_phase.h"
#include "core/behavior/behavior.h"
#include "core/behavior/fine_tick.h"
#include "core/ecs/entity.h"
#include "core/scenario/behavior_fields.h"
#include "core/scenario/hit_points.h"
#include "core/world/gate_set.h"

namespace muster {

inline constexpr ecs::Entity nobody{};

/// On every agent.
struct BehaviorState {
    static constexpr std::string_view ecsName = "behavior";

    /// Where it was spawned, and where a return command sends it.
    Vec3x post;
    Behavior current = Behavior::Idle;
    Padding<3> padding{};

    static constexpr void describeState(auto& field) {
        field(&BehaviorState::post, "post");
        field(&BehaviorState::current, "current");
        field(&BehaviorState::padding);
    }
};

/// On every agent.
struct Vitals {
    static constexpr std::string_view ecsName = "vitals";

    MilliPoints health = 0;
    /// Who struck it since it last looked round.
    ecs::Entity struckBy;
    /// Until this tick, it draws reinforcements as one that has fought lately.
    Tick exposedUntil = 0;
    Tick diedAt = 0;

    static constexpr void describeState(auto& field) {
        field(&Vitals::health, "health");
        field(&Vitals::struckBy, "struckBy");
        field(&Vitals::exposedUntil, "exposedUntil");
        field(&Vitals::diedAt, "diedAt");
    }
};

/// From its death until its body is removed.
struct Dead {
    static constexpr std::string_view ecsName = "dead";
};

/// A hash of the squad's name.
// NOLINTNEXTLINE(performance-enum-size): it holds any number, not only those named.
enum class SquadId : std::uint64_t { None = 0 };

SquadId squadNamed(std::string_view name);

/// On every agent.
struct SquadMember {
    static constexpr std::string_view ecsName = "squad";

    SquadId squad = SquadId::None;

    static constexpr void describeState(auto& field) { field(&SquadMember::squad, "squad"); }
};

/// What it does whenever it is not fighting.
enum class Task : std::uint8_t {
    Guard,
    Sleep,
    Wander,
    Return,
    /// Back to its post, whatever it meets.
    Withdraw,
    /// Its archetype's idle field.
    Follow,
    Move,
    AttackMove,
    Attack,
    Hold,
    Patrol,
    Stop,
    /// A game gives it its intent. It strikes what is in range, and chases nothing.
    Steered,
};

constexpr std::string_view enumName(Task task) {
    switch (task) {
    case Task::Guard:
        return "guard";
    case Task::Sleep:
        return "sleep";
    case Task::Wander:
        return "wander";
    case Task::Return:
        return "return";
    case Task::Withdraw:
        return "withdraw";
    case Task::Follow:
        return "follow";
    case Task::Move:
        return "move";
    case Task::AttackMove:
        return "attackMove";
    case Task::Attack:
        return "attack";
    case Task::Hold:
        return "hold";
    case Task::Patrol:
        return "patrol";
    case Task::Stop:
        return "stop";
    case Task::Steered:
        return "steered";
    }
    return {};
}

/// Whether it chases enemies only as far from its post as its leash allows.
constexpr bool isLeashed(Task task) {
    return task == Task::Guard || task == Task::Sleep || task == Task::Wander || task == Task::Return;
}

/// How it knows of its target.
enum class Contact : std::uint8_t {
    None,
    /// It can strike it, once it is in range.
    Seen,
    /// It senses it or was ordered onto it, but something solid is in the way of a blow.
    Blocked,
    /// It has heard of a fight there.
    Reported,
};

constexpr std::string_view enumName(Contact contact) {
    switch (contact) {
    case Contact::None:
        return "none";
    case Contact::Seen:
        return "seen";
    case Contact::Blocked:
        return "blocked";
    case Contact::Reported:
        return "reported";
    }
    return {};
}

// NOLINTNEXTLINE(performance-enum-size): it holds any number, not only those named.
enum class ActiveOrderId : std::uint32_t { None = 0 };

/// Its way round those who keep it from its target.
struct Flanking {
    /// A little more than a right angle, to get out of a notch.
    static constexpr std::int16_t mostTurns = 4;

    /// When it next looks for one.
    Tick due = 0;
    /// How many twelfths of a turn it walks off the line to its target. Zero while it does not flank.
    std::int16_t turns = 0;
    /// 1 for the left, and -1 for the right.
    std::int16_t side = 0;

    static constexpr void describeState(auto& field) {
        field(&Flanking::due, "due");
        field(&Flanking::turns, "turns");
        field(&Flanking::side, "side");
    }
};

/// For how long a brain's last decision holds. Till then it need not think: see tracker.h.
struct Tracking {
    /// Zero if it thinks in every tick.
    Tick until = 0;
    /// The level distance between its centre and its target's at which it would decide otherwise.
    Fixed rangeEdge{};
    /// It stands within that edge and faces its target. Otherwise it is beyond that, and chases.
    bool facesTarget = false;
    /// Any of these makes it think.
    AgentFlags interrupts{};
    Padding<2> padding{};

    static constexpr void describeState(auto& field) {
        field(&Tracking::until, "until");
        field(&Tracking::rangeEdge, "rangeEdge");
        field(&Tracking::facesTarget, "facesTarget");
        field(&Tracking::interrupts, "interrupts");
        field(&Tracking::padding);
    }
};

enum class WeaponSlot : std::uint8_t { First, Second };

constexpr std::string_view enumName(WeaponSlot slot) {
    switch (slot) {
    case WeaponSlot::First:
        return "first";
    case WeaponSlot::Second:
        return "second";
    }
    return {};
}

/// On an agent that decides anything for itself, or that has been given an order.
struct Brain {
    static constexpr std::string_view ecsName = "brain";

    ecs::Entity target;
    /// Where its task leads, or its post.
    Vec3x point;
    /// On an attack-move or a patrol: where it last left its way or struck a blow.
    Vec2x leftAt;
    /// What it adds to its leash, to get at one who shoots it from beyond that.
    Fixed provocation;
    ActiveOrderId order = ActiveOrderId::None;
    /// Which of the order's waypoints it makes for or, in a formation, which slot is its own.
    std::uint32_t place = 0;
    /// When its attack phase, or its appearing, ends.
    FineTick phaseEnd;
    FineTick nextAttack;
    Tick nextLook = 0;
    /// When its task next needs attention: the end of a wait, or a check of the way to its slot.
    Tick taskDue = 0;
    Flanking flanking;
    /// Whatever else changes what it would decide must clear this.
    Tracking tracking;
    /// The gate that it attacks, in place of a `target`.
    GateId gate = GateId::None;
    Task task = Task::Guard;
    AttackPhase phase = AttackPhase::None;
    Contact contact = Contact::None;
    bool appearing = false;
    bool inFormation = false;
    /// Whether it could go straight to its target, and to its slot, when it last checked.
    bool targetClear = false;
    bool slotClear = false;
    /// What it attacks is only in the way of its task.
    bool breaching = false;
    /// A game has given it its target, which it keeps until that dies.
    bool assigned = false;
    /// Its target runs away, so it strikes on the move.
    bool pursues = false;
    /// Its target is doomed without this shot, but it has found no other.
    bool insists = false;
    CombatStance stance = CombatStance::Aggressive;
    /// The one that it attacks with, or last did.
    WeaponSlot weapon = WeaponSlot::First;
    Padding<1> padding{};

    /// Takes up a task that belongs to no order.
    void setTask(Task next, Vec3x where);
    /// Takes up the goal that a spawn or a command has given it. `travel` is the task that leads there.
    void setTask(const BehaviorState& behavior, std::optional<Vec3x> goal, Task travel);
    void dropTarget();
    void lookAtOnce();
    /// No blow has been struck, so it owes no cooldown.
    void breakOffWindUp();

    /// It has begun an attack, and the blow has yet to fall.
    bool hasBlowPending() const { return phase == AttackPhase::WindUp || phase == AttackPhase::Swing; }
    /// Whether it has an order, an attack or its appearing to see to, which no level of detail may put off.
    bool needsEveryTick() const {
        return busy() || assigned || order != ActiveOrderId::None || phase != AttackPhase::None || appearing;
    }

    /// Whether a queued order has to wait.
    bool busy() const {
        return task == Task::Move || task == Task::AttackMove || task == Task::Attack || task == Task::Patrol;
    }

    static constexpr void describeState(auto& field) {
        field(&Brain::target, "target");
        field(&Brain::point, "point");
        field(&Brain::order, "order");
        field(&Brain::place, "place");
        field(&Brain::phaseEnd, "phaseEnd");
        field(&Brain::nextAttack, "nextAttack");
        field(&Brain::nextLook, "nextLook");
        field(&Brain::taskDue, "taskDue");
        field(&Brain::flanking, "flanking");
        field(&Brain::tracking, "tracking");
        field(&Brain::task, "task");
        field(&Brain::phase, "phase");
        field(&Brain::contact, "contact");
        field(&Brain::gate, "gate");
        field(&Brain::appearing, "appearing");
        field(&Brain::inFormation, "inFormation");
        field(&Brain::targetClear, "targetClear");
        field(&Brain::slotClear, "slotClear");
        field(&Brain::breaching, "breaching");
        field(&Brain::assigned, "assigned");
        field(&Brain::leftAt, "leftAt");
        field(&Brain::provocation, "provocation");
        field(&Brain::pursues, "pursues");
        field(&Brain::insists, "insists");
        field(&Brain::stance, "stance");
        field(&Brain::weapon, "weapon");
        field(&Brain::padding);
    }
};

/// On an agent that can charge.
struct ChargeState {
    static constexpr std::string_view ecsName = "charge";

    /// Zero unless it is charging.
    Vec2x direction;
    /// What its collisions have left of its speed.
    Fixed speed;
    Tick endsAt = 0;
    /// Nobody until the first collision.
    ecs::Entity lastHit;

    bool isUnderWay() const { return direction != Vec2x{}; }

    static constexpr void describeState(auto& field) {
        field(&ChargeState::direction, "direction");
        field(&ChargeState::speed, "speed");
        field(&ChargeState::endsAt, "endsAt");
        field(&ChargeState::lastHit, "lastHit");
    }
};

/// On a healer.
struct HealerState {
    static constexpr std::string_view ecsName = "healer";

    ecs::Entity patient;
    FineTick nextTreatment;
    Tick nextLook = 0;

    static constexpr void describeState(auto& field) {
        field(&HealerState::patient, "patient");
        field(&HealerState::nextTreatment, "nextTreatment");
        field(&HealerState::nextLook, "nextLook");
    }
};

/// On an agent that has morale.
struct MoraleState {
    static constexpr std::string_view ecsName = "morale";

    /// From 0 to 1.
    Fixed level = 1;
    /// Its share of health at its last check.
    Fixed health = 1;
    Tick checkedAt = 0;
    /// The friends who have died near it since then.
    std::uint32_t deathsSeen = 0;
    /// Where it is fleeing to.
    Vec3x refuge;
    /// What that check found near it. It counts as one of the friends.
    std::uint16_t friends = 1;
    std::uint16_t enemies = 0;
    bool routing = false;
    Padding<3> padding{};

    static constexpr void describeState(auto& field) {
        field(&MoraleState::level, "level");
        field(&MoraleState::health, "health");
        field(&MoraleState::checkedAt, "checkedAt");
        field(&MoraleState::deathsSeen, "deathsSeen");
        field(&MoraleState::refuge, "refuge");
        field(&MoraleState::friends, "friends");
        field(&MoraleState::enemies, "enemies");
        field(&MoraleState::routing, "routing");
        field(&MoraleState::padding);
    }
};

} // namespace muster
