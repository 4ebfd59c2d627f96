#include "core/behavior/slots.h"

#include "core/math/trig.h"
#include "core/world/wall.h"

namespace muster {
namespace {

void layOut(Formation& formation, std::size_t count, Fixed spacing) {
    // Keeps every slot within what a Fixed holds.
    constexpr double furthest = 4000;
    std::vector<Vec2d> offsets;
    Vec2d sum;
    for (std::size_t index = 0; index < count; ++index) {
        sum +=
            offsets.emplace_back(formation.anchor.files > 0 ? slotInRanks(formation.anchor.files, index)
                                                            : formationSlot(formation.shape, index, count));
    }
    formation.slots.clear();
    formation.anchor.radius = 0;
    for (const Vec2d offset : offsets) {
        const Vec2d centred = (offset - sum / static_cast<double>(count)) * spacing.toDouble();
        formation.slots.push_back(as<Fixed>(limitLength(centred, furthest)));
        formation.anchor.radius = max(formation.anchor.radius, length(formation.slots.back()));
    }
    std::ranges::sort(formation.slots, {}, [](Vec2x slot) { return std::pair(-slot.x, slot.y); });
}

} // namespace

const AgentView& widestOf(std::span<const Member> members) {
    return *std::ranges::max_element(members, {}, [](const Member& member) {
                return member.body->radius;
            })->body;
}

Fixed spacingOf(const Formation& formation, std::span<const Member> members) {
    constexpr Fixed elbowRoom = 0.6;

    return formation.spacing > 0 ? formation.spacing : widestOf(members).radius * 2 + elbowRoom;
}

void dealSlots(Formation& formation, std::span<Member> members) {
    layOut(formation, members.size(), spacingOf(formation, members));
    const auto sortAlong = [](std::span<Member> some, Vec2x axis) {
        std::ranges::sort(some, {}, [axis](const Member& member) {
            return std::pair(wideDot(member.body->position.xy(), axis), member.body->id);
        });
    };
    sortAlong(members, -formation.anchor.heading);
    for (std::size_t first = 0, last = 0; first < members.size(); first = last) {
        while (last < members.size() && formation.slots[last].x == formation.slots[first].x) {
            ++last;
        }
        sortAlong(members.subspan(first, last - first), leftOf(formation.anchor.heading));
    }
    for (std::uint32_t slot = 0; slot < members.size(); ++slot) {
        members[slot].brain->place = slot;
    }
}

void tradeSlots(const Formation& formation, std::span<Member> members, Tick round) {
    // Each member tries this many partners, which is all of them in a formation of twice that.
    constexpr std::size_t partners = 64;
    constexpr std::size_t nearPartners = partners / 2;
    // A trade must gain this much, or two that stand side by side would dither.
    constexpr std::int64_t leastGain = wideSquare(Fixed(0.2));
    struct Holder {
        Vec2x position;
        Brain* brain = nullptr;
    };
    const std::size_t count = members.size();
    std::vector<Holder> holders(count);
    for (const Member& member : members) {
        const Vec2x offset = member.body->position.xy() - formation.anchor.position.xy();
        holders[member.brain->place] = {seenFrom(formation.anchor.heading, offset), member.brain};
    }
    const std::size_t skipped = count > partners * 2 ? round * nearPartners % (count / 2 - nearPartners) : 0;
    for (std::size_t nth = 1; nth <= std::min(partners, count / 2); ++nth) {
        const std::size_t apart = nth + (nth > nearPartners ? skipped : 0);
        for (std::size_t a = 0; a < count; ++a) {
            const std::size_t b = a + apart < count ? a + apart : a + apart - count;
            if (wideDot(holders[a].position - holders[b].position, formation.slots[a] - formation.slots[b]) <
                -leastGain) {
                std::swap(holders[a], holders[b]);
            }
        }
    }
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        holders[slot].brain->place = slot;
    }
}

} // namespace muster
