#include "core/behavior/formations.h"

#include "core/agents/ground_points.h"
#include "core/behavior/front_line.h"
#include "core/behavior/slots.h"
#include "core/behavior/street.h"
#include "core/behavior/wall_posts.h"
#include "core/ecs/query.h"
#include "core/math/trig.h"

namespace muster {
namespace {

constexpr double reviewSeconds = 0.5;
/// A new path that ends this near the anchor leads nowhere new.
constexpr Fixed sameSpot = 1;
/// Two formations become one when their outermost slots are this near.
constexpr Fixed mergeGap = 2;

/// Metres for which a narrow place must last to count as a street.
constexpr Fixed streetLength = 8;
/// The cosine of the widest turn that a formation makes by wheeling, about 45 degrees.
constexpr Fixed widestWheelCosine = 0.7;

class FormationLeader {
public:
    FormationLeader(const BattleContext& battle, ActiveOrder& order)
        : battle_(battle), order_(order), formation_(*order.formation), anchor_(formation_.anchor) {}

    bool wantsReview() const { return anchor_.unsorted || anchor_.needsPath; }

    /// Returns whether the formation has just formed up at its goal.
    bool review(std::span<Member> members, Tick round) {
        if (formation_.slots.empty()) {
            gatherOn(members);
        }
        if (anchor_.needsPath) {
            planPath(members);
        }
        const Vec2x facing = wantedFacing();
        // Wheeling far would make the ranks cross. They turn where they stand, and take new slots.
        if (formation_.slots.empty() || dot(facing, anchor_.heading) < widestWheelCosine) {
            anchor_.heading = facing;
            anchor_.unsorted = true;
        }
        if (!anchor_.formed) {
            fitToStreet(
                battle_, formation_, members,
                std::array{anchor_.position, pointAhead(streetLength * 0.5), pointAhead(streetLength)});
        }
        if (std::exchange(anchor_.unsorted, false) || members.size() != formation_.slots.size()) {
            dealSlots(formation_, members);
            tradeSlots(formation_, members, round + 1);
        }
        tradeSlots(formation_, members, round);
        return setPace(members);
    }

