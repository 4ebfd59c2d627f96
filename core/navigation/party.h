// Who a route is for, as far as footprints care: which let it through, which it can break, and at what cost.
#pragma once

#include "core/navigation/mobility.h"
#include "core/world/footprint_layer.h"

namespace muster {

/// The footprints that keep a body from some cells, in order of id.
using Cover = std::vector<SharedFootprint>;

struct Party {
    std::optional<TeamId> team = std::nullopt;
    /// One blow. With none, it breaks nothing.
    MilliPoints damage = 0;
    /// The metres of walking that take as long as a blow.
    Fixed metresPerBlow{};

    /// For asking what is in the way: it passes every footprint, and any detour is cheaper than one.
    bool passesAll = false;

    bool operator==(const Party&) const = default;

    /// The cost of getting through one footprint.
    Cost tollOf(const Footprint& footprint) const {
        // Four kilometres, so that a route through a thousand pieces still has a cost.
        constexpr Cost largestToll = costOf(4000, 1);
        if (team && footprint.admits.has(*team)) {
            return 0;
        }
        if (passesAll) {
            return largestToll;
        }
        if (damage == 0 || !team || !footprint.canBeBrokenBy(*team)) {
            return impassable;
        }
        const MilliPoints blow = afterArmor(damage, footprint.armor);
        const std::int64_t blows = std::min<std::int64_t>((footprint.health + blow - 1) / blow, largestToll);
        return static_cast<Cost>(std::clamp<std::int64_t>(blows * costOf(metresPerBlow, 1), 1, largestToll));
    }

    /// A null cover is open ground.
    static std::span<const SharedFootprint> footprintsOf(const Cover* cover) {
        return cover != nullptr ? std::span(*cover) : std::span<const SharedFootprint>();
    }

    bool passes(const Cover* cover) const {
        return std::ranges::none_of(footprintsOf(cover),
                                    [&](const SharedFootprint& each) { return tollOf(*each) == impassable; });
    }

    /// The first that it would have to break there.
    FootprintId blockerIn(const Cover* cover) const {
        for (const SharedFootprint& footprint : footprintsOf(cover)) {
            if (tollOf(*footprint) > 0) {
                return footprint->id;
            }
        }
        return FootprintId::None;
    }

    /// A route pays half of a footprint's toll on entering it and half on leaving, so a step costs the same
    /// both ways.
    Cost tollBetween(const Cover* a, const Cover* b) const {
        if (!passes(a) || !passes(b)) {
            return impassable;
        }
        const auto halfOfThoseOnlyIn = [this](const Cover* these, const Cover* those) {
            Cost sum = 0;
            for (const SharedFootprint& footprint : footprintsOf(these)) {
                const auto isSame = [&](const SharedFootprint& other) { return other->id == footprint->id; };
                sum = std::ranges::any_of(footprintsOf(those), isSame)
                          ? sum
                          : addCosts(sum, tollOf(*footprint) / 2);
            }
            return sum;
        };
        return addCosts(halfOfThoseOnlyIn(a, b), halfOfThoseOnlyIn(b, a));
    }
};

} // namespace muster
