// ORCA's three linear programs (van den Berg, Guy, Lin and Manocha, 2011), with one problem in each lane. A
// step is skipped when no lane needs it, and changes only the lanes that do.
#if defined(MUSTER_LINEAR_PROGRAM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_LINEAR_PROGRAM_INL_H
#undef MUSTER_LINEAR_PROGRAM_INL_H
#else
#define MUSTER_LINEAR_PROGRAM_INL_H
#endif

#include "core/base/assert.h"
#include "core/math/lane_vec-inl.h"
#include "core/scenario/crowd_fields.h"

#include <span>

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

inline constexpr int maxLines = maxWallPlanes + maxNeighbors;

/// Allows the velocities v with dot(normal, v) >= offset.
template <Number Real>
struct Line {
    LaneVec<Real> normal;
    Lanes<Real> offset;

    HWY_INLINE Lanes<Real> violation(LaneVec<Real> velocity) const { return offset - dot(normal, velocity); }

    /// Allows everything in the other lanes.
    HWY_INLINE Line onlyIn(Mask lanes) const {
        // In metres a second: far below any real line's offset, and well within Fixed.
        constexpr double neverBinds = -1000;
        return {where(lanes, normal), select(lanes, offset, neverBinds)};
    }
};

template <Number Real>
using Lines = std::span<const Line<Real>>;

/// The points `middle + along * t` of a line, for t from `low` to `high`.
template <Number Real>
struct Chord {
    LaneVec<Real> middle;
    LaneVec<Real> along;
    Lanes<Real> low;
    Lanes<Real> high;
    Mask exists;

    /// The ends of one that does not exist may be as far out as a Fixed goes.
    HWY_INLINE LaneVec<Real> at(Lanes<Real> t) const {
        return middle + along * where(exists, clamp(t, low, high));
    }
};

/// The first program: what is left of `line` within `maxSpeed` and the `earlier` lines.
template <Number Real>
HWY_INLINE Chord<Real> clipLine(const Line<Real>& line, Lines<Real> earlier, Lanes<Real> maxSpeed) {
    // The sine below which two lines count as parallel. It is a few steps of Fixed: a smaller one would
    // divide by rounding error, and a larger one would move real crossings.
    constexpr double parallel = 1e-4;
    const Lanes<Real> offset = clamp(line.offset, -maxSpeed, maxSpeed);
    const Lanes<Real> halfLength = sqrt((maxSpeed - offset) * (maxSpeed + offset));
    Chord<Real> chord{line.normal * offset, rightOf(line.normal), -halfLength, halfLength,
                      line.offset <= maxSpeed};
    for (const Line<Real>& other : earlier) {
        const Lanes<Real> slope = dot(other.normal, chord.along);
        // A parallel line gets a slight slope, so it cuts far away on the side that keeps all or nothing.
        const Mask fromBelow = slope > -parallel;
        const Lanes<Real> cut =
            other.violation(chord.middle) / select(fromBelow, max(slope, parallel), slope);
        chord.low = select(fromBelow, max(chord.low, cut), chord.low);
        chord.high = select(fromBelow, chord.high, min(chord.high, cut));
    }
    chord.exists = chord.exists & (chord.low <= chord.high);
    return chord;
}

template <Number Real>
struct Solution {
    LaneVec<Real> velocity;
    /// The first line that could not be satisfied, or `maxLines`.
    IntLanes failedAt;

    HWY_INLINE Mask feasible() const { return failedAt.equals(maxLines); }
};

/// What the second program seeks: the velocity nearest to `target`, or the one furthest along it.
enum class Seek : std::uint8_t { Nearest, Furthest };

/// The second program: adds the lines one by one, and moves onto each that the best velocity so far breaks.
/// `afterLine(index, velocity)` sees every step.
template <Seek Aim, Number Real>
HWY_INLINE Solution<Real> satisfyLines(Lines<Real> lines, LaneVec<Real> target, Lanes<Real> maxSpeed,
                                       Mask lanes, const auto& afterLine) {
    Solution<Real> best{Aim == Seek::Nearest ? limitLength(target, maxSpeed) : target * maxSpeed, maxLines};
    for (int index = 0; index < std::ssize(lines); ++index) {
        const Mask broken = lanes & (lines[index].violation(best.velocity) > 0);
        if (any(broken)) {
            const Chord<Real> chord = clipLine(lines[index], lines.first(index), maxSpeed);
            const Lanes<Real> ideal = dot(chord.along, target);
            const Lanes<Real> t = Aim == Seek::Nearest ? ideal : select(ideal > 0, chord.high, chord.low);
            const Mask failed = broken & !chord.exists;
            best.velocity = select(broken & chord.exists, chord.at(t), best.velocity);
            best.failedAt = select(failed, IntLanes(index), best.failedAt);
            lanes = lanes & !failed;
        }
        afterLine(index, best.velocity);
    }
    return best;
}

/// Allows the velocities that break `other` no more than they break `line`.
template <Number Real>
HWY_INLINE Line<Real> bisector(const Line<Real>& line, const Line<Real>& other, Lanes<Real> maxSpeed) {
    const LaneVec<Real> difference = other.normal - line.normal;
    const Lanes<Real> size = length(difference);
    const Lanes<Real> divisor = max(size, negligibleLength);
    // Any offset past the top speed has the same effect, so it is clamped to keep it within Fixed.
    const Lanes<Real> beyondReach = maxSpeed * 2 + 1;
    const Lanes<Real> offset = clamp((other.offset - line.offset) / divisor, -beyondReach, beyondReach);
    return Line<Real>{difference / divisor, offset}.onlyIn(size > negligibleLength);
}

/// The third program, for lanes where the second failed: the velocity whose worst violation is least. The
/// first `hardLines` are never broken.
template <Number Real>
LaneVec<Real> breakLinesLeast(Lines<Real> lines, int hardLines, Solution<Real> start, Lanes<Real> maxSpeed) {
    MUSTER_ASSERT(hardLines <= std::ssize(lines) && std::ssize(lines) <= maxLines);
    std::array<Line<Real>, maxLines> projected;
    std::copy_n(lines.begin(), hardLines, projected.begin());
    LaneVec<Real> best = start.velocity;
    Lanes<Real> worst = 0;
    for (int index = hardLines; index < std::ssize(lines); ++index) {
        const Line<Real>& line = lines[index];
        const Mask worse = (start.failedAt <= index) & (line.violation(best) > worst);
        if (!any(worse)) {
            continue;
        }
        for (int earlier = hardLines; earlier < index; ++earlier) {
            projected[earlier] = bisector(line, lines[earlier], maxSpeed);
        }
        const Solution<Real> found = satisfyLines<Seek::Furthest, Real>(
            std::span(projected).first(index), line.normal, maxSpeed, worse, [](int, const auto&) {});
        // Only rounding can make that fail, and then the velocity so far is as good.
        best = select(worse & found.feasible(), found.velocity, best);
        worst = select(worse, line.violation(best), worst);
    }
    return best;
}

/// The velocity within `maxSpeed` that satisfies `lines` and is nearest to `preferred`, or else breaks them
/// least.
template <Number Real>
HWY_INLINE Solution<Real> solveLines(Lines<Real> lines, int hardLines, LaneVec<Real> preferred,
                                     Lanes<Real> maxSpeed, Mask lanes, const auto& afterLine) {
    Solution<Real> solution = satisfyLines<Seek::Nearest>(lines, preferred, maxSpeed, lanes, afterLine);
    if (any(!solution.feasible())) {
        solution.velocity = breakLinesLeast(lines, hardLines, solution, maxSpeed);
    }
    return solution;
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
