// Sections 1 to 6: what the agent wants, before it has looked at anyone else.
#include "core/analysis/sections.h"
#include "core/base/spelling.h"

#include <fmt/format.h>

namespace muster {

std::string_view whyHalted(const DirectionRecord& direction) {
    switch (direction.halt) {
    case Halt::NoGoal:
        return "it has no goal";
    case Halt::ToldToStand:
        return direction.standsBecause;
    case Halt::Player:
        return "a player steers it";
    case Halt::Stunned:
        return "it is stunned";
    case Halt::Launched:
        return "it was launched";
    case Halt::Falling:
        return "it is falling";
    case Halt::Reacting:
        return "it has yet to react to its order";
    case Halt::NoRoute:
        return "no route starts where it stands";
    case Halt::None:
        break;
    }
    return "it stands on its goal";
}

std::string describeNote(const NoteRecord& note) {
    return fmt::format("{} ({}) {}", cited(note.text), note.command,
                       note.secondsAgo == 0 ? "has just touched it"
                                            : fmt::format("touched it {:.1f} s ago", note.secondsAgo));
}

void explainDecision(const BehaviorRecord& decision, SectionWriter& out) {
    out.addName("Behavior", nameOf(decision.behavior));
    if (decision.target) {
        out.addCount("Target", indexOf(*decision.target));
        out.link(*decision.target);
    }
    if (decision.gate) {
        out.addName("Target gate", *decision.gate);
    }
    if (decision.phase != AttackPhase::None) {
        out.addName("Attack phase", nameOf(decision.phase));
    }
    if (!decision.order.empty()) {
        out.addName("Order", decision.order);
    }
    if (decision.stance) {
        out.addName("Stance", enumName(*decision.stance));
    }
    if (decision.health) {
        out.add("Health", *decision.health, Unit::HitPoints);
    }
    if (const std::optional<Modifiers>& modifiers = decision.modifiers) {
        out.add("Stunned", modifiers->stunned);
        out.add("Speed modifier", (modifiers->slow * modifiers->speed).toDouble());
        out.add("Damage modifier", modifiers->damage.toDouble());
        out.add("Armor modifier", toHitPoints(modifiers->armor), Unit::HitPoints);
    }
    if (decision.note) {
        out.addName("Note", describeNote(*decision.note));
    }
    for (const auto& [name, value] : decision.variables) {
        out.add("Variable " + name, value);
    }
}

void explainDistance(const MoveRecord& record, SectionWriter& out) {
    const DistanceRecord& seen = record.distance;
    if (seen.goalKind == GoalKind::Heading) {
        out.say("its game gives it a velocity, so it has no goal to measure to");
    } else if (seen.goal && seen.goalKind == GoalKind::Target) {
        out.say(fmt::format("a gap of {:.1f} m to its target; it closes to {:.1f} m", seen.straightDistance,
                            seen.acceptanceRadius));
        out.add("Goal", *seen.goal, Unit::Metres);
        out.add("Distance", seen.straightDistance, Unit::Metres);
    } else if (seen.goal) {
        out.say(fmt::format("{:.1f} m from its {}; within {:.1f} m counts as there", seen.straightDistance,
                            seen.goalKind == GoalKind::Post ? "post" : "goal", seen.acceptanceRadius));
        out.add("Goal", *seen.goal, Unit::Metres);
        out.add("Distance", seen.straightDistance, Unit::Metres);
    } else {
        out.say("it has no goal to measure to");
    }
    out.add("Acceptance radius", seen.acceptanceRadius, Unit::Metres);
}

std::string describeBlocker(const Blocker& blocker) {
    const std::string name = blocker.structure
                                 ? fmt::format("{} {}", cited(blocker.name), indexOf(*blocker.structure))
                                 : "the gate " + cited(blocker.name);
    switch (blocker.effect) {
    case Blocker::Effect::GoesRound:
        return "it goes round " + name;
    case Blocker::Effect::BreaksThrough:
        return "its route breaks through " + name;
    case Blocker::Effect::ShutsOut:
        break;
    }
    return name + " shuts it out";
}

std::string describeLink(const LinkRecord& link) {
    const std::string name = link.link ? fmt::format("{} {}", enumName(link.kind), indexOf(*link.link))
                                       : fmt::format("a {} that has been taken away", enumName(link.kind));
    switch (link.stage) {
    case LinkRecord::Stage::Approaches:
        return "it heads for " + name;
    case LinkRecord::Stage::Queues:
        return fmt::format("it queues for {}, {}", name,
                           link.ahead == 0 ? "and is next" : "behind " + counted(link.ahead, "other"));
    case LinkRecord::Stage::Crosses:
        break;
    }
    const std::string_view climbs = link.descends ? "climbs down" : "climbs";
    return fmt::format("it {} {}, and is {:.0f}% of the way",
                       link.kind == LinkKind::Ladder ? climbs : "takes", name, 100 * link.share);
}

bool isOnLink(const MoveRecord& record) {
    return record.direction.link && record.direction.link->stage == LinkRecord::Stage::Crosses;
}

void explainLink(const LinkRecord& link, SectionWriter& out) {
    out.addName("Link kind", enumName(link.kind));
    if (link.link) {
        out.addCount("Link", indexOf(*link.link));
    }
    if (link.stage == LinkRecord::Stage::Crosses) {
        out.add("Share crossed", link.share);
    } else {
        out.addCount("Ahead in queue", link.ahead);
    }
}

std::string whyThisRoute(const MoveRecord& record, NavigationMode authored) {
    const DirectionRecord& seen = record.direction;
    if (!record.moved || seen.halt != Halt::None) {
        return fmt::format("it follows no route now: {}", whyStanding(record));
    }
    if (coasts(record)) {
        return "it reads no route in this tick: " + whyCoasting(record);
    }
    if (record.distance.goalKind == GoalKind::Heading) {
        return "it follows no route: its game gives it a velocity";
    }
    if (seen.straightFallback) {
        return "it flies a straight line, as it is off its field or has no route";
    }
    if (authored == NavigationMode::Direct && seen.mode == authored) {
        return "it follows a straight line: its navigation.mode is direct, so it plans no route";
    }
    if (seen.mode == NavigationMode::Direct) {
        return fmt::format("it follows a straight line: it needs no route to reach its {} from here",
                           record.distance.goalKind == GoalKind::Target ? "target" : "place");
    }
    switch (seen.route) {
    case RouteKind::None:
        return "it follows a straight line until its route has been planned";
    case RouteKind::Stranded:
        return "it has no route: there is no ground to start from where it stands";
    case RouteKind::Straight:
        return seen.mode == NavigationMode::FlowField
                   ? "it follows a straight line: its goal is in plain sight, so it has no need of its flow "
                     "field"
                   : "it follows a straight line: its goal was in plain sight when it planned";
    case RouteKind::Path:
        if (seen.link) {
            return "it follows a path of its own, which weighs the queue at each link: " +
                   describeLink(*seen.link);
        }
        return authored == NavigationMode::FlowField
                   ? "it follows a path of its own: its goal is too near, or shared by too few, for a flow "
                     "field"
                   : "it follows a path of its own, as its navigation.mode asks";
    case RouteKind::Field:
        break;
    }
    return "it follows a flow field, which all who share its goal read";
}

void explainDirection(const MoveRecord& record, SectionWriter& out) {
    const DirectionRecord& seen = record.direction;
    out.addName("Mode", nameOf(seen.mode));
    std::string blocked = seen.blocker ? "; " + describeBlocker(*seen.blocker) : "";
    if (seen.link) {
        blocked += "; " + describeLink(*seen.link);
        explainLink(*seen.link, out);
    }
    if (seen.blocker) {
        out.addName("In the way", describeBlocker(*seen.blocker));
        if (seen.blocker->structure) {
            out.link(*seen.blocker->structure);
        }
    }
    if (seen.halt != Halt::None) {
        out.say(fmt::format("no direction: {}{}", whyHalted(seen), blocked));
        out.addName("Stop condition", whyHalted(seen));
        return;
    }
    if (record.distance.goalKind == GoalKind::Heading) {
        out.say(fmt::format("{}, as its game asks", compassPoint(seen.direction)));
        out.add("Direction", yawDegreesOf(seen.direction), Unit::Degrees);
        return;
    }
    const std::string_view source =
        seen.straightFallback ? "straight line, as it flies off its field" : nameOf(seen.mode);
    out.say(fmt::format(
        "{} by {}, with {:.1f} m to go{}{}", compassPoint(seen.direction), source, seen.distanceLeft,
        seen.unreachable ? " to the nearest place: the goal cannot be reached" : "", blocked));
    out.add("Direction", yawDegreesOf(seen.direction), Unit::Degrees);
    out.add("Distance left", seen.distanceLeft, Unit::Metres);
    out.add("Steering point", seen.steeringPoint, Unit::Metres);
    if (seen.mode != NavigationMode::Direct) {
        out.addName("Route", enumName(seen.route));
        out.add("Route end", seen.routeEnd, Unit::Metres);
        out.add("Unreachable", seen.unreachable);
        out.add("Patched", seen.patched);
        out.add("Goes round a jam", seen.avoidsJam);
        out.add("Swings wide for a lane", seen.swings);
    }
    if (seen.mode == NavigationMode::FlowField) {
        out.add("Field direction", yawDegreesOf(seen.sampled), Unit::Degrees);
        out.add("Reaction delay left", seen.reactionLeft, Unit::Seconds);
    }
}

void explainState(const MoveRecord& record, SectionWriter& out) {
    const StateRecord& seen = record.state;
    if (!record.distance.goal) {
        out.say("at rest, with no goal");
    } else if (seen.waiting) {
        out.say("waiting for the way to open");
    } else if (seen.after == MoveState::Arrived && isMoving(record.distance.goalKind)) {
        out.say(record.direction.halt == Halt::None ? "near enough; it sets off again when its goal does"
                                                    : fmt::format("stands: {}", whyHalted(record.direction)));
    } else if (seen.after != MoveState::Arrived) {
        out.say(std::string(nameOf(seen.after)) +
                (seen.before == MoveState::Arrived ? ": it has just set off" : ""));
    } else if (seen.before == MoveState::Arrived) {
        out.say(
            fmt::format("arrived; it sets off again if it is more than {:.1f} m away", seen.wakeDistance));
    } else if (record.direction.distanceLeft < record.distance.acceptanceRadius) {
        out.say("arrives: it is within its acceptance radius");
    } else {
        out.say(fmt::format("arrives: it has pushed for {:.1f} s against those at its goal", seen.pushedFor));
    }
    out.addName("State", nameOf(seen.after));
    out.addName("State before", nameOf(seen.before));
    out.add("Just finished", seen.justFinished);
    out.add("Waiting", seen.waiting);
    if (record.distance.goal) {
        out.add("Crowd radius", seen.crowdRadius, Unit::Metres);
        out.add("Pushed for", seen.pushedFor, Unit::Seconds);
        out.add("Patience", seen.patience, Unit::Seconds);
        out.add("Wake distance", seen.wakeDistance, Unit::Metres);
    }
}

void explainSpeed(const MoveRecord& record, SectionWriter& out) {
    const SpeedRecord& seen = record.speed;
    const std::array<std::pair<std::string_view, double>, 6> factors{
        {{"Behavior", seen.intended},
         {seen.slow > 1 ? "Modifier" : "Slow", seen.slow},
         {seen.backsUp ? "Backing up" : "Angle map", seen.angleMap},
         {"Distance map", seen.distanceMap},
         {"Slope", seen.slope},
         {"Ground", seen.ground}}};
    std::string changes;
    out.add("Speed", seen.speed, Unit::MetresPerSecond);
    out.add("Base speed", seen.base, Unit::MetresPerSecond);
    for (const auto& [name, factor] : factors) {
        out.add(fmt::format("{} factor", name), factor);
        if (std::abs(factor - 1) >= 0.005) {
            const std::string cause = folded(name);
            changes +=
                fmt::format(", {} \u00d7{:.2f}", name == "Ground" ? cited(seen.groundKind) : cause, factor);
        }
    }
    if (!seen.groundKind.empty()) {
        out.addName("Ground", seen.groundKind);
    }
    out.add("Braking distance", seen.brakingDistance, Unit::Metres);
    out.add("Braking", seen.braking);
    changes += seen.braking ? ", braking for its goal" : "";
    if (!changes.empty()) {
        out.say(fmt::format("{:.1f} of its {:.1f} m/s{}", seen.speed, seen.base, changes));
    } else {
        out.say(seen.speed > 0 ? fmt::format("its full {:.1f} m/s", seen.speed)
                               : "no speed: it is not under way");
    }
}

void explainVelocity(const MoveRecord& record, SectionWriter& out) {
    const VelocityRecord& seen = record.velocity;
    const bool still = length(seen.velocity) == 0;
    out.say(still ? "wants to stand still"
                  : fmt::format("wants {}{}", describeVelocity(seen.velocity),
                                seen.input ? ", from a player's input" : ""));
    out.add("Wanted velocity", seen.velocity, Unit::MetresPerSecond);
    if (seen.input) {
        out.add("Input", *seen.input);
        out.add("Air control", seen.airControl);
    }
}

void explainLaunch(const MoveRecord& record, SectionWriter& out) {
    const LaunchRecord& seen = record.launch;
    if (length(seen.added) > 0) {
        out.say(fmt::format("launched at {:.1f} m/s", length(seen.added)));
    } else {
        out.say(seen.countdown > 0 ? fmt::format("still launched, for at most {:.1f} s more", seen.countdown)
                                   : "no knockback");
    }
    out.add("Knockback", seen.knockback, Unit::MetresPerSecond);
    out.add("Immunity", seen.immunity);
    out.add("Added velocity", seen.added, Unit::MetresPerSecond);
    out.add("Countdown", seen.countdown, Unit::Seconds);
}

} // namespace muster
