#include "core/analysis/fight_wording.h"

#include "core/analysis/wording.h"
#include "core/base/spelling.h"

#include <fmt/format.h>

namespace muster {
namespace {

struct KeyAndClause {
    std::string_view key;
    std::string_view clause;
};

constexpr KeyAndClause wordsFor(TargetReason reason) {
    switch (reason) {
    case TargetReason::Ordered:
        return {"ordered", "its order names that target"};
    case TargetReason::Assigned:
        return {"assigned", "its game gave it that target"};
    case TargetReason::StillInRange:
        return {"stillInRange", "it stays on a target that is in range"};
    case TargetReason::BestInView:
        return {"bestInView", "that was the nearest enemy in view, allowing for other attackers"};
    case TargetReason::StruckIt:
        return {"struckIt", "that enemy had struck it"};
    case TargetReason::ArmedStructure:
        return {"armedStructure", "it saw nobody to attack, and that structure is armed"};
    case TargetReason::BehindWall:
        return {"behindWall", "it senses that enemy behind a wall, and can walk round"};
    case TargetReason::OutOfSight:
        return {"outOfSight", "it lost sight of that enemy only by taking the way round"};
    case TargetReason::InTheWay:
        return {"inTheWay", "its route has to break through there"};
    case TargetReason::JoinsFight:
        return {"joinsFight", "it saw nobody to attack, and heard of a fight there"};
    case TargetReason::IdleStructure:
        return {"idleStructure", "it had nothing else to do, and that structure draws attacks"};
    case TargetReason::NotDoomed:
        return {"notDoomed", "others' shots will kill its last target, so it drew this one by lot"};
    case TargetReason::NoneFound:
        return {"noneFound", "it found no enemy that it could attack"};
    case TargetReason::TakesCover:
        return {"takesCover", "it cannot answer the one who shoots it, so it takes cover"};
    case TargetReason::HoldsFire:
        return {"holdsFire", "its stance is to hold fire"};
    case TargetReason::PicksNoTargets:
        return {"picksNoTargets", "its archetype picks no targets of its own"};
    case TargetReason::IgnoresEnemies:
        return {"ignoresEnemies", "it ignores enemies while it is told to move, stop or withdraw"};
    }
    return {};
}

constexpr KeyAndClause wordsFor(Objection objection) {
    switch (objection) {
    case Objection::None:
        return {"none", "fit to attack"};
    case Objection::BeyondSight:
        return {"beyondSight", "further than it can see"};
    case Objection::BeyondRange:
        return {"beyondRange", "out of range, and it may not leave its place"};
    case Objection::TooNear:
        return {"tooNear", "inside its minimum range"};
    case Objection::TooHighOrLow:
        return {"tooHighOrLow", "too high or too low to strike"};
    case Objection::BeyondLeash:
        return {"beyondLeash", "beyond its leash"};
    case Objection::OutOfView:
        return {"outOfView", "outside its field of view"};
    case Objection::Hidden:
        return {"hidden", "hidden by something solid"};
    case Objection::NoWayThere:
        return {"noWayThere", "it has no way there"};
    }
    return {};
}

std::string describeAttack(AttackPhase phase, const std::string& target) {
    if (target.empty()) {
        return "finishes an attack on a target that is gone";
    }
    if (phase == AttackPhase::WindUp) {
        return "winds up an attack on " + target;
    }
    return (phase == AttackPhase::FollowThrough ? "follows through its attack on " : "attacks ") + target;
}

std::string describeBehavior(const BehaviorRecord& decision) {
    const std::string target = describeTarget(decision);
    const auto withTarget = [&](std::string_view clause, std::string_view link) {
        return fmt::format("{}{}{}", clause, target.empty() ? "" : link, target);
    };
    switch (decision.behavior) {
    case Behavior::Idle:
        return withTarget("is idle", ", and aims at ");
    case Behavior::Travel:
        return "travels to its goal";
    case Behavior::Return:
        return "returns to its post";
    case Behavior::Stop:
        return "has been told to stop";
    case Behavior::Appear:
        return "is still appearing";
    case Behavior::Sleep:
        return "is asleep";
    case Behavior::Patrol:
        return "patrols";
    case Behavior::Hold:
        return withTarget("holds its ground", ", facing ");
    case Behavior::Die:
        return "is dying";
    case Behavior::Formation:
        return decision.keepsRank ? "keeps its rank, and leaves the fight to those in front"
                                  : "keeps its place in the formation";
    case Behavior::Reinforce:
        return withTarget("goes to join a fight", " with ");
    case Behavior::Chase:
        return withTarget("chases", " ");
    case Behavior::Attack:
        return describeAttack(decision.phase, target);
    case Behavior::Cooldown:
        return fmt::format("waits {:.1f} s more before its next attack{}", decision.cooldownLeft,
                           withTarget("", " on "));
    case Behavior::AimFailed:
        return withTarget("recovers from a failed aim", " at ");
    case Behavior::Steered:
        return withTarget("is steered by its game", ", and aims at ");
    case Behavior::Regain:
        return "steps back to the place that it holds";
    case Behavior::Charge:
        return fmt::format("{}, at up to {:.1f} m/s", withTarget("charges", " at "),
                           decision.chargeSpeed.value_or(0));
    case Behavior::Heal:
        return withTarget("tends the wounds", " of ");
    case Behavior::Rout:
        return "has routed, and keeps away from its enemies";
    }
    return {};
}

std::string describeDuty(Task task, const std::string& place) {
    switch (task) {
    case Task::Guard:
        return "it has no order, and guards its post at " + place;
    case Task::Sleep:
        return "it has no order, and sleeps until an enemy comes near";
    case Task::Wander:
        return "it has no order, and wanders about its post";
    case Task::Return:
        return "it has no order, and goes back to its post at " + place;
    case Task::Withdraw:
        return fmt::format("it withdraws to its post at {}, whatever it meets", place);
    case Task::Follow:
        return "it has no order, and follows its archetype's idle field to " + place;
    case Task::Move:
        return "its order is to move to " + place;
    case Task::AttackMove:
        return "its order is to attack-move to " + place;
    case Task::Attack:
        return "its order is to attack one target";
    case Task::Hold:
        return "its order is to hold at " + place;
    case Task::Patrol:
        return "its order is to patrol, next to " + place;
    case Task::Stop:
        return "its order is to stop";
    case Task::Steered:
        return "its game tells it where to go";
    }
    return {};
}

/// Exact, since health is kept in thousandths, and with no zeros at the end.
std::string exactPoints(MilliPoints points) {
    return fmt::to_string(toHitPoints(points));
}

std::string describeSum(const DamageSteps& damage) {
    std::string sum = exactPoints(damage.base);
    for (const auto& [factor, name] : {std::pair{damage.power, "modifier"},
                                       {damage.share, "falloff"},
                                       {damage.momentum, "thousand kg m/s"},
                                       {damage.bonus, "bonus"},
                                       {damage.flank, "from the flank"},
                                       {damage.rear, "from the rear"},
                                       {damage.cover, "past cover"}}) {
        if (factor != 1) {
            sum += fmt::format(" \u00d7 {:.3g} {}", factor.toDouble(), name);
        }
    }
    if (damage.armor > 0) {
        sum += fmt::format(" \u2212 {} armor", exactPoints(damage.armor));
    }
    if (damage.dealt > damage.beforeArmor - damage.armor) {
        return fmt::format("{}, but a tenth always gets through: {} HP", sum, exactPoints(damage.dealt));
    }
    return sum == exactPoints(damage.dealt) ? sum + " HP"
                                            : fmt::format("{} = {} HP", sum, exactPoints(damage.dealt));
}

} // namespace

std::string_view keyOf(TargetReason reason) {
    return wordsFor(reason).key;
}

std::string_view keyOf(Objection objection) {
    return wordsFor(objection).key;
}

std::string_view keyOf(BlowKind kind) {
    switch (kind) {
    case BlowKind::Weapon:
        return "weapon";
    case BlowKind::Charge:
        return "charge";
    case BlowKind::Brace:
        return "brace";
    case BlowKind::Treatment:
        return "treatment";
    case BlowKind::BlastCommand:
        return "blastCommand";
    case BlowKind::DamageCommand:
        return "damageCommand";
    case BlowKind::HealCommand:
        return "healCommand";
    case BlowKind::Fumbled:
        return "fumbled";
    case BlowKind::Evaded:
        return "evaded";
    case BlowKind::Blocked:
        return "blocked";
    case BlowKind::Missed:
        return "missed";
    }
    return {};
}

std::string_view clauseOf(TargetReason reason) {
    return wordsFor(reason).clause;
}

std::string_view clauseOf(Objection objection) {
    return wordsFor(objection).clause;
}

std::string describeTarget(const BehaviorRecord& decision) {
    if (decision.gate) {
        return "the gate " + cited(*decision.gate);
    }
    return decision.target ? describeAgentOrWall(decision.target) : "";
}

std::string describeActivity(const BehaviorRecord& decision) {
    std::string clause = describeBehavior(decision);
    for (const auto& [holds, words] : {std::pair{decision.flanking, " by the flank"},
                                       {decision.weapon == WeaponSlot::Second, " with its second attack"},
                                       {decision.pursuing, " on the run"},
                                       {decision.provoked, " past its leash"},
                                       {decision.breaching, ", to break through"},
                                       {decision.noLineOfFire, ", with no line of fire"}}) {
        clause += holds && (decision.target || decision.gate) ? words : "";
    }
    return clause;
}

std::string describeTask(const BehaviorRecord& decision) {
    return describeDuty(decision.task.value(),
                        fmt::format("({:.1f}, {:.1f})", decision.taskPoint.x, decision.taskPoint.y)) +
           (decision.inFormation ? ", in formation" : "");
}

std::string describeHitPoints(double hitPoints) {
    return exactPoints(toMilliPoints(hitPoints)) + " HP";
}

std::string describeBlow(const BlowRecord& blow) {
    switch (blow.kind) {
    case BlowKind::Fumbled:
        return "its aim failed, by the odds of attack.accuracy";
    case BlowKind::Evaded:
        return "its aim failed, as the target had left its range";
    case BlowKind::Blocked:
        return "something solid had come between them";
    case BlowKind::Missed:
        return "it hit nobody";
    case BlowKind::HealCommand:
    case BlowKind::Treatment:
        return fmt::format("healed by {} HP, to {} HP", exactPoints(blow.healthAfter - blow.healthBefore),
                           exactPoints(blow.healthAfter));
    case BlowKind::Weapon:
    case BlowKind::Charge:
    case BlowKind::Brace:
    case BlowKind::BlastCommand:
    case BlowKind::DamageCommand:
        break;
    }
    const std::string sum =
        describeSum(blow.damage) + (blow.kind == BlowKind::DamageCommand ? " whatever the armor" : "");
    if (blow.healthBefore == 0) {
        return sum + ", with no health left to take";
    }
    return blow.healthAfter == 0
               ? fmt::format("{}, which takes the last {} HP", sum, exactPoints(blow.healthBefore))
               : fmt::format("{}, which leaves {} HP", sum, exactPoints(blow.healthAfter));
}

std::string describeAttacker(const BlowRecord& blow) {
    const std::string instigator =
        blow.attacker == noAgent ? "" : " of " + describeAgentOrWall(blow.attacker);
    if (blow.kind == BlowKind::Charge || blow.kind == BlowKind::Brace) {
        return (blow.kind == BlowKind::Charge ? "the charge" : "the brace") + instigator;
    }
    if (blow.kind == BlowKind::BlastCommand) {
        return "a blast command" + instigator;
    }
    if (blow.kind == BlowKind::DamageCommand) {
        return "a damage command" + instigator;
    }
    return blow.kind == BlowKind::HealCommand ? "a heal command" : describeAgentOrWall(blow.attacker);
}

std::string describeVictim(const BlowRecord& blow) {
    if (!blow.gate.empty()) {
        return "the gate " + cited(blow.gate);
    }
    return blow.victim == noAgent ? "its target" : describeAgentOrWall(blow.victim);
}

} // namespace muster
