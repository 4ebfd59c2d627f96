// Castle walls. They take their heights from the ground, and what joins them takes its own from them.
#pragma once

#include "core/scenario/editor_info.h"

namespace muster {

enum class RampartSide : std::uint8_t { Right, Left };

constexpr std::string_view enumName(RampartSide side) {
    switch (side) {
    case RampartSide::Right:
        return "right";
    case RampartSide::Left:
        return "left";
    }
    return {};
}

struct RampartSpec {
    Polygon path{};
    bool closed = false;
    RampartSide outside = RampartSide::Right;
    double height = 6;
    double width = 3;
    double parapet = 1.1;
    EditorInfo editor{};

    bool operator==(const RampartSpec&) const = default;

    static void describe(auto& field) {
        field(&RampartSpec::path, "path", Unit::Metres, coordinateRange, "The middle line of its walkway.")
            .count(2, 1000)
            .required();
        field(&RampartSpec::closed, "closed", "Whether its last point joins its first.");
        field(&RampartSpec::outside, "outside", "The side that has the parapet, going along its path.");
        field(&RampartSpec::height, "height", Unit::Metres, {1, 100}, "Of its walkway above the ground.");
        field(&RampartSpec::width, "width", Unit::Metres, {1, 50}, "Of its walkway.");
        field(&RampartSpec::parapet, "parapet", Unit::Metres, {0, 10},
              "The parapet's height above the walkway; 0 for none.");
        describeEditorInfo<RampartSpec>(field);
    }
};

struct TowerSpec {
    Vec2d position{};
    double radius = 4;
    double rise = 1.5;
    EditorInfo editor{};

    bool operator==(const TowerSpec&) const = default;

    static void describe(auto& field) {
        field(&TowerSpec::position, "position", Unit::Metres, coordinateRange,
              "It stands at the nearest point of a rampart.")
            .required();
        field(&TowerSpec::radius, "radius", Unit::Metres, {1.5, 50}, "Of its platform.");
        field(&TowerSpec::rise, "rise", Unit::Metres, {0, 20},
              "The height of its platform above the walkway, which slopes up to it.");
        describeEditorInfo<TowerSpec>(field);
    }
};

struct StairsSpec {
    Vec2d position{};
    double width = 2.5;
    bool reversed = false;
    EditorInfo editor{};

    bool operator==(const StairsSpec&) const = default;

    static void describe(auto& field) {
        field(&StairsSpec::position, "position", Unit::Metres, coordinateRange,
              "They reach the walkway at the nearest point of a rampart, from the inside.")
            .required();
        field(&StairsSpec::width, "width", Unit::Metres, {1, 20}, "From side to side.");
        field(&StairsSpec::reversed, "reversed",
              "Whether they climb against the direction of the rampart's path.");
        describeEditorInfo<StairsSpec>(field);
    }
};

struct GatehouseSpec {
    Vec2d position{};
    double width = 5;
    double height = 4;
    EditorInfo editor{};

    bool operator==(const GatehouseSpec&) const = default;

    static void describe(auto& field) {
        field(&GatehouseSpec::position, "position", Unit::Metres, coordinateRange,
              "Its passage goes under the walkway at the nearest point of a rampart.")
            .required();
        field(&GatehouseSpec::width, "width", Unit::Metres, {1, 50}, "Of its passage.");
        field(&GatehouseSpec::height, "height", Unit::Metres, {2, 50}, "Of its passage.");
        describeEditorInfo<GatehouseSpec>(field);
    }
};

} // namespace muster
