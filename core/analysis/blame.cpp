#include "core/analysis/blame.h"

#include "core/analysis/sections.h"
#include "core/analysis/solver_steps.h"
#include "core/base/spelling.h"
#include "core/math/trig.h"

#include <fmt/format.h>

namespace muster {
namespace {

/// Whatever is further off than this, in metres, does not hold it up.
constexpr double touchingGap = 0.6;

struct Cause {
    Section section{};
    double size = 0;
    /// As the main cause, and as one that follows another.
    std::string clause;
    std::string rest = clause;
};

Vec2d madeBy(const MoveRecord& move) {
    return move.collision.step / move.timeStep;
}

Vec2d facingOf(const MoveRecord& move) {
    return length(move.direction.direction) > 0 ? move.direction.direction : move.yaw.headingBefore;
}

Cause wallCause(const MoveRecord& move, Section section, double size, const WallRecord* wall) {
    const std::string name = wall != nullptr ? describeWall(move, *wall) : "a wall";
    return {section, size, name + " is in its way", name + " takes the rest"};
}

const WallRecord* wallAt(const MoveRecord& move, std::size_t index) {
    return index < move.avoidance.walls.size() ? &move.avoidance.walls[index] : nullptr;
}

void addSpeedCauses(const MoveRecord& move, std::vector<Cause>& causes) {
    const SpeedRecord& seen = move.speed;
    double speed = seen.base * seen.intended;
    const std::string ground = "the ground, " + cited(seen.groundKind) + ",";
    for (const auto& [factor, name] :
         {std::pair{seen.slow, seen.slow < 1 ? "a slow" : "a modifier"},
          {seen.angleMap, seen.backsUp ? "backing up" : "facing away from its path"},
          {seen.distanceMap, "its distance map"},
          {seen.slope, "the slope"},
          {seen.ground, ground.c_str()}}) {
        causes.push_back({Section::Speed, speed * std::abs(1 - factor),
                          fmt::format("{} {} {:.0f}% {} its speed", name, factor < 1 ? "takes" : "adds",
                                      100 * std::abs(1 - factor), factor < 1 ? "of" : "to")});
        speed *= factor;
    }
    causes.push_back({Section::Speed, speed - seen.speed, "it brakes for its goal"});
}

/// The solver's change is shared between the neighbour and the wall that ruled out the most.
void addSolverCauses(const MoveRecord& move, std::vector<Cause>& causes) {
    const AvoidanceRecord& seen = move.avoidance;
    const Vec2d start = limitLength(seen.preferred, seen.maxSpeed);
    Cause neighbour{Section::Avoidance, 0, ""};
    Cause wall = neighbour;
    const auto weigh = [&](std::optional<AgentId> agent, const WallRecord* plane, double size) {
        if (agent && size > neighbour.size) {
            neighbour = {Section::Avoidance, size, "it " + avoiding(move, agent)};
        } else if (!agent && size > wall.size) {
            wall = wallCause(move, Section::Avoidance, size, plane);
        }
    };
    for (const std::size_t index : bindingLines(seen)) {
        // One that binds only once another has turned it aside still has a share.
        const LineRecord& line = seen.lines[index];
        weigh(line.agent, wallAt(move, index), std::max(violationOf(line, start), leastShownSpeed));
    }
    for (const ForceRecord& force : seen.forces) {
        weigh(force.agent, wallAt(move, 0), length(force.push));
    }
    const double total = neighbour.size + wall.size;
    for (Cause cause : {neighbour, wall}) {
        cause.size = total > 0 ? cause.size / total * length(seen.velocity - start) : 0;
        causes.push_back(std::move(cause));
    }
}

Cause collisionCause(const MoveRecord& move) {
    const auto& corrections = move.collision.corrections;
    const auto largest = std::ranges::max_element(
        corrections, {}, [](const CorrectionRecord& each) { return length(each.correction); });
    const Influence influence = collisionInfluence(move);
    if (largest != corrections.end() && (largest->wall || largest->pass == CollisionPass::Confine)) {
        return wallCause(move, Section::Collision, influence.size, wallAt(move, largest->wall.value_or(0)));
    }
    return {Section::Collision, influence.size, "it " + influence.clause};
}

Cause modelCause(const MoveRecord& move) {
    const Vec2d asked = move.avoidance.velocity;
    const double size = length(move.yaw.velocity - asked);
    const bool turning = length(asked) > leastShownSpeed && dot(move.yaw.headingBefore, unit(asked)) < 0.98;
    if (move.model == MoveModel::Vehicle && move.yaw.makingRoom) {
        return {Section::Yaw, size, "it cannot steer tightly enough, and makes room to turn"};
    }
    if (move.model == MoveModel::Vehicle && turning) {
        return {Section::Yaw, size,
                fmt::format("its steering limits the turn, with the wheels at {:.0f}\u00b0{}",
                            std::abs(toDegrees(move.yaw.steeringAngle)),
                            move.yaw.gear == Gear::Reverse ? " in reverse" : "")};
    }
    if (move.model == MoveModel::Aircraft && turning) {
        return {Section::Yaw, size, "its turning circle limits how it steers"};
    }
    return {Section::Yaw, size, "it needs time to change its velocity"};
}

Judgement blaming(Section section, const std::string& clause) {
    return {fmt::format("{} ({})", clause, enumName(section)), section};
}

Judgement judgeWaiting(const MoveRecord& move) {
    const std::vector<AgentId> agents = agentsInTheWay(move);
    const std::optional<WallRecord> wall = wallInTheWay(move);
    const std::string scenery = wall ? describeWall(move, *wall) : "what is ahead";
    const std::string obstacle = agents.empty() ? scenery : describeAgentOrWall(agents.front());
    return blaming(Section::MoveState, fmt::format("wants to go {}, but waits: {} is in its way",
                                                   compassPoint(move.direction.direction), obstacle));
}

Judgement judgeMotion(const MoveRecord& move) {
    const bool steered = wantsToMove(move) && !move.velocity.input;
    const Vec2d wanted =
        steered ? move.direction.direction * (move.speed.base * move.speed.intended) : move.velocity.velocity;
    if (length(madeBy(move) - wanted) < leastShownSpeed) {
        return {length(wanted) == 0 ? fmt::format("stands: {}", whyStanding(move))
                                    : fmt::format("makes the {} that it wants", describeVelocity(wanted))};
    }
    std::vector<Cause> causes;
    if (steered) {
        addSpeedCauses(move, causes);
    }
    addSolverCauses(move, causes);
    causes.push_back({Section::Avoidance, length(move.avoidance.preferred - move.velocity.velocity),
                      "it " + trafficInfluence(move).clause});
    causes.push_back(collisionCause(move));
    causes.push_back(modelCause(move));
    std::erase_if(causes, [](const Cause& cause) { return cause.clause.empty() || cause.clause == "it "; });
    std::ranges::stable_sort(causes, std::greater{}, &Cause::size);

    Judgement judgement =
        blaming(causes[0].section, fmt::format("wants {}, makes {}: {}",
                                               length(wanted) == 0 ? "to stand" : describeVelocity(wanted),
                                               describeVelocity(madeBy(move)), causes[0].clause));
    if (causes.size() > 1 && causes[1].size > std::max(causes[0].size / 3, leastShownSpeed) &&
        causes[1].clause != causes[0].clause) {
        judgement.clause += ", and " + causes[1].rest;
    }
    return judgement;
}

} // namespace

Judgement judge(const MoveRecord& move) {
    if (const std::optional<LinkRecord>& link = move.direction.link;
        link && link->stage != LinkRecord::Stage::Approaches) {
        return blaming(Section::Direction, describeLink(*link));
    }
    if (!move.moved) {
        return {move.isStructure ? "a structure makes no move"
                                 : fmt::format("it makes no move of its own, as {}", whyStanding(move))};
    }
    if (coasts(move)) {
        const Vec2d kept = move.velocityAfter.xy();
        return {fmt::format("{}; {}", length(kept) == 0 ? "stands" : "keeps its " + describeVelocity(kept),
                            whyCoasting(move))};
    }
    const bool launched = move.launch.countdown > 0 || move.direction.halt == Halt::Launched;
    if (launched || move.direction.halt == Halt::Falling) {
        return blaming(launched ? Section::Launch : Section::Tilt,
                       fmt::format("moves at {}, out of control: {}", describeVelocity(madeBy(move)),
                                   launched ? "it was launched" : "it is falling"));
    }
    return move.state.waiting ? judgeWaiting(move) : judgeMotion(move);
}

std::array<double, sectionCount> effectsOf(const MoveRecord& move) {
    std::array<double, sectionCount> effects{};
    if (!move.moved || coasts(move)) {
        return effects;
    }
    const auto set = [&](Section section, double size) { effects[indexOf(section)] = size; };
    if (move.distance.goal && move.direction.halt != Halt::None) {
        set(Section::Direction, move.speed.base);
    } else if (move.distance.goal && (move.state.waiting || move.state.after == MoveState::Arrived)) {
        set(Section::MoveState, move.speed.base);
    } else if (wantsToMove(move)) {
        set(Section::Speed, std::abs(move.speed.base - move.speed.speed));
    }
    set(Section::Velocity, std::abs(move.speed.speed - length(move.velocity.velocity)));
    set(Section::Launch, length(move.launch.added));
    set(Section::Avoidance, length(move.avoidance.velocity - move.velocity.velocity));
    set(Section::Collision, length(move.collision.step - move.collision.proposedStep) / move.timeStep);
    set(Section::Yaw, length(move.yaw.velocity - move.avoidance.velocity));
    set(Section::Tilt, std::abs(move.velocityAfter.z - move.velocityBefore.z - move.launch.added.z));
    return effects;
}

bool wantsToMove(const MoveRecord& move) {
    if (coasts(move)) {
        return length(move.velocityAfter) > 0;
    }
    return move.moved && (move.velocity.input
                              ? length(move.velocity.velocity) > 0
                              : move.direction.halt == Halt::None && move.state.after != MoveState::Arrived);
}

bool isHeldUp(const MoveRecord& move) {
    if (!wantsToMove(move) || coasts(move)) {
        return false;
    }
    // A jam's members lurch, so a good step in one tick does not clear one that has long been held.
    return move.state.waiting || move.avoidance.jam > 0.6 ||
           dot(madeBy(move), facingOf(move)) <= move.speed.speed / 4;
}

std::vector<AgentId> agentsInTheWay(const MoveRecord& move) {
    std::vector<std::pair<double, AgentId>> ahead;
    for (const EncounterRecord& other : move.avoidance.encounters) {
        const double squareness = dot(unit(other.position - move.positionBefore.xy()), facingOf(move));
        if (other.gap < touchingGap && squareness > 0.35) {
            ahead.emplace_back(-squareness, other.agent);
        }
    }
    std::ranges::sort(ahead);
    std::vector<AgentId> agents;
    std::ranges::transform(ahead, std::back_inserter(agents), &std::pair<double, AgentId>::second);
    return agents;
}

std::optional<WallRecord> wallInTheWay(const MoveRecord& move) {
    const auto found = std::ranges::find_if(move.avoidance.walls, [&](const WallRecord& wall) {
        return wall.gap < touchingGap && dot(wall.normal, facingOf(move)) < -0.2;
    });
    return found == move.avoidance.walls.end() ? std::nullopt : std::optional(*found);
}

bool coasts(const MoveRecord& move) {
    return move.updateRate && move.updateRate->coasted;
}

std::string whyCoasting(const MoveRecord& move) {
    const UpdateRateRecord& updateRate = move.updateRate.value();
    return fmt::format("at logic level {} it coasts between its full moves of ticks {} and {}",
                       updateRate.level, updateRate.lastFullMove, updateRate.nextFullMove);
}

std::string_view whyStanding(const MoveRecord& move) {
    if (move.isStructure) {
        return "it is a structure";
    }
    if (isOnLink(move)) {
        return "it is on a link";
    }
    if (!move.moved) {
        return move.control == Control::External ? "its position is driven from outside"
                                                 : "its movement is disabled";
    }
    if (move.direction.halt != Halt::None) {
        return whyHalted(move.direction);
    }
    if (move.state.after == MoveState::Arrived) {
        return move.direction.unreachable ? "it is as near as it can get to its goal" : "it has arrived";
    }
    return "its speed is zero";
}

std::string describeWall(const MoveRecord& move, const WallRecord& wall) {
    const Vec2d toward = seenFrom(facingOf(move), -wall.normal);
    const std::string_view along = toward.x > 0 ? "ahead" : "behind it";
    const std::string_view across = toward.y > 0 ? "to its left" : "to its right";
    const std::string_view side = std::abs(toward.x) > std::abs(toward.y) ? along : across;
    return fmt::format("the wall {:.1f} m {}", std::max(wall.gap, 0.0) + 0.0, side);
}

} // namespace muster
