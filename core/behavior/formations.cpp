#include "core/behavior/formations.h"

#include "core/behavior/slots.h"
#include "core/ecs/query.h"
#include "core/math/trig.h"

namespace muster {
namespace {

constexpr double reviewSeconds = 0.5;
/// A new path that ends this near the anchor leads nowhere new.
constexpr Fixed sameSpot = 1;
/// Two formations become one when their outermost slots are this near.
constexpr Fixed mergeGap = 2;

class Leader {
public:
    Leader(const BattleContext& field, ActiveOrder& mission)
        : field_(field), mission_(mission), formation_(*mission.formation), stride_(formation_.stride) {}

    bool wantsReview() const {
        return stride_.unsorted || stride_.needsPath || formation_.gates != field_.gates;
    }

    /// Returns whether the formation has just formed up at its goal.
    bool review(std::span<Member> members, Tick round) {
        if (formation_.slots.empty()) {
            gatherOn(members);
        }
        if (stride_.needsPath || formation_.gates != field_.gates) {
            planPath(members);
        }
        const Vec2x facing = wantedFacing();
        // Wheeling far would make the ranks cross. They turn where they stand, and take new slots.
        if (formation_.slots.empty() || dot(facing, stride_.heading) < 0.7) {
            stride_.heading = facing;
            stride_.unsorted = true;
        }
        if (std::exchange(stride_.unsorted, false) || members.size() != formation_.slots.size()) {
            dealSlots(formation_, members);
            tradeSlots(formation_, members, round + 1);
        }
        tradeSlots(formation_, members, round);
        return setPace(members);
    }

    /// Hands its members to the earlier wave that stands on its goal, once it is about to run into that.
    bool joinEarlierWave(std::span<const Member> members) const {
        const auto earlier = field_.state.missions.find(formation_.joins);
        if (earlier == field_.state.missions.end() || formation_.slots.empty() ||
            stride_.waypoint + 1 < mission_.waypoints.size()) {
            return false;
        }
        FormationAnchor& theirs = earlier->second.formation->stride;
        if (!theirs.halted ||
            length(theirs.anchor.xy() - stride_.anchor.xy()) > theirs.radius + stride_.radius + mergeGap) {
            return false;
        }
        for (const Member& member : members) {
            member.brain->mission = formation_.joins;
            member.brain->place = 0;
        }
        theirs.unsorted = true;
        theirs.formed = false;
        return true;
    }

    void step() {
        if (formation_.slots.empty()) {
            return;
        }
        const Fixed perTick = Fixed(1) / Fixed::fromInt(field_.rules.scenario.sim.tickRate);
        wheel(perTick);
        stride_.velocity = {};
        for (Fixed left = stride_.speed * perTick; stride_.bend < formation_.path.size(); ++stride_.bend) {
            const Vec3x line = formation_.path[stride_.bend] - stride_.anchor;
            const Fixed distance = length(line.xy());
            if (distance > left) {
                const Vec2x direction = line.xy() / distance;
                stride_.anchor += withHeight(direction * left, line.z * (left / distance));
                stride_.velocity = direction * min(stride_.speed, min(distance, speedLimit) * 2);
                return;
            }
            left -= distance;
            stride_.anchor = formation_.path[stride_.bend];
        }
        reachWaypoint();
    }

private:
    void gatherOn(std::span<const Member> members) {
        std::array<std::int64_t, 2> sum{};
        for (const Member& member : members) {
            sum[0] += member.body->position.x.raw();
            sum[1] += member.body->position.y.raw();
        }
        const auto count = static_cast<std::int64_t>(members.size());
        stride_.anchor = {Fixed::saturated(sum[0] / count), Fixed::saturated(sum[1] / count), 0};
        const AgentView& middle = *nearestToAnchor(members).body;
        stride_.anchor.z = middle.position.z;
        stride_.heading = unit(field_.headingOf(middle));
    }

    const Member& nearestToAnchor(std::span<const Member> members) const {
        return *std::ranges::min_element(members, {}, [&](const Member& member) {
            return wideSquare(member.body->position.xy() - stride_.anchor.xy());
        });
    }

    /// The path of the widest member that plans routes. With none, the line is straight.
    void planPath(std::span<const Member> members) {
        const Vec3x goal = mission_.waypoints[stride_.waypoint];
        const AgentView& widest = *std::ranges::max_element(members, {}, [](const Member& member) {
                                       return member.body->radius;
                                   })->body;
        formation_.path = {stride_.anchor, goal};
        stride_.cutOff = false;
        if (const NavState* nav = field_.registry.view(widest.entity).find<NavState>()) {
            const Body body = field_.bodyOf(widest);
            const Vec3x ground = field_.world.place(stride_.anchor.xy(), stride_.anchor.z, body);
            const Vec3x start =
                field_.world.nearestStandingPlace(ground, body, field_.gates).value_or(ground);
            PlannedPath planned = field_.navigator.path(nav->ordered, start, goal, field_.gates);
            if (!planned.points.empty() && (planned.reached || body.stance != Stance::Airborne)) {
                formation_.path = std::move(planned.points);
                stride_.cutOff = !planned.reached;
            }
        }
        formation_.gates = field_.gates;
        stride_.bend = 1;
        stride_.needsPath = false;
        stride_.halted = false;
        // One that formed up short of its goal takes up its order again when a gate lets it go on.
        if (stride_.formed && length(formation_.path.back().xy() - stride_.anchor.xy()) > sameSpot) {
            stride_.formed = false;
            for (const Member& member : members) {
                member.brain->task = mission_.task();
            }
        }
    }

