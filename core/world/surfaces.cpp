#include "core/world/surfaces.h"

#include "core/world/outline.h"

namespace muster {
namespace {

/// Short enough to stay within the next tile, and for a rounded direction to be true along it.
constexpr int longestPiece = 8;

bool isLevelCell(const Cell& cell) {
    return cell == Cell{.height = 0, .area = cell.area};
}

} // namespace

Surfaces::Surfaces(WorldData data) : data_(std::move(data)), bins_(lattice().tileCount()) {
    classifyTiles();
    const auto [low, high] = lattice().bounds();
    const std::array<Vec2x, 4> corners{low, {high.x, low.y}, high, {low.x, high.y}};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        addEdge({corners[i], corners[(i + 1) % corners.size()], -skyHeight * 2, skyHeight * 2, GateId::None,
                 false});
    }
    for (const Edge& edge : data_.edges) {
        if (edge.gate == GateId::None) {
            addEdge(edge);
        }
    }
    for (const Solid& solid : data_.solids) {
        if (solid.gate != GateId::None) {
            continue;
        }
        lowestTop_ = min(lowestTop_, solid.top);
        lattice().forTiles(boxAround(solid.outline), [&](TileId id) {
            Bin& bin = bins_[indexOf(id)];
            bin.solids.push_back(&solid);
            bin.lowestTop = min(bin.lowestTop, solid.top);
        });
    }
}

void Surfaces::classifyTiles() {
    for (std::size_t index = 0; index < bins_.size(); ++index) {
        const CellTile& each = *data_.tiles[index];
        if (index > 0 && &each == data_.tiles[index - 1].get()) {
            bins_[index] = bins_[index - 1];
            continue;
        }
        const auto isLikeFirst = [&](const Cell& cell) {
            return cell.exists() && cell.area == each.cells.front().area;
        };
        bins_[index].oneArea = each.layers() == 1 && std::ranges::all_of(each.cells, isLikeFirst);
        bins_[index].level = each.layers() == 1 && std::ranges::all_of(each.cells, isLevelCell);
        level_ = level_ && bins_[index].level;
    }
}

void Surfaces::addEdge(const Edge& edge) {
    const Vec2x whole = edge.to - edge.from;
    const int pieces = length(whole).floor() / longestPiece + 1;
    const auto joint = [&](std::int64_t piece) {
        return edge.from + Vec2x{Fixed::saturated(whole.x.raw() * piece / pieces),
                                 Fixed::saturated(whole.y.raw() * piece / pieces)};
    };
    for (int piece = 0; piece < pieces; ++piece) {
        Wall wall = Wall::between(joint(piece), joint(piece + 1));
        if (wall.span == 0 || !wall.box().touches(lattice().bounds())) {
            continue;
        }
        wall.along = unit(whole);
        wall.footFrom = wall.footTo = edge.bottom;
        wall.top = edge.top;
        wall.startsAtCorner = edge.startsAtCorner && piece == 0;
        const Column middle = lattice().columnAt(wall.from + (wall.to - wall.from) * 0.5);
        bins_[indexOf(lattice().tileOf(middle))].walls.push_back(wall);
    }
}

CellId Surfaces::nearestCell(Vec3x point) const {
    CellId nearest = CellId::None;
    Fixed least = Fixed::largest();
    forCells(lattice().columnAt(point.xy()), [&](CellId id, const Cell& at) {
        if (abs(at.height - point.z) < least) {
            least = abs(at.height - point.z);
            nearest = id;
        }
    });
    return nearest;
}

CellId Surfaces::cellUnder(Vec3x feet, const Body& body) const {
    const Column column = lattice().columnAt(feet.xy());
    const bool bedrock = tile(lattice().tileOf(column)).bedrock;
    // A quick step uphill leaves the feet in the ground, but any floor overhead is at least the body's height
    // up.
    const Fixed reach = feet.z + max(body.height * 0.75, body.step);
    CellId under = CellId::None;
    forCells(column, [&](CellId id, const Cell& at) {
        if (at.height <= reach || (bedrock && under == CellId::None)) {
            under = id;
        }
    });
    return under;
}

} // namespace muster
