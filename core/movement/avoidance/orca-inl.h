// Optimal reciprocal collision avoidance: each wall and neighbour rules out a half-plane of velocities.
#if defined(MUSTER_ORCA_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_ORCA_INL_H
#undef MUSTER_ORCA_INL_H
#else
#define MUSTER_ORCA_INL_H
#endif

#include "core/movement/avoidance/encounters-inl.h"
#include "core/movement/avoidance/linear_program-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// The least change of relative velocity that avoids a neighbour: `size` along the unit vector `normal`. It
/// is negative when there is room to spare.
template <Number Real>
struct Escape {
    LaneVec<Real> normal;
    Lanes<Real> size;
};

/// Relative velocities that collide form a cone toward the neighbour, cut off by a disc. `perHorizon` is the
/// reciprocal of the time looked ahead. No length is squared, so nothing overflows in Fixed.
template <Number Real>
HWY_INLINE Escape<Real> escapeFrom(LaneVec<Real> toward, Lanes<Real> distance, Lanes<Real> summedRadii,
                                   LaneVec<Real> relativeVelocity, Lanes<Real> perHorizon) {
    const LaneVec<Real> fromDisc = relativeVelocity - toward * (distance * perHorizon);
    const Lanes<Real> discDistance = length(fromDisc);
    const LaneVec<Real> discNormal =
        select(discDistance > negligibleLength, fromDisc / max(discDistance, negligibleLength), -toward);

    const Lanes<Real> sine = summedRadii / max(distance, summedRadii);
    const Lanes<Real> cosine = sqrt(oneMinus(sine * sine));
    const Lanes<Real> outward = select(cross(toward, fromDisc) > 0, -cosine, cosine);
    const LaneVec<Real> legNormal = rightOf(toward) * outward - toward * sine;

    const Mask onDisc = (distance <= summedRadii) | (-dot(discNormal, toward) > sine);
    return {select(onDisc, discNormal, legNormal),
            select(onDisc, summedRadii * perHorizon - discDistance, -dot(relativeVelocity, legNormal))};
}

template <Number Real>
HWY_INLINE Line<Real> lineFor(Escape<Real> escape, LaneVec<Real> velocity, Lanes<Real> yield,
                              Lanes<Real> slack) {
    return {escape.normal, dot(escape.normal, velocity) + escape.size * yield - slack};
}

template <Number Real, typename Probe>
LaneVec<Real> solveOrca(const Block<Real>& block, const Self<Real>& self, const Encounters<Real>& encounters,
                        LaneVec<Real> preferred, Mask lanes, Probe& probe) {
    using Settings = CrowdSettings<Real>;
    const Lanes<Real> perHorizon = Lanes<Real>(1) / setting(block, &Settings::horizon);
    const Lanes<Real> perContactHorizon = Lanes<Real>(1) / setting(block, &Settings::contactHorizon);
    const Lanes<Real> slack = setting(block, &Settings::slack) * self.topSpeed;

    std::array<Line<Real>, maxLines> lines;
    std::size_t count = 0;
    // Standing still satisfies every wall, so the hard lines can always be met. An overlap with a wall is
    // left for section 8 to resolve.
    for (const WallColumns<Real>& wall : block.walls()) {
        const Lanes<Real> gap = load(wall.gap);
        lines[count++] =
            Line<Real>{load(wall.normal), -max(gap, 0) * perContactHorizon}.onlyIn(gap < farAway);
        probe.note([](MoveRecord& record) { record.avoidance.lines.emplace_back(); });
    }
    const int wallLines = static_cast<int>(count);
    for (const Encounter<Real>& other : encounters) {
        const Mask heeded = lanes & other.inSolverRange & (self.moving | other.moving);
        if (!any(heeded)) {
            continue;
        }
        const Escape<Real> escape =
            escapeFrom(other.toward, other.distance, other.summedRadii, self.velocity - other.velocity,
                       select(other.gap > 0, perHorizon, perContactHorizon));
        lines[count++] = lineFor(escape, self.velocity, other.yield, slack).onlyIn(heeded);
        probe.note([&](MoveRecord& record) {
            record.avoidance.lines.emplace_back().agent = static_cast<AgentId>(other.id.first());
        });
    }

    const auto noteLine = [&](int index, const LaneVec<Real>& optimum) {
        probe.note([&](MoveRecord& record) {
            LineRecord& line = record.avoidance.lines[index];
            line = {line.agent, recorded(lines[index].normal), recorded(lines[index].offset),
                    recorded(optimum)};
        });
    };
    const Solution<Real> solution =
        solveLines<Real>({lines.data(), count}, wallLines, preferred, self.topSpeed, lanes, noteLine);
    probe.note([&](MoveRecord& record) {
        record.avoidance.orcaStart = recorded(limitLength(preferred, self.topSpeed));
        record.avoidance.feasible = recorded(solution.feasible());
        if (!record.avoidance.feasible) {
            record.avoidance.failedLine = solution.failedAt.first();
        }
    });
    return solution.velocity;
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