    void reachWaypoint() {
        const std::size_t count = mission_.waypoints.size();
        stride_.halted = mission_.kind != OrderKind::Patrol && stride_.waypoint + 1 == count;
        if (!stride_.halted) {
            stride_.waypoint = static_cast<std::uint32_t>((stride_.waypoint + 1) % count);
            stride_.needsPath = true;
        }
    }

    /// Toward a point well ahead on the path, so that a short jog in it does not swing the whole formation.
    Vec2x wantedFacing() const {
        if (stride_.halted && formation_.lastFacing != Vec2x{}) {
            return formation_.lastFacing;
        }
        Vec2x ahead = stride_.anchor.xy();
        Fixed left = max(stride_.radius, 8);
        for (std::size_t bend = stride_.bend; bend < formation_.path.size() && left > 0; ++bend) {
            const Vec2x line = formation_.path[bend].xy() - ahead;
            ahead += limitLength(line, left);
            left -= length(line);
        }
        const Vec2x line = ahead - stride_.anchor.xy();
        return wideSquare(line) > wideSquare(Fixed(1)) ? unit(line) : stride_.heading;
    }

    /// No faster than its outermost slots can follow.
    void wheel(Fixed perTick) {
        constexpr Fixed outerSpeed = 1;
        const Vec2x facing = wantedFacing();
        if (facing != stride_.heading) {
            const Fixed angle = outerSpeed * perTick / max(stride_.radius, 1);
            stride_.heading = turnToward(stride_.heading, facing, directionAt(angle));
        }
    }

    /// It slows for stragglers but never stops for them, since its own ranks may be what holds them up.
    bool setPace(std::span<const Member> members) {
        std::int64_t lagSum = 0;
        std::size_t fighting = 0;
        std::size_t underWay = 0;
        Fixed slowest = Fixed::largest();
        for (const Member& member : members) {
            lagSum += length(formation_.placeOf(member.brain->place).xy() - member.body->position.xy()).raw();
            fighting += member.brain->contact == Contact::None ? 0 : 1;
            underWay += wideSquare(field_.velocityOf(*member.body)) > wideSquare(Fixed(0.5)) ? 1 : 0;
            slowest = min(slowest, field_.rules.of(member.body->archetype).speed);
        }
        const Fixed lag = Fixed::saturated(lagSum / static_cast<std::int64_t>(members.size()));
        stride_.engaged = fighting * 4 > members.size();
        // The margin below the slowest's speed is what lets it catch up.
        stride_.speed = stride_.engaged ? Fixed{} : slowest * clamp(1 - lag * 0.25, 0.25, 0.85);
        const bool settled = lag < 0.5 || (underWay == 0 && fighting == 0);
        const bool forms = stride_.halted && settled && !stride_.formed;
        stride_.formed = stride_.formed || forms;
        return forms;
    }

    const BattleContext& field_;
    ActiveOrder& mission_;
    Formation& formation_;
    FormationAnchor& stride_;
};

/// Fills in the members of the missions that are keys of `rolls`.
void callRolls(const BattleContext& field, std::map<ActiveOrderId, std::vector<Member>>& rolls) {
    for (const auto chunk : ecs::Query<Brain, ecs::None<Dead>>(field.registry)) {
        const std::span<Brain> brains = chunk.get<Brain>();
        for (std::size_t row = 0; row < brains.size(); ++row) {
            const auto roll = brains[row].inFormation ? rolls.find(brains[row].mission) : rolls.end();
            if (roll != rolls.end()) {
                roll->second.push_back({field.agentIndex.find(chunk.entities()[row]), &brains[row]});
            }
        }
    }
}

} // namespace

std::vector<ecs::Entity> leadFormations(const BattleContext& field) {
    const Tick interval = field.rules.ticks(reviewSeconds);
    std::map<ActiveOrderId, std::vector<Member>> rolls;
    for (auto& [id, mission] : field.state.missions) {
        // Reviews are spread over the ticks by the seed, so that no formation is always first.
        const std::uint64_t turn = scramble(scramble(field.rules.scenario.sim.seed) + indexOf(id)) % interval;
        if (mission.formation &&
            (Leader(field, mission).wantsReview() || (field.now + turn) % interval == 0)) {
            rolls[id];
        }
    }
    if (!rolls.empty()) {
        callRolls(field, rolls);
    }
    std::vector<ecs::Entity> formedUp;
    for (auto& [id, members] : rolls) {
        Leader leader(field, field.state.missions.at(id));
        if (!members.empty() && !leader.joinEarlierWave(members) &&
            leader.review(members, field.now / interval)) {
            for (const Member& member : members) {
                member.brain->task = Task::Guard;
                member.brain->point = member.body->position;
                formedUp.push_back(member.body->entity);
            }
        }
    }
    for (auto& [id, mission] : field.state.missions) {
        if (mission.formation) {
            Leader(field, mission).step();
        }
    }
    return formedUp;
}

} // namespace muster
