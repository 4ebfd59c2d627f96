#include "core/bake/wall_base.h"

#include <algorithm>

namespace muster {
namespace {

/// Ground may rise by a stair's step, and at this gradient, between two columns. More is a cliff.
constexpr Fixed groundStep = 0.3;
constexpr Fixed steepestGround = 1.5;

/// A wall that is drawn flush with a platform's edge may miss it by this many metres.
constexpr double flushTolerance = 0.05;

/// A mesh's floor with less room above it is the inside of a closed shape, such as a plinth.
constexpr Fixed lowestRoom = 1.5;

/// A raised surface that runs on this far is ground rather than a roof.
constexpr Fixed widestTower = 48;
/// The same, where the edge of the map ends it first.
constexpr Fixed narrowestTerrace = 8;
/// Out of the eight compass directions. A rampart continues in two of them.
constexpr int waysOfATerrace = 3;

const Cell& cellIn(const CellTile& tile, Column column, int layer) {
    static constexpr Cell none;
    return layer < tile.layers() ? tile.cells[slotOf(column, layer)] : none;
}

} // namespace

WallBaseFinder::WallBaseFinder(const WorldData& world, const BaseMap& baseMap, const DrawnShapes& shapes)
    : world_(world), baseMap_(baseMap), shapes_(shapes) {}

WallBase WallBaseFinder::along(std::span<const Vec2x> outline) {
    Samples samples = sample(outline);
    climbOutOfHollows(samples);
    bool onBlocks = false;
    while (climbOntoBlocks(samples)) {
        onBlocks = true;
    }
    std::erase_if(samples, [](const Sample& each) { return each.height == skyHeight; });
    if (samples.empty()) {
        return {};
    }
    const Fixed low = std::ranges::min(samples, {}, &Sample::height).height;
    WallBase base{low, low, buriedTo(samples)};
    for (const Stretch stretch : stretchesOf(samples)) {
        const auto [lowest, highest] = std::ranges::minmax(stretch, {}, &Sample::height);
        const bool isGround =
            lowest.height == low ||
            std::ranges::any_of(stretch, [&](const Sample& each) { return isOnTerrain(each); }) ||
            (!onBlocks && highest.height > base.high && !isTowerTop(stretch));
        if (isGround) {
            base.high = max(base.high, highest.height);
        }
    }
    return base;
}

const Cell& WallBaseFinder::bareCell(Column column, int layer) {
    const TileId tile = world_.lattice.tileOf(column);
    if (shapes_.in(tile).blocks.empty()) {
        return cellIn(*world_.tiles[indexOf(tile)], column, layer);
    }
    std::shared_ptr<const CellTile>& bare = bareTiles_[tile];
    if (!bare) {
        bare = bakeCells(baseMap_, {}, tile).tile;
    }
    return cellIn(*bare, column, layer);
}

WallBaseFinder::Samples WallBaseFinder::sample(std::span<const Vec2x> outline) {
    const Lattice& lattice = world_.lattice;
    Samples samples;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2x edge = outline[(i + 1) % outline.size()] - outline[i];
        const Vec2x direction = unit(edge);
        for (Fixed along = 0, whole = length(edge); along <= whole; along += lattice.cellSize()) {
            const Vec2x at = lattice.bounds().nearestTo(outline[i] + direction * along);
            const Column column = lattice.columnAt(at);
            samples.push_back({at, column, bareCell(column, 0).height});
        }
    }
    return samples;
}

/// A mesh that is set on a floor is hollow, and the floor goes on inside it.
void WallBaseFinder::climbOutOfHollows(Samples& samples) {
    const auto isCovered = [&](const Sample& each) {
        const Cell& floor = bareCell(each.column, 0);
        return floor.exists() && floor.ceiling() - floor.height < lowestRoom &&
               bareCell(each.column, 1).exists();
    };
    const auto covered = std::ranges::find_if(samples, isCovered);
    if (covered == samples.end()) {
        return;
    }
    // The columns of its sides are solid to its top.
    const Fixed top = covered->height + lowestRoom;
    const Fixed side = bareCell(covered->column, 1).height - groundStep;
    if (std::ranges::all_of(
            samples, [&](const Sample& each) { return isCovered(each) || each.height >= min(top, side); })) {
        for (Sample& each : samples) {
            each.height = bareCell(each.column, isCovered(each) ? 1 : 0).height;
        }
    }
}

void WallBaseFinder::forBlocksAt(const Sample& sample, const auto& visit) const {
    for (const SolidBlock* block : shapes_.in(world_.lattice.tileOf(sample.column)).blocks) {
        if (const std::optional<Interval> span = block->spanAt(as<double>(sample.at), flushTolerance)) {
            visit(block, as<Fixed>(span->low), as<Fixed>(span->high));
        }
    }
}

