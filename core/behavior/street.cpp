#include "core/behavior/street.h"

#include "core/navigation/free_length.h"

namespace muster {
namespace {

/// How far the body could go that way, up to `most`.
Fixed freeLength(const BattleContext& battle, const AgentView& body, Vec3x from, Vec2x way, Fixed most) {
    constexpr int halvings = 6;
    const NavState* nav = battle.registry.view(body.entity).find<NavState>();
    return longestFreeLength(most, halvings, [&](Fixed distance) {
        return battle.wayIsClear(body, nav, from, from + withHeight(way * distance, 0));
    });
}

} // namespace

void fitToStreet(const BattleContext& battle, Formation& formation, std::span<const Member> members,
                 std::span<const Vec3x> points) {
    // Metres past which a formation's width is not checked.
    constexpr double widestChecked = 200;

    FormationAnchor& anchor = formation.anchor;
    const AgentView& widest = widestOf(members);
    if (battle.bodyOf(widest).stance == Stance::Airborne) {
        return;
    }
    const Fixed spacing = spacingOf(formation, members);
    const auto widthOf = [&](std::size_t files) {
        return as<Fixed>(min(spacing.toDouble() * static_cast<double>(files - 1), widestChecked));
    };
    const Fixed wanted = widthOf(filesOf(formation.shape, members.size()));
    Fixed left = 0;
    Fixed right = 0;
    for (const Vec3x point : points) {
        left = max(left, freeLength(battle, widest, point, leftOf(anchor.heading), wanted));
        right = max(right, freeLength(battle, widest, point, -leftOf(anchor.heading), wanted));
    }
    const auto files =
        static_cast<std::uint32_t>(left + right < wanted ? ((left + right) / spacing).floor() + 1 : 0);
    // A street that only just has room for one more file would have them change ranks again and again.
    if (files != anchor.files && (anchor.files == 0 || files != anchor.files + 1)) {
        anchor.files = files;
        anchor.unsorted = true;
    }
    const Fixed half = (anchor.files > 0 ? widthOf(anchor.files) : wanted) * 0.5;
    anchor.shift = max(half - right, 0) - max(half - left, 0);
}

} // namespace muster
