// The fragment of an agent that is slowed, stunned or otherwise changed for a time.
#pragma once

#include "core/base/padding.h"
#include "core/math/number.h"
#include "core/scenario/hit_points.h"

#include <string_view>

namespace muster {

/// Present while any slow, stun or other timed modifier lasts. It is what they all come to.
struct Modifiers {
    static constexpr std::string_view ecsName = "modifiers";
    /// The most that a factor can be, however many stack.
    static constexpr Fixed largestFactor = 100;

    /// Added to its archetype's.
    MilliPoints armor = 0;
    /// Factors. Only `slow` is lessened by its immunity.
    Fixed slow = 1;
    Fixed speed = 1;
    Fixed damage = 1;
    bool stunned = false;
    Padding<3> padding{};

    /// Factors multiply, and armour adds up.
    void stack(const Modifiers& other) {
        const auto product = [](Fixed a, Fixed b) { return min(a * b, largestFactor); };
        constexpr MilliPoints mostArmor = 1'000'000'000'000;
        *this = {std::clamp(armor + other.armor, -mostArmor, mostArmor), slow * other.slow,
                 product(speed, other.speed), product(damage, other.damage), stunned || other.stunned};
    }

    static constexpr void describeState(auto& field) {
        field(&Modifiers::armor, "armor");
        field(&Modifiers::slow, "slow");
        field(&Modifiers::speed, "speed");
        field(&Modifiers::damage, "damage");
        field(&Modifiers::stunned, "stunned");
        field(&Modifiers::padding);
    }
};

} // namespace muster
