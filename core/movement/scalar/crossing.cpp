#include "core/movement/scalar/crossing.h"

#include "core/agents/ground_points.h"
#include "core/math/trig.h"

namespace muster {
namespace {

struct Landing {
    Vec3x feet;
    /// Summed over those who are in the way there.
    Fixed overlap;
};

/// One who walks on will have gone by the time that the agent lands, and so does not count.
template <Number Real>
Fixed overlapAt(Vec3x feet, const Agent<Real>& agent, const Snapshot<Real>& snapshot) {
    // Metres a second.
    constexpr Real walking = 1;
    const Body body = agent.body();
    const auto units = [](Fixed metres) { return as<float>(metres) * SearchRecord::perMetre; };
    const float reach = units(body.radius) + snapshot.largestRadius();
    const float x = units(feet.x);
    const float y = units(feet.y);
    Fixed overlap = 0;
    for (const SlotGrid::Row& row : snapshot.grid().rows(rowAt(y - reach), rowAt(y + reach))) {
        const SlotSpan slots = row.slotsIn(row.cellsOver(columnAt(x - reach), columnAt(x + reach)));
        for (SnapshotSlot slot = slots.begin; slot < slots.end; ++slot) {
            const NeighborRecord<Real>& other = snapshot.neighborRecords()[slot];
            const SearchRecord& extent = snapshot.searchRecords()[slot];
            if (other.id != agent.identity->id && length(other.velocity) < walking &&
                extent.bottom < units(feet.z + body.height) && extent.top > units(feet.z)) {
                const Fixed apart = length(as<Fixed>(other.position) - feet.xy());
                overlap = addLengths(overlap, max(body.radius + as<Fixed>(other.radius) - apart, 0));
            }
        }
    }
    return overlap;
}

/// The link's exit or, if that is taken, the freest place that is a step or two from it.
template <Number Real>
Landing findLanding(const Agent<Real>& agent, const Snapshot<Real>& snapshot, const World& world) {
    constexpr int rings = 2;
    constexpr std::array<Vec2x, 8> turns{{{1, 0},
                                          {0.707, 0.707},
                                          {0.707, -0.707},
                                          {0, 1},
                                          {0, -1},
                                          {-0.707, 0.707},
                                          {-0.707, -0.707},
                                          {-1, 0}}};
    // Metres between two bodies.
    constexpr Fixed gap = 0.1;
    const Body body = agent.body();
    const LinkCourse& course = agent.crossing->course;
    const auto fitsAt = [&](Vec3x feet) {
        return world.clearance(feet, body, body.radius) > body.radius - Mobility::wallTolerance;
    };
    const Vec2x onward =
        course.to.xy() != course.from.xy() ? unit(course.to.xy() - course.from.xy()) : turns[0];
    // Those who walked on from one point would come to their goal in an exact file, and not pass each other.
    const Fixed aside = Fixed::fromInt(static_cast<int>(indexOf(agent.identity->id) % 7) - 3) * 0.04;
    const Vec3x end = world.place(course.to.xy() + leftOf(onward) * aside, course.to.z, body);
    // Something may have been built on it, or the agent may have grown.
    const Vec3x exit = fitsAt(end) ? end : nearestPlaceOnMap(world, end, body);
    Landing best{exit, overlapAt(exit, agent, snapshot)};
    for (int ring = 1; ring <= rings; ++ring) {
        const Fixed distance = (body.radius * 2 + gap) * Fixed::fromInt(ring);
        for (const Vec2x turn : turns) {
            if (best.overlap == 0) {
                return best;
            }
            const Vec3x feet = world.place(exit.xy() + rotated(onward, turn) * distance, exit.z, body);
            if (fitsAt(feet) && world.inSight(exit, feet, body)) {
                const Landing other{feet, overlapAt(feet, agent, snapshot)};
                best = other.overlap < best.overlap ? other : best;
            }
        }
    }
    return best;
}

/// Whether it may do another tick of its course. Near the end, that takes a place to land on.
template <Number Real>
bool mayGoOn(const Agent<Real>& agent, const Snapshot<Real>& snapshot, const MoveContext<Real>& context) {
    // Metres from the start of the course within which it has stepped on.
    constexpr Fixed steppedOn = 0.3;
    // Seconds before the end at which it picks its place, and for which it waits for a free one. It then
    // pushes in, so those who stand at an exit cannot shut a link.
    constexpr double looksAhead = 0.8;
    constexpr double patience = 1;
    Crossing& crossing = *agent.crossing;
    const int tickRate = context.navigator.tickRate();
    const bool teleports = crossing.course.kind == LinkKind::Teleporter;
    const bool isInAir = crossing.course.kind == LinkKind::Jump && crossing.done > 0;
    const bool stepsOn = !teleports && crossing.done == 0 && length(crossing.offset) > steppedOn;
    if (crossing.done >= crossing.allowed || stepsOn || (agent.isStunned() && !isInAir)) {
        return false;
    }
    if (!crossing.hasLanding &&
        crossing.ticks - crossing.done <= (teleports ? 1 : toTicks(looksAhead, tickRate))) {
        const Landing landing = findLanding(agent, snapshot, context.world);
        if (landing.overlap > 0 && !isInAir && ++crossing.waited < toTicks(patience, tickRate)) {
            return false;
        }
        crossing.landing = landing.feet - crossing.course.to;
        crossing.hasLanding = true;
    }
    return true;
}

/// Up or down, a climber faces its ladder.
Vec2x facingOn(const LinkCourse& course) {
    switch (course.kind) {
    case LinkKind::Ladder:
        return unit(course.highEnd().xy() - course.lowEnd().xy());
    case LinkKind::Jump:
        return unit(course.to.xy() - course.from.xy());
    case LinkKind::Teleporter:
        break;
    }
    return {};
}

} // namespace

template <Number Real>
void crossOn(const Agent<Real>& agent, const Snapshot<Real>& snapshot, const MoveContext<Real>& context) {
    // Metres a second at which it steps on and off.
    constexpr Fixed stepSpeed = 3;
    Crossing& crossing = *agent.crossing;
    const auto tickRate = Fixed::fromInt(context.navigator.tickRate());
    const bool teleports = crossing.course.kind == LinkKind::Teleporter;
    const Vec3x before = crossing.course.at(crossing.share()) + crossing.offset;

    crossing.done += mayGoOn(agent, snapshot, context) ? 1 : 0;
    const Vec3x aside = crossing.landing - crossing.offset;
    if (teleports ? crossing.done == crossing.ticks : length(aside) <= stepSpeed / tickRate) {
        crossing.offset = crossing.landing;
    } else if (!teleports) {
        crossing.offset += aside * (stepSpeed / tickRate / length(aside));
    }

    const Vec3x feet = crossing.course.at(crossing.share()) + crossing.offset;
    const bool hasLanded = crossing.done == crossing.ticks && crossing.offset == crossing.landing;
    agent.pose->position = as<Real>(feet);
    agent.pose->tilt = {};
    if (const Vec2x facing = facingOn(crossing.course); facing != Vec2x{}) {
        agent.pose->heading = turnToward(agent.pose->heading, as<Real>(facing), agent.settings->turnLimit);
    }
    agent.motion->velocity = hasLanded || teleports ? Vec3<Real>{} : as<Real>((feet - before) * tickRate);
    agent.motion->support = hasLanded ? Support::Grounded : Support::OnLink;
    agent.motion->rank = Rank::Unyielding;
}

template void crossOn(const Agent<float>&, const Snapshot<float>&, const MoveContext<float>&);
template void crossOn(const Agent<Fixed>&, const Snapshot<Fixed>&, const MoveContext<Fixed>&);

} // namespace muster
