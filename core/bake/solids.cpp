#include "core/bake/solids.h"

#include "core/world/outline.h"

#include <map>
#include <span>

namespace muster {
namespace {

/// No body on the map can touch what lies this far beyond its edge.
constexpr Fixed offMapMargin = 32;

/// Keeps the part of a polygon with `dot(point, outward) <= limit`.
Polygon clippedTo(const Polygon& polygon, Vec2d outward, double limit) {
    return clipped(polygon, [&](Vec2d point) { return dot(point, outward) - limit; });
}

/// Such an outline has no one inside, so each of its edges faces both ways.
bool touchesItself(std::span<const Vec2x> outline) {
    const auto straddles = [](Vec2x a, Vec2x b, Vec2x p, Vec2x q) {
        const std::int64_t first = wideCross(b - a, p - a);
        const std::int64_t second = wideCross(b - a, q - a);
        return std::min(first, second) <= 0 && std::max(first, second) >= 0;
    };
    for (std::size_t i = 2; i < outline.size(); ++i) {
        const Vec2x a = outline[i];
        const Vec2x b = outline[(i + 1) % outline.size()];
        const Box2x box = Box2x::around(a, b);
        for (std::size_t j = i + 1 == outline.size() ? 1 : 0; j + 1 < i; ++j) {
            const Vec2x p = outline[j];
            const Vec2x q = outline[j + 1];
            if (box.touches(Box2x::around(p, q)) && straddles(a, b, p, q) && straddles(p, q, a, b)) {
                return true;
            }
        }
    }
    return false;
}

class GridTracer {
public:
    GridTracer(WorldData& world, const GridFile& grid, double cellSize, Fixed bottom, Fixed top)
        : world_(world), grid_(grid), cellSize_(cellSize), bottom_(bottom), top_(top) {}

    /// The faces that look one of the first four ways of the `compass`.
    void addFaces(int way) {
        const Column out = compass[way];
        const Column along = compass[(way + 3) % 4];
        const Column back = compass[(way + 1) % 4];
        constexpr std::array<Column, 4> startCorners{{{1, 1}, {0, 1}, {0, 0}, {1, 0}}};
        const auto isFace = [&](Column cell) { return isWall(cell) && !isWall(cell + out); };
        for (int y = 0; y < grid_.rows; ++y) {
            for (int x = 0; x < grid_.columns; ++x) {
                const Column first{x, y};
                if (!isFace(first) || isFace(first + back)) {
                    continue;
                }
                Column past = first;
                while (isFace(past)) {
                    past = past + along;
                }
                world_.edges.push_back({corner(first + startCorners[way]), corner(past + startCorners[way]),
                                        bottom_, top_, GateId::None, !isWall(first + back)});
            }
        }
    }

    /// A run of walls that is repeated in the next row grows into a block.
    void addBlocks() {
        std::map<std::pair<int, int>, int> growing;
        for (int y = 0; y <= grid_.rows; ++y) {
            std::map<std::pair<int, int>, int> next;
            for (int x = 0; x < grid_.columns; ++x) {
                const int start = x;
                while (grid_.isWall(x, y)) {
                    ++x;
                }
                if (x > start) {
                    const auto below = growing.extract({start, x});
                    next[{start, x}] = below ? below.mapped() : y;
                }
            }
            for (const auto& [run, low] : growing) {
                const auto [west, east] = run;
                world_.solids.push_back(
                    {{corner({west, low}), corner({east, low}), corner({east, y}), corner({west, y})},
                     bottom_,
                     top_});
            }
            growing = std::move(next);
        }
    }

private:
    bool isWall(Column cell) const { return grid_.isWall(cell.x, cell.y); }

    Vec2x corner(Column c) const {
        const Vec2d point = Vec2d{c.x * cellSize_, c.y * cellSize_} - world_.origin.xy();
        return world_.lattice.bounds().grown(offMapMargin).nearestTo(as<Fixed>(point));
    }

    WorldData& world_;
    const GridFile& grid_;
    double cellSize_;
    Fixed bottom_;
    Fixed top_;
};

} // namespace

std::vector<Vec2x> localOutline(Vec3d origin, const Lattice& lattice, const Polygon& polygon) {
    Polygon local;
    for (const Vec2d corner : polygon) {
        local.push_back(corner - origin.xy());
    }
    const Box2x box = lattice.bounds().grown(offMapMargin);
    local = clippedTo(clippedTo(local, {1, 0}, box.high.x.toDouble()), {-1, 0}, -box.low.x.toDouble());
    local = clippedTo(clippedTo(local, {0, 1}, box.high.y.toDouble()), {0, -1}, -box.low.y.toDouble());

    std::vector<Vec2x> outline;
    double area = 0;
    for (std::size_t i = 0; i < local.size(); ++i) {
        const Vec2d next = local[(i + 1) % local.size()];
        area += cross(local[i], next);
        if (as<Fixed>(local[i]) != as<Fixed>(next)) {
            outline.push_back(as<Fixed>(local[i]));
        }
    }
    if (area < 0) {
        std::ranges::reverse(outline);
    }
    return outline;
}

void addSolid(WorldData& world, Solid solid) {
    const std::vector<Vec2x>& outline = solid.outline;
    if (outline.size() < 2) {
        return;
    }
    const bool twoSided = touchesItself(outline);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2x to = outline[i];
        const Vec2x from = outline[(i + 1) % outline.size()];
        const Vec2x before = outline[(i + 2) % outline.size()];
        const std::int64_t turn = wideCross(from - before, to - from);
        const bool corner = twoSided || turn < 0 || wideDot(from - before, to - from) < 0;
        world.edges.push_back({from, to, solid.bottom, solid.top, solid.gate, corner});
        if (twoSided) {
            world.edges.push_back({to, from, solid.bottom, solid.top, solid.gate, false});
        }
    }
    world.solids.push_back(std::move(solid));
}

void addGridWalls(WorldData& world, const GridFile& grid, double cellSize, Fixed bottom, Fixed top) {
    GridTracer tracer(world, grid, cellSize, bottom, top);
    for (int way = 0; way < 4; ++way) {
        tracer.addFaces(way);
    }
    tracer.addBlocks();
}

} // namespace muster