    /// Hands its members to the earlier wave that stands on its goal, once it is about to run into that.
    bool joinEarlierWave(std::span<const Member> members) const {
        const auto earlier = battle_.state.orders.find(formation_.joins);
        if (earlier == battle_.state.orders.end() || formation_.slots.empty() ||
            anchor_.waypoint + 1 < order_.waypoints.size()) {
            return false;
        }
        FormationAnchor& theirs = earlier->second.formation->anchor;
        if (!theirs.halted || length(theirs.position.xy() - anchor_.position.xy()) >
                                  theirs.radius + anchor_.radius + mergeGap) {
            return false;
        }
        for (const Member& member : members) {
            member.brain->order = formation_.joins;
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
        const Fixed perTick = Fixed(1) / Fixed::fromInt(battle_.rules.scenario.sim.tickRate);
        wheel(perTick);
        anchor_.velocity = {};
        for (Fixed left = anchor_.speed * perTick; anchor_.bend < formation_.path.size(); ++anchor_.bend) {
            const Vec3x line = formation_.path[anchor_.bend] - anchor_.position;
            const Fixed distance = length(line.xy());
            if (distance > left && !(anchor_.endsOverLink && anchor_.bend + 1 == formation_.path.size())) {
                const Vec2x direction = line.xy() / distance;
                anchor_.position += withHeight(direction * left, line.z * (left / distance));
                anchor_.velocity = direction * min(anchor_.speed, min(distance, speedLimit) * 2);
                return;
            }
            left -= distance;
            anchor_.position = formation_.path[anchor_.bend];
        }
        if (anchor_.endsOverLink) {
            anchor_.needsPath = true;
        } else if (!formation_.breach) {
            reachWaypoint();
        }
    }

private:
    void gatherOn(std::span<const Member> members) {
        std::array<std::int64_t, 2> sum{};
        for (const Member& member : members) {
            sum[0] += member.body->position.x.raw();
            sum[1] += member.body->position.y.raw();
        }
        const auto count = static_cast<std::int64_t>(members.size());
        anchor_.position = {Fixed::saturated(sum[0] / count), Fixed::saturated(sum[1] / count), 0};
        const AgentView& middle = *nearestToAnchor(members).body;
        anchor_.position.z = middle.position.z;
        anchor_.heading = unit(battle_.headingOf(middle));
    }

    const Member& nearestToAnchor(std::span<const Member> members) const {
        return *std::ranges::min_element(members, {}, [&](const Member& member) {
            return wideSquare(member.body->position.xy() - anchor_.position.xy());
        });
    }

    /// The path of the widest member that plans routes. With none, the line is straight.
    void planPath(std::span<const Member> members) {
        const Vec3x goal = order_.waypoints[anchor_.waypoint];
        const AgentView& widest = widestOf(members);
        formation_.path = {anchor_.position, goal};
        formation_.breach = {};
        anchor_.cutOff = false;
        anchor_.endsOverLink = false;
        if (const NavState* nav = battle_.registry.view(widest.entity).find<NavState>()) {
            const Body body = battle_.bodyOf(widest);
            const Vec3x ground = battle_.world.place(anchor_.position.xy(), anchor_.position.z, body);
            const Vec3x start = nearestPlaceOnMap(battle_.world, ground, body);
            const NavAgent agent{nav->profile, widest.team,
                                 battle_.rules.hasBreakables && order_.kind != OrderKind::Move};
            PlannedPath planned = battle_.navigator.path(agent, start, goal);
            if (!planned.crossings.empty()) {
                const PlannedCrossing& link = planned.crossings.front();
                formation_.path = planned.points;
                formation_.path.resize(link.first + 1);
                formation_.path.push_back(planned.points[link.last]);
                anchor_.endsOverLink = true;
            } else if (!planned.points.empty() && (planned.reached || body.stance != Stance::Airborne)) {
                formation_.path = std::move(planned.points);
                formation_.breach = planned.breach;
                anchor_.cutOff = !planned.reached && !planned.breach;
            }
        }
        anchor_.bend = 1;
        anchor_.needsPath = false;
        anchor_.halted = false;
        // One that formed up short of its goal takes up its order again when a way opens.
        if (anchor_.formed && (anchor_.endsOverLink ||
                               length(formation_.path.back().xy() - anchor_.position.xy()) > sameSpot)) {
            anchor_.formed = false;
            for (const Member& member : members) {
                member.brain->task = order_.task();
                member.brain->tracking = {};
            }
        }
    }

    void reachWaypoint() {
        const std::size_t count = order_.waypoints.size();
        anchor_.halted = order_.kind != OrderKind::Patrol && anchor_.waypoint + 1 == count;
        if (!anchor_.halted) {
            anchor_.waypoint = static_cast<std::uint32_t>((anchor_.waypoint + 1) % count);
            anchor_.needsPath = true;
        }
    }

    /// Along its path, or at the end of that.
    Vec3x pointAhead(Fixed distance) const {
        Vec3x ahead = anchor_.position;
        for (std::size_t bend = anchor_.bend; bend < formation_.path.size() && distance > 0; ++bend) {
            const Vec3x line = formation_.path[bend] - ahead;
            const Fixed leg = length(line.xy());
            ahead += leg > distance ? line * (distance / leg) : line;
            distance -= leg;
        }
        return ahead;
    }

    /// Toward a point well ahead on the path, so that a short jog in it does not swing the whole formation.
    Vec2x wantedFacing() const {
        if (anchor_.halted && formation_.lastFacing != Vec2x{}) {
            return formation_.lastFacing;
        }
        const Vec2x line = pointAhead(max(anchor_.radius, streetLength)).xy() - anchor_.position.xy();
        return wideSquare(line) > wideSquare(Fixed(1)) ? unit(line) : anchor_.heading;
    }

    /// No faster than its outermost slots can follow.
    void wheel(Fixed perTick) {
        constexpr Fixed outerSpeed = 1;
        const Vec2x facing = wantedFacing();
        if (facing != anchor_.heading) {
            const Fixed angle = outerSpeed * perTick / max(anchor_.radius, 1);
            anchor_.heading = turnToward(anchor_.heading, facing, directionAt(angle));
        }
    }

    bool hasLinkToCross(const Member& member) const {
        const ecs::EntityView view = battle_.registry.view(member.body->entity);
        const NavState* nav = view.find<NavState>();
        return view.has<Crossing>() ||
               (nav != nullptr && nav->route.link != LinkWay::None && !member.brain->slotClear);
    }

    /// It slows for stragglers but never stops for them, since its own ranks may be what holds them up.
    bool setPace(std::span<const Member> members) {
        // Metres. One that is further behind than this slows the rest no more.
        constexpr Fixed longestLag = 6;
        // Those who have come no nearer to their slots in this many reviews never will.
        constexpr std::uint32_t patience = 8;
        constexpr Fixed leastGain = 0.05;

        std::int64_t lagSum = 0;
        std::int64_t pacingLagSum = 0;
        std::size_t fighting = 0;
        std::size_t underWay = 0;
        Fixed slowest = Fixed::largest();
        for (const Member& member : members) {
            const Fixed behind =
                length(formation_.placeOf(member.brain->place).xy() - member.body->position.xy());
            lagSum += behind.raw();
            pacingLagSum += min(behind, longestLag).raw();
            fighting += member.brain->contact == Contact::None ? 0 : 1;
            underWay += wideSquare(member.body->velocity) > wideSquare(Fixed(0.5)) ? 1 : 0;
            slowest = min(slowest, battle_.speedOf(*member.body));
        }
        const Fixed lag = Fixed::saturated(lagSum / static_cast<std::int64_t>(members.size()));
        anchor_.engaged = fighting * 4 > members.size();
        // The margin below the slowest's speed is what lets it catch up.
        const Fixed pace =
            slowest * clamp(1 - Fixed::saturated(pacingLagSum / std::ssize(members)) * 0.25, 0.25, 0.85);
        // Metres left are metres a second, so two fronts that close on each other meet within a review.
        const Fixed freeRun = anchor_.engaged ? Fixed{} : pace;
        anchor_.speed = min(reviewFront(battle_, formation_, members).value_or(freeRun), pace);
        const bool gains = !anchor_.halted || fighting > 0 || lag < anchor_.leastLag - leastGain;
        if (gains) {
            anchor_.leastLag = anchor_.halted ? lag : Fixed::largest();
        }
        anchor_.idleReviews = gains ? 0 : std::min(anchor_.idleReviews + 1, patience);
        const bool settled = lag < 0.5 || (underWay == 0 && fighting == 0) || anchor_.idleReviews == patience;
        const bool forms =
            anchor_.halted && settled && !anchor_.formed &&
            !(battle_.world.sharedLinks() &&
              std::ranges::any_of(members, [this](const Member& member) { return hasLinkToCross(member); }));
        anchor_.formed = anchor_.formed || forms;
        return forms;
    }

    const BattleContext& battle_;
    ActiveOrder& order_;
    Formation& formation_;
    FormationAnchor& anchor_;
};

/// Fills in the members of the orders that are keys of `membersByOrder`.
void listMembers(const BattleContext& battle, std::map<ActiveOrderId, std::vector<Member>>& membersByOrder) {
    for (const auto chunk : ecs::Query<Brain, ecs::None<Dead>>(battle.registry)) {
        const std::span<Brain> brains = chunk.get<Brain>();
        for (std::size_t row = 0; row < brains.size(); ++row) {
            const auto listed =
                brains[row].inFormation ? membersByOrder.find(brains[row].order) : membersByOrder.end();
            if (listed != membersByOrder.end()) {
                listed->second.push_back({battle.agentIndex.find(chunk.entities()[row]), &brains[row]});
            }
        }
    }
}

} // namespace

std::vector<ecs::Entity> leadFormations(const BattleContext& battle) {
    const Tick interval = battle.rules.ticks(reviewSeconds);
    if (battle.now % interval == 0) {
        tradeWallPosts(battle);
    }
    std::map<ActiveOrderId, std::vector<Member>> membersByOrder;
    for (auto& [id, order] : battle.state.orders) {
        // Reviews are spread over the ticks by the seed, so that no formation is always first.
        const std::uint64_t turn =
            scramble(scramble(battle.rules.scenario.sim.seed) + indexOf(id)) % interval;
        if (order.formation &&
            (FormationLeader(battle, order).wantsReview() || (battle.now + turn) % interval == 0)) {
            membersByOrder[id];
        }
    }
    if (!membersByOrder.empty()) {
        listMembers(battle, membersByOrder);
    }
    std::vector<ecs::Entity> formedUp;
    for (auto& [id, members] : membersByOrder) {
        FormationLeader leader(battle, battle.state.orders.at(id));
        if (!members.empty() && !leader.joinEarlierWave(members) &&
            leader.review(members, battle.now / interval)) {
            for (const Member& member : members) {
                member.brain->task = Task::Guard;
                member.brain->point = member.body->position;
                member.brain->tracking = {};
                formedUp.push_back(member.body->entity);
            }
        }
    }
    for (auto& [id, order] : battle.state.orders) {
        if (order.formation) {
            FormationLeader(battle, order).step();
        }
    }
    return formedUp;
}

void noteMapChange(BattleState& state, const MapChange& change) {
    // Metres. The path was planned for the widest member, who is not known here.
    constexpr Fixed bodyRadius = 1;
    for (auto& [id, order] : state.orders) {
        if (order.formation && !order.formation->path.empty()) {
            FormationAnchor& anchor = order.formation->anchor;
            const std::vector<Vec3x>& path = order.formation->path;
            std::vector<Vec3x> ahead{anchor.position};
            ahead.insert(ahead.end(),
                         path.begin() +
                             static_cast<std::ptrdiff_t>(std::min<std::size_t>(anchor.bend, path.size())),
                         path.end());
            anchor.needsPath =
                anchor.needsPath ||
                change.outdates(anchor.position, ahead, order.waypoints[anchor.waypoint], bodyRadius);
        }
    }
}

} // namespace muster
