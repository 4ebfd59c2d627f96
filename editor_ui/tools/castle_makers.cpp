// The makers of ramparts, and of what joins them.
#include "core/authoring/castle_edits.h"
#include "core/scenario/rampart_layout.h"
#include "editor_ui/tools/makers.h"

namespace muster::editor {
namespace {

/// Ten pikemen break it in about ten seconds.
constexpr double gateHealth = 1500;

double signedAreaOf(const Polygon& corners) {
    double area = 0;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        area +=
            cross(corners[index] - corners.front(), corners[(index + 1) % corners.size()] - corners.front());
    }
    return area / 2;
}

RampartSpot spotFor(const RampartLayout& layout, const MakerInput& input) {
    const std::optional<RampartSpot> spot = layout.nearest(input.picks.back().point.xy);
    if (!spot) {
        throw InputError({}, {}, "click at a rampart");
    }
    return *spot;
}

/// How far the flight could run before it comes to a corner, a tower or a gatehouse.
double roomBelow(const MapSpec& map, const RampartLayout& layout, const StairsPlan& stairs) {
    constexpr double stride = 0.5;
    const double wanted = stairs.lengthFor(map.ramparts[stairs.spot.rampart].height) + stairs.width;
    double room = 0;
    while (room < wanted && !layout.under(stairs.middleAt(room) - stairs.spot.outward * 0.5)) {
        room += stride;
    }
    return min(room, wanted);
}

} // namespace

void makeRampart(Draft& draft, const MakerInput& input) {
    RampartSpec rampart{
        .path = input.corners(), .height = input.options.height, .width = input.options.width};
    if (rampart.path.size() < 2) {
        throw InputError({}, {}, "a rampart needs two ends");
    }
    if (rampart.path.size() > 3 && rampart.path.front() == rampart.path.back()) {
        rampart.path.pop_back();
        rampart.closed = true;
    }
    // A wall that bends has its parapet on the outside of the bend.
    rampart.outside = signedAreaOf(rampart.path) < 0 ? RampartSide::Left : RampartSide::Right;
    addObject(draft, ObjectKind::Rampart, draft.scenario.map.ramparts, std::move(rampart));
}

void makeTower(Draft& draft, const MakerInput& input) {
    const MapSpec& map = input.battle.scenario.map;
    const RampartSpot spot = spotFor(RampartLayout(map), input);
    const Polygon& path = map.ramparts[spot.rampart].path;
    const Vec2d corner =
        *std::ranges::min_element(path, {}, [&](Vec2d each) { return length(each - spot.position); });
    const bool takesCorner = length(corner - spot.position) < input.options.radius;
    addObject(
        draft, ObjectKind::Tower, draft.scenario.map.towers,
        {takesCorner ? corner : roundToMillimetre(spot.position), input.options.radius, input.options.rise});
}

void makeStairs(Draft& draft, const MakerInput& input) {
    const MapSpec& map = input.battle.scenario.map;
    const RampartLayout layout(map);
    const RampartSpot spot = spotFor(layout, input);
    const double width = input.options.width;
    const bool reversed =
        roomBelow(map, layout, {spot, width, 1}) > roomBelow(map, layout, {spot, width, -1});
    addObject(draft, ObjectKind::Stairs, draft.scenario.map.stairs,
              {roundToMillimetre(spot.position), width, reversed});
}

void makeGatehouse(Draft& draft, const MakerInput& input) {
    const MapSpec& map = input.battle.scenario.map;
    const GatehouseSpec gatehouse{roundToMillimetre(spotFor(RampartLayout(map), input).position),
                                  input.options.width, input.options.height};
    addObject(draft, ObjectKind::Gatehouse, draft.scenario.map.gatehouses, gatehouse);
    if (std::optional<Polygon> outline = gateOutlineIn(map, gatehouse)) {
        std::vector<GateSpec>& gates = draft.scenario.map.gates;
        // The gate ends up selected, since its health and its team are what is set next.
        addObject(draft, ObjectKind::Gate, gates,
                  {.name = freshName("gate", namesOf(gates)),
                   .polygon = std::move(*outline),
                   .height = gatehouse.height,
                   .health = gateHealth});
    }
}

void makeLink(Draft& draft, const MakerInput& input) {
    LinkSpec link{input.options.link, input.picks.front().standing(), input.picks.back().standing()};
    if (input.picks.size() == 1) {
        link = ladderAt(input.battle.scenario.map, *input.battle.world, input.picks.front().point.xy);
    }
    addObject(draft, ObjectKind::Link, draft.scenario.map.links, std::move(link));
}

} // namespace muster::editor
