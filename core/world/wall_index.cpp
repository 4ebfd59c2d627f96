#include "core/world/wall_index.h"

#include <tuple>

namespace muster {

WallIndex::WallIndex(const Surfaces& surfaces, const WalkLimits& walkLimits)
    : surfaces_(surfaces),
      walkLimits_(walkLimits),
      contours_(lattice().tileCount()),
      tiles_(lattice().tileCount()) {}

std::span<const Wall> WallIndex::contours(TileId id) const {
    return contours_.get(indexOf(id), [&] {
        std::vector<Wall> walls = traceContours(surfaces_, walkLimits_, id);
        return walls.empty() ? nullptr : std::make_unique<std::vector<Wall>>(std::move(walls));
    });
}

std::unique_ptr<WallIndex::Tile> WallIndex::buildTile(TileId id) const {
    auto built = std::make_unique<Tile>();
    const Box2x box = lattice().boxOf(id);
    forWallsIn(box.grown(indexedReach), [&](const Wall& wall) { built->walls.push_back(wall); });
    lattice().forTiles(box.grown(lattice().cellSize()), [&](TileId neighbor) {
        built->storeys = built->storeys || surfaces_.tile(neighbor).layers() > 1;
    });
    if (built->walls.empty() && !built->storeys) {
        return nullptr;
    }

    constexpr int patchSide = 1 << Tile::patchShift;
    const Fixed listed = indexedReach + lattice().cellSize() * Fixed(patchSide * 0.71);
    for (int patch = 0; patch < Tile::patchesAcross * Tile::patchesAcross; ++patch) {
        const Column offset{patch % Tile::patchesAcross * patchSide, patch / Tile::patchesAcross * patchSide};
        const Vec2x centre = patchCentre(lattice().firstColumn(id) + offset);
        for (std::uint32_t wall = 0; wall < built->walls.size(); ++wall) {
            const std::int64_t squared = built->walls[wall].squaredDistance(centre);
            if (squared <= wideSquare(listed)) {
                built->entries.push_back({Fixed::saturated(integerSqrt(squared)), wall});
            }
        }
        std::sort(built->entries.begin() + built->patchStarts[patch], built->entries.end(),
                  [](Tile::Entry a, Tile::Entry b) {
                      return std::tie(a.distance, a.wall) < std::tie(b.distance, b.wall);
                  });
        if (built->entries.size() > built->patchStarts[patch]) {
            const int steps = built->entries[built->patchStarts[patch]].distance.raw() >> Tile::nearnessShift;
            built->nearness[patch] = static_cast<std::uint8_t>(std::max(UINT8_MAX - steps, 0));
        }
        built->patchStarts[patch + 1] = static_cast<std::uint32_t>(built->entries.size());
    }
    return built;
}

} // namespace muster
