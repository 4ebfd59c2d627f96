#include "core/behavior/slots.h"

#include "core/math/trig.h"
#include "core/world/wall.h"

namespace muster {
namespace {

Fixed spacingOf(const March& march, std::span<const Member> members) {
    constexpr Fixed elbowRoom = 0.6;
    const Member& widest =
        *std::ranges::max_element(members, {}, [](const Member& member) { return member.body->radius; });
    return march.spacing > 0 ? march.spacing : widest.body->radius * 2 + elbowRoom;
}

void layOut(March& march, std::size_t count, Fixed spacing) {
    // Keeps every slot within what a Fixed holds.
    constexpr double furthest = 4000;
    std::vector<Vec2d> offsets;
    Vec2d sum;
    for (std::size_t index = 0; index < count; ++index) {
        sum += offsets.emplace_back(formationSlot(march.shape, index, count));
    }
    march.slots.clear();
    march.stride.radius = 0;
    for (const Vec2d offset : offsets) {
        const Vec2d centred = (offset - sum / static_cast<double>(count)) * spacing.toDouble();
        march.slots.push_back(as<Fixed>(limitLength(centred, furthest)));
        march.stride.radius = max(march.stride.radius, length(march.slots.back()));
    }
    std::ranges::sort(march.slots, {}, [](Vec2x slot) { return std::pair(-slot.x, slot.y); });
}

} // namespace

void dealSlots(March& march, std::span<Member> members) {
    layOut(march, members.size(), spacingOf(march, members));
    const auto sortAlong = [](std::span<Member> some, Vec2x axis) {
        std::ranges::sort(some, {}, [axis](const Member& member) {
            return std::pair(wideDot(member.body->position.xy(), axis), member.body->id);
        });
    };
    sortAlong(members, -march.stride.heading);
    for (std::size_t first = 0, last = 0; first < members.size(); first = last) {
        while (last < members.size() && march.slots[last].x == march.slots[first].x) {
            ++last;
        }
        sortAlong(members.subspan(first, last - first), leftOf(march.stride.heading));
    }
    for (std::uint32_t slot = 0; slot < members.size(); ++slot) {
        members[slot].mind->place = slot;
    }
}

void tradeSlots(const March& march, std::span<Member> members, Tick round) {
    // Each member tries this many partners, which is all of them in a formation of twice that.
    constexpr std::size_t partners = 64;
    constexpr std::size_t nearPartners = partners / 2;
    // A trade must gain this much, or two that stand side by side would dither.
    constexpr std::int64_t leastGain = wideSquare(Fixed(0.2));
    struct Holder {
        Vec2x position;
        Mind* mind = nullptr;
    };
    const std::size_t count = members.size();
    std::vector<Holder> holders(count);
    for (const Member& member : members) {
        const Vec2x offset = member.body->position.xy() - march.stride.anchor.xy();
        holders[member.mind->place] = {seenFrom(march.stride.heading, offset), member.mind};
    }
    const std::size_t skipped = count > partners * 2 ? round * nearPartners % (count / 2 - nearPartners) : 0;
    for (std::size_t nth = 1; nth <= std::min(partners, count / 2); ++nth) {
        const std::size_t apart = nth + (nth > nearPartners ? skipped : 0);
        for (std::size_t a = 0; a < count; ++a) {
            const std::size_t b = a + apart < count ? a + apart : a + apart - count;
            if (wideDot(holders[a].position - holders[b].position, march.slots[a] - march.slots[b]) <
                -leastGain) {
                std::swap(holders[a], holders[b]);
            }
        }
    }
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        holders[slot].mind->place = slot;
    }
}

} // namespace muster
