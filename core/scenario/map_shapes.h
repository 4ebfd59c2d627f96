// What a designer draws on a map.
#pragma once

#include "core/scenario/map_sources.h"

namespace muster {

struct Obstacle {
    Polygon polygon;
    double height = 3;
    std::optional<double> base = std::nullopt;
    EditorInfo editor{};

    bool operator==(const Obstacle&) const = default;

    static void describe(auto& field) {
        field(&Obstacle::polygon, "polygon", Unit::Metres, coordinateRange,
              "Its outline, which may be concave and wound either way.")
            .count(3, limits::polygonCorners)
            .required();
        field(&Obstacle::height, "height", Unit::Metres, {0.01, 1000}, "Height above the ground.");
        field(&Obstacle::base, "base", Unit::Metres, heightRange,
              "The height of its underside, for an upper storey. Left out: it stands on the lowest ground.");
        describeEditorInfo<Obstacle>(field);
    }
};

struct GateSpec {
    std::string name;
    Polygon polygon;
    double height = 3;
    std::optional<double> base = std::nullopt;
    bool open = false;
    std::optional<double> health = std::nullopt;
    double armor = 0;
    std::optional<TeamId> team = std::nullopt;
    bool admitsFriends = false;
    EditorInfo editor{};

    bool operator==(const GateSpec&) const = default;

    static void describe(auto& field) {
        field(&GateSpec::polygon, "polygon", Unit::Metres, coordinateRange,
              "The outline that it blocks when shut.")
            .count(3, limits::polygonCorners)
            .required();
        field(&GateSpec::height, "height", Unit::Metres, {0.01, 1000}, "Height above the ground.");
        field(&GateSpec::base, "base", Unit::Metres, heightRange,
              "The height of its underside, for an upper storey. Left out: it stands on the lowest ground.");
        field(&GateSpec::open, "open", "Whether it is open at tick 0.");
        field(&GateSpec::health, "health", Unit::HitPoints, {0.001, 1e9},
              "The damage at which it falls, and stays open. Left out: it cannot be attacked.");
        field(&GateSpec::armor, "armor", Unit::HitPoints, {0, 1e9},
              "Comes off each blow, but a tenth of a blow always gets through.");
        field(&GateSpec::team, "team", Unit::None, teamRange,
              "Whose it is. That team and its allies never attack it unbidden.");
        field(&GateSpec::admitsFriends, "admitsFriends",
              "Whether it starts open for its team and their allies alone.");
        describeEditorInfo<GateSpec>(field);
    }
};

struct BoxSpec {
    Vec3d position;
    Vec3d size{1, 1, 1};
    double rotation = 0;
    EditorInfo editor{};

    bool operator==(const BoxSpec&) const = default;

    static void describe(auto& field) {
        field(&BoxSpec::position, "position", Unit::Metres, coordinateRange, "The centre of its underside.")
            .required();
        field(&BoxSpec::size, "size", Unit::Metres, {0.01, limits::mapExtent}, "Width, depth and height.");
        field(&BoxSpec::rotation, "rotation", Unit::Degrees, {-360, 360},
              "Counter-clockwise, seen from above.");
        describeEditorInfo<BoxSpec>(field);
    }
};

struct RampSpec {
    Vec3d from;
    Vec3d to;
    double width = 4;
    EditorInfo editor{};

    bool operator==(const RampSpec&) const = default;

    static void describe(auto& field) {
        field(&RampSpec::from, "from", Unit::Metres, coordinateRange, "The middle of one end of its surface.")
            .required();
        field(&RampSpec::to, "to", Unit::Metres, coordinateRange, "The middle of the other end.").required();
        field(&RampSpec::width, "width", Unit::Metres, {0.1, 1000}, "From side to side.");
        describeEditorInfo<RampSpec>(field);
    }
};

struct BridgeSpec {
    Vec3d from;
    Vec3d to;
    double width = 4;
    double thickness = 0.5;
    double parapet = 1;
    EditorInfo editor{};

    bool operator==(const BridgeSpec&) const = default;

    static void describe(auto& field) {
        field(&BridgeSpec::from, "from", Unit::Metres, coordinateRange, "The middle of one end of its deck.")
            .required();
        field(&BridgeSpec::to, "to", Unit::Metres, coordinateRange, "The middle of the other end.")
            .required();
        field(&BridgeSpec::width, "width", Unit::Metres, {0.1, 1000}, "Between its parapets.");
        field(&BridgeSpec::thickness, "thickness", Unit::Metres, {0.05, 100},
              "From the deck down to its underside.");
        field(&BridgeSpec::parapet, "parapet", Unit::Metres, {0, 100},
              "The height of its side walls; 0 for none.");
        describeEditorInfo<BridgeSpec>(field);
    }
};

/// What a metre of one kind of ground costs a route.
struct AreaCost {
    static constexpr double highest = 100;

    std::string name;
    double cost = 1;
    bool forbidden = false;
    double speed = 1;

    bool operator==(const AreaCost&) const = default;

    static void describe(auto& field) {
        field(&AreaCost::cost, "cost", Unit::None, {0.1, highest},
              "The metres of plain ground that a metre of it is worth.");
        field(&AreaCost::forbidden, "forbidden", "No route enters it, though an agent can be pushed in.");
        field(&AreaCost::speed, "speed", Unit::None, {0.05, 4},
              "Multiplies the speed of those who walk on it.");
    }
};

struct AreaSpec {
    std::string kind;
    Polygon polygon;
    std::optional<Interval> heights = std::nullopt;
    EditorInfo editor{};

    bool operator==(const AreaSpec&) const = default;

    static void describe(auto& field) {
        field(&AreaSpec::kind, "kind", "plain, road, mud, water, or one of the map's `areaKinds`.")
            .required();
        field(&AreaSpec::polygon, "polygon", Unit::Metres, coordinateRange, "Its outline.")
            .count(3, limits::polygonCorners)
            .required();
        field(&AreaSpec::heights, "heights", Unit::Metres, heightRange,
              "It covers the surfaces between these heights. Left out: only the lowest surface.");
        describeEditorInfo<AreaSpec>(field);
    }
};

struct LayerSpec {
    std::string name;
    std::vector<AreaCost> areaKinds;

    bool operator==(const LayerSpec&) const = default;

    static void describe(auto& field) {
        field(&LayerSpec::areaKinds, "areaKinds", "The costs that differ from the map's.").keyedByName();
    }
};

} // namespace muster
