#include "core/world/footprint.h"

#include "core/math/hash.h"
#include "core/world/outline.h"

namespace muster {
namespace {

void addWall(Footprint& footprint, Vec2x from, Vec2x to, bool startsAtCorner) {
    Wall wall = Wall::between(from, to);
    wall.footFrom = wall.footTo = footprint.bottom;
    wall.top = footprint.top;
    wall.startsAtCorner = startsAtCorner;
    if (wall.span > 0) {
        footprint.walls.push_back(wall);
    }
}

} // namespace

Footprint Footprint::ofBox(FootprintId id, Vec2x centre, Vec2x facing, Vec2x halfSize, Fixed bottom,
                           Fixed top) {
    const Vec2x ahead = facing * halfSize.x;
    const Vec2x left = leftOf(facing) * halfSize.y;
    Footprint footprint = ofOutline(
        {centre - ahead - left, centre + ahead - left, centre + ahead + left, centre - ahead + left});
    footprint.id = id;
    footprint.bottom = bottom;
    footprint.top = top;
    for (Wall& wall : footprint.walls) {
        wall.footFrom = wall.footTo = bottom;
        wall.top = top;
    }
    return footprint;
}

Footprint Footprint::ofOutline(std::vector<Vec2x> outline) {
    Footprint footprint;
    footprint.box = boxAround(outline);
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        addWall(footprint, outline[(corner + 1) % outline.size()], outline[corner], true);
    }
    footprint.outline = std::move(outline);
    return footprint;
}

std::vector<Footprint> Footprint::ofGates(const WorldData& world) {
    std::vector<Footprint> gates(world.gates.size());
    for (const Solid& solid : world.solids) {
        if (solid.gate != GateId::None) {
            Footprint& gate = gates[indexOf(solid.gate)];
            gate.id = footprintIdOf(solid.gate);
            gate.outline = solid.outline;
            gate.box = boxAround(solid.outline);
            gate.bottom = solid.bottom;
            gate.top = solid.top;
        }
    }
    for (const Edge& edge : world.edges) {
        if (edge.gate != GateId::None && !gates[indexOf(edge.gate)].outline.empty()) {
            addWall(gates[indexOf(edge.gate)], edge.from, edge.to, edge.startsAtCorner);
        }
    }
    return gates;
}

bool Footprint::contains(Vec2x point) const {
    return box.contains(point) && encloses(outline, point);
}

const Wall& Footprint::nearestWall(Vec2x point) const {
    return *std::ranges::min_element(walls, {},
                                     [&](const Wall& wall) { return wall.squaredDistance(point); });
}

std::optional<SceneHit> Footprint::ray(Vec3x from, Vec3x to) const {
    if (std::min(from.z, to.z) > top || std::max(from.z, to.z) < bottom ||
        (from.z <= top && from.z >= bottom && contains(from.xy()))) {
        return std::nullopt;
    }
    std::optional<SceneHit> first;
    const auto offer = [&](Vec3x point, Vec3x normal, Fraction fraction) {
        if (!first || fraction < first->fraction) {
            first = {point, normal, fraction, id};
        }
    };
    for (const Wall& wall : walls) {
        if (const Fixed before = wall.side(from.xy()); before >= 0 && wall.isCrossedBy(from.xy(), to.xy())) {
            const std::int64_t across = std::int64_t{before.raw()} - min(wall.side(to.xy()), 0).raw();
            const Fraction fraction = Fraction::of(before.raw(), std::max<std::int64_t>(across, 1));
            if (const Vec3x point = from + (to - from) * fraction; point.z >= bottom && point.z <= top) {
                offer(point, withHeight(wall.normal(), 0), fraction);
            }
        }
    }
    for (const Fixed height : {top, bottom}) {
        if (const std::optional<SceneHit> hit = castOnLevel(from, to, height);
            hit && contains(hit->point.xy())) {
            offer(hit->point, hit->normal, hit->fraction);
        }
    }
    return first;
}

bool Footprint::overlaps(const Footprint& other) const {
    const auto reachesInto = [](const Footprint& a, const Footprint& b) {
        return std::ranges::any_of(a.walls,
                                   [&](const Wall& wall) { return b.isEnteredBy(wall.insetBy(sliver)); });
    };
    return box.touches(other.box) && (reachesInto(*this, other) || reachesInto(other, *this));
}

bool Footprint::isEnteredBy(const Wall& line) const {
    return contains(line.from) ||
           std::ranges::any_of(walls, [&](const Wall& wall) { return wall.isCrossedBy(line.from, line.to); });
}

std::uint64_t Footprint::hash() const {
    const std::array<std::int64_t, 5> numbers{indexOf(id), bottom.raw(), top.raw(), health, armor};
    Hash hash = hashBytes(std::as_bytes(std::span(outline)), hashBytes(std::as_bytes(std::span(numbers))));
    for (const TeamSet* teams : {&admits, &friends}) {
        hash = hashBytes(std::as_bytes(std::span(teams, 1)), hash);
    }
    return indexOf(hash);
}

} // namespace muster