std::set<const SolidBlock*> WallBaseFinder::blocksRestingOn(const Samples& samples) const {
    std::set<const SolidBlock*> resting;
    for (const Sample& sample : samples) {
        forBlocksAt(sample, [&](const SolidBlock* block, Fixed underside, Fixed top) {
            if (sample.height == skyHeight ||
                (underside <= sample.height + groundStep && top > sample.height)) {
                resting.insert(block);
            }
        });
    }
    return resting;
}

/// Raises the samples by one storey of blocks, if those that rest on them cover them all.
bool WallBaseFinder::climbOntoBlocks(Samples& samples) const {
    const std::set<const SolidBlock*> resting = blocksRestingOn(samples);
    if (resting.empty()) {
        return false;
    }
    // The height that they reach everywhere. A block that is lower somewhere is sunk in the platform.
    Fixed platform = skyHeight;
    for (const Sample& sample : samples) {
        std::optional<Fixed> highestTop;
        forBlocksAt(sample, [&](const SolidBlock* block, Fixed /*underside*/, Fixed top) {
            highestTop = resting.contains(block) ? max(highestTop.value_or(top), top) : highestTop;
        });
        if (!highestTop && sample.height != skyHeight) {
            return false;
        }
        platform = min(platform, highestTop.value_or(skyHeight));
    }
    bool rose = false;
    for (Sample& sample : samples) {
        Fixed lowestTop = skyHeight;
        forBlocksAt(sample, [&](const SolidBlock* block, Fixed /*underside*/, Fixed top) {
            lowestTop = resting.contains(block) && top >= platform ? min(lowestTop, top) : lowestTop;
        });
        if (lowestTop != skyHeight && (sample.height == skyHeight || lowestTop > sample.height)) {
            sample.height = lowestTop;
            rose = true;
        }
    }
    return rose;
}

bool WallBaseFinder::isCliff(Column from, Column to, Fixed rise) const {
    // Across a void, the ground on either side must be about level.
    const Fixed apart = length(world_.lattice.centreOf(to) - world_.lattice.centreOf(from));
    return abs(rise) > groundStep + min(apart, world_.lattice.cellSize() * 2) * steepestGround;
}

/// First turns the ring of samples to start at a cliff, so that no stretch is cut in two.
std::vector<WallBaseFinder::Stretch> WallBaseFinder::stretchesOf(Samples& samples) const {
    const auto parts = [&](const Sample& a, const Sample& b) {
        return isCliff(a.column, b.column, b.height - a.height);
    };
    if (const auto cliff = std::ranges::adjacent_find(samples, parts); cliff != samples.end()) {
        std::ranges::rotate(samples, cliff + 1);
    }
    std::vector<Stretch> stretches;
    for (auto first = samples.begin(); first != samples.end();) {
        auto last = std::adjacent_find(first, samples.end(), parts);
        last += last != samples.end() ? 1 : 0;
        stretches.emplace_back(first, last);
        first = last;
    }
    return stretches;
}

bool WallBaseFinder::isOnTerrain(const Sample& sample) const {
    const Heightmap& terrain = baseMap_.scenery.terrain;
    const Vec2<float> centre = as<float>(world_.lattice.centreOf(sample.column));
    return !terrain.empty() && abs(sample.height - as<Fixed>(terrain.heightAt(centre))) < flushTolerance;
}

/// Looks out over the mesh from the middle of a stretch. From a tower, nearly every way soon ends in a drop.
bool WallBaseFinder::isTowerTop(Stretch stretch) {
    const Lattice& lattice = world_.lattice;
    const Sample& middle = stretch[stretch.size() / 2];
    int drops = 0;
    int open = 0;
    for (const Column way : compass) {
        const Fixed stride = length(lattice.centreOf(way) - lattice.centreOf({}));
        Fixed level = middle.height;
        Fixed gone = 0;
        bool dropped = false;
        for (Column at = middle.column; !dropped && gone < widestTower; at = at + way, gone += stride) {
            if (!lattice.has(at + way) || !bareCell(at + way, 0).exists()) {
                break;
            }
            // Anything that stands on the surface is ignored.
            const Fixed rise = bareCell(at + way, 0).height - level;
            const bool cliff = isCliff(at, at + way, rise);
            dropped = cliff && rise < 0;
            level += cliff ? Fixed(0) : rise;
        }
        drops += dropped ? 1 : 0;
        open += !dropped && gone >= narrowestTerrace ? 1 : 0;
    }
    return drops > 0 && open < waysOfATerrace;
}

Fixed WallBaseFinder::buriedTo(const Samples& samples) const {
    std::vector<Fixed> heights;
    heights.reserve(samples.size());
    for (const Sample& each : samples) {
        heights.push_back(
            cellIn(*world_.tiles[indexOf(world_.lattice.tileOf(each.column))], each.column, 0).height);
    }
    const auto lowestQuarter = heights.begin() + std::ssize(heights) / 4;
    std::ranges::nth_element(heights, lowestQuarter);
    return *lowestQuarter == skyHeight ? -skyHeight : *lowestQuarter;
}

} // namespace muster
