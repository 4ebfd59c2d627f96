#include "core/behavior/front_line.h"

namespace muster {
namespace {

/// What the members who fight hand to hand have before them.
struct FrontSurvey {
    int fighters = 0;
    /// Of those, how many have their target before the front, within reach, and coming toward them.
    int ahead = 0;
    int inReach = 0;
    int approached = 0;
    /// The size of the front rank, how many of it have a target ahead, and the sum of their gaps.
    int frontRank = 0;
    int facing = 0;
    std::int64_t gapSum = 0;
};

FrontSurvey surveyFront(const BattleContext& battle, const Formation& formation,
                        std::span<const Member> members) {
    // Metres behind the foremost slot that still count as the front rank.
    constexpr Fixed rankDepth = 0.1;
    // Metres a second. An enemy who is slower than this is not coming.
    constexpr Fixed closingSpeed = 0.5;

    const FormationAnchor& anchor = formation.anchor;
    const Fixed front = formation.slots.front().x;
    const Fixed halfWidth =
        abs(std::ranges::max(formation.slots, {}, [](Vec2x slot) { return abs(slot.y); }).y);
    FrontSurvey survey;
    for (const auto& [body, brain] : members) {
        const bool isInFront = formation.slots[brain->place].x > front - rankDepth;
        survey.frontRank += isInFront ? 1 : 0;
        const std::optional<Weapon>& weapon = battle.rules.of(body->archetype).weapon;
        const AgentView* target = battle.agentIndex.find(brain->target);
        if (target == nullptr || !weapon || weapon->shoots()) {
            continue;
        }
        ++survey.fighters;
        // Ranks that were kept would slow for the enemy, and never charge.
        if (battle.rules.of(body->archetype).charge) {
            continue;
        }
        const Vec2x seen = seenFrom(anchor.heading, target->position.xy() - anchor.position.xy());
        const Fixed gap = seen.x - front - body->radius - target->radius;
        // The space before the front widens at 45 degrees from its ends.
        if (target->hasFootprint() || !brain->targetClear || seen.x < front - weapon->range ||
            abs(seen.y - anchor.shift) > halfWidth + max(gap, 0) + weapon->range + target->radius) {
            continue;
        }
        ++survey.ahead;
        survey.inReach += isInReachOfSlot(formation.placeOf(brain->place), *body, *weapon, *target) ? 1 : 0;
        survey.approached += dot(target->velocity, anchor.heading) < -closingSpeed ? 1 : 0;
        survey.facing += isInFront ? 1 : 0;
        survey.gapSum += isInFront ? (gap - weapon->range * as<Fixed>(chaseRangeShare)).raw() : 0;
    }
    return survey;
}

} // namespace

bool isInReachOfSlot(Vec3x slot, const AgentView& member, const Weapon& weapon, const AgentView& target) {
    // Metres. The second rank can step into a gap in the first, and the third stays where it is.
    constexpr Fixed stride = 1;
    return wideSquare(target.position.xy() - slot.xy()) <=
           wideSquare(weapon.range + stride + member.radius + target.radius);
}

std::optional<Fixed> reviewFront(const BattleContext& battle, Formation& formation,
                                 std::span<const Member> members) {
    FormationAnchor& anchor = formation.anchor;
    const FrontSurvey survey = surveyFront(battle, formation, members);
    const bool standsOff = (anchor.halted || anchor.speed == 0) && survey.inReach + survey.approached == 0;
    anchor.ranksBroken =
        survey.fighters > 0 && (anchor.ranksBroken || survey.ahead * 2 <= survey.fighters || standsOff);
    if (anchor.ranksBroken || survey.fighters == 0) {
        return std::nullopt;
    }
    // It does not halt for what only a few of its front rank can see.
    return survey.facing * 4 > survey.frontRank ? max(Fixed::saturated(survey.gapSum / survey.facing), 0)
                                                : Fixed::largest();
}

} // namespace muster
