// Going round the front rank. The traffic rules only lean an agent off its line, which leaves it stuck in the
// notch between two who fight. From there it feels its way along their backs, always on one side, until the
// way ahead is free.
#include "core/behavior/decision.h"
#include "core/math/trig.h"
#include "core/platform/compiler.h"

#include <bitset>

namespace muster {
namespace {

/// Further back it waits its turn, or the whole rear of an army would mill about.
constexpr Fixed furthestFlanker = 4;
constexpr std::int16_t mostTurns = Flanking::mostTurns;
/// Seconds between its looks for a way: while it is going round, and while it has found none.
constexpr double flankingLookSeconds = 0.1;
constexpr double stuckLookSeconds = 0.5;

constexpr std::array<Vec2x, mostTurns + 1> twelfths{
    {{1, 0}, {0.866, 0.5}, {0.5, 0.866}, {0, 1}, {-0.5, 0.866}}};

Vec2x turnedOff(Vec2x line, int turns) {
    const Vec2x turn = twelfths[std::abs(turns)];
    return rotated({turn.x, turns < 0 ? -turn.y : turn.y}, line);
}

/// Which of the steps about it, from `mostTurns` right to as many left, would end on free ground.
class FreeSteps {
public:
    FreeSteps(const DecisionContext& self, const AgentView& target, Vec2x line)
        : self_(self), step_(line * (self.body.radius * 1.5)) {
        const AgentView& body = self.body;
        const AgentIndex& agentIndex = self.battle.agentIndex;
        const Fixed reach = body.radius * 2.5 + agentIndex.largestRadius();
        for (const AgentIndex::Team& team : agentIndex.teams()) {
            // On level ground no view need be read, which would miss the cache.
            const bool allAreLevel =
                team.extent.lowest >= body.position.z && team.extent.highest <= body.position.z + body.height;
            team.all.search(body.position.xy(), reach, seenPerCell, [&](const PlaceEntry& entry) {
                const AgentView& other = agentIndex.living()[entry.row()];
                const bool counts =
                    &other != &body && &other != &target && (allAreLevel || heightGap(body, other) == 0);
                taken_ |= stepsBlockedBy(entry) * static_cast<std::uint32_t>(counts);
                return taken_.all() ? Fixed{} : reach;
            });
        }
    }

    /// The least turn to that side.
    std::optional<std::int16_t> firstTo(int side) const {
        for (std::int16_t turns = 0; turns <= mostTurns; ++turns) {
            const int nth = mostTurns + turns * side;
            if (!taken_[nth] &&
                self_.wayIsClear(self_.body.position + withHeight(turnedOff(step_, turns * side), 0))) {
                return turns;
            }
        }
        return std::nullopt;
    }

private:
    /// A step ends in the other if |offset - step|² < touching², which is so if the step's dot product with
    /// the offset is large enough. That follows for every step from the products with the straight one.
    std::uint32_t stepsBlockedBy(const PlaceEntry& other) const {
        const Vec2x offset = other.position - self_.body.position.xy();
        const std::int64_t least =
            (wideSquare(offset) + wideSquare(step_) - wideSquare(self_.body.radius + other.radius)) / 2;
        const std::int64_t ahead = wideDot(step_, offset) >> Fixed::fractionBits;
        const std::int64_t left = wideCross(step_, offset) >> Fixed::fractionBits;
        const auto blockedAt = [&](int turns) {
            const std::int64_t along = ahead * twelfths[turns].x.raw();
            const std::int64_t across = left * twelfths[turns].y.raw();
            return static_cast<std::uint32_t>(along + across > least) << (mostTurns + turns) |
                   static_cast<std::uint32_t>(along - across > least) << (mostTurns - turns);
        };
        // Written out, so that the factors and shifts are constants.
        static_assert(mostTurns == 4);
        return blockedAt(0) | blockedAt(1) | blockedAt(2) | blockedAt(3) | blockedAt(4);
    }

    const DecisionContext& self_;
    /// Straight at its target.
    Vec2x step_;
    std::bitset<mostTurns * 2 + 1> taken_;
};

MUSTER_NOINLINE MUSTER_FLATTEN void findWayRound(const DecisionContext& self, const AgentView& target,
                                                 Vec2x line) {
    Flanking& flanking = self.brain.flanking;
    const FreeSteps steps(self, target, line);
    if (flanking.turns == 0) {
        const std::optional<std::int16_t> toLeft = steps.firstTo(1);
        const std::optional<std::int16_t> toRight = steps.firstTo(-1);
        const int left = toLeft.value_or(mostTurns + 1);
        const int right = toRight.value_or(mostTurns + 1);
        // It goes on round the way that it began, so that it does not swing from one notch to the last.
        const bool carriesOn = flanking.side != 0 && (flanking.side > 0 ? toLeft : toRight);
        const bool goesLeft = left == right ? self.random.between(0, 1) == 0 : left < right;
        if (!carriesOn) {
            flanking.side = goesLeft ? 1 : -1;
        }
        flanking.turns = (flanking.side > 0 ? toLeft : toRight).value_or(0);
    } else {
        flanking.turns = steps.firstTo(flanking.side).value_or(0);
    }
    flanking.due =
        self.now() + self.battle.rules.ticks(flanking.turns > 0 ? flankingLookSeconds : stuckLookSeconds);
}

} // namespace

Vec2x flank(const DecisionContext& self, const AgentView& target) {
    Flanking& flanking = self.brain.flanking;
    if (flanking.turns == 0 && (!self.body.flags.has(AgentFlag::Waiting) || self.now() < flanking.due)) {
        return {};
    }
    // One with no line of fire is on its way round what hides the target.
    const bool byRoute = self.brain.contact == Contact::Blocked && self.nav != nullptr;
    const Vec2x line =
        unit((byRoute ? self.nav->route.corner : target.position.xy()) - self.body.position.xy());
    if (gapBetween(self.body, target) > self.archetype.weapon->range + furthestFlanker) {
        flanking = {.due = self.now() + self.battle.rules.ticks(stuckLookSeconds)};
    } else if (self.now() >= flanking.due) {
        findWayRound(self, target, line);
    }
    return flanking.turns == 0 ? Vec2x{} : turnedOff(line, flanking.turns * flanking.side);
}

} // namespace muster
