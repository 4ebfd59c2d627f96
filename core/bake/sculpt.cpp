#include "core/bake/sculpt.h"

#include <algorithm>
#include <span>

namespace muster {
namespace {

/// The samples of a heightmap that lie in a box, or next to it. Both ends are included.
struct SampleWindow {
    Column low;
    Column high;

    SampleWindow(const Heightmap& terrain, Vec2d from, Vec2d to) {
        const auto sampleAt = [&](Vec2d point, double margin) {
            const Vec2d offset = point - as<double>(terrain.corner);
            return Column{
                static_cast<int>(
                    std::clamp(offset.x / terrain.spacing.x + margin, 0.0, terrain.columns - 1.0)),
                static_cast<int>(std::clamp(offset.y / terrain.spacing.y + margin, 0.0, terrain.rows - 1.0))};
        };
        low = sampleAt(from, -1);
        high = sampleAt(to, 2);
    }

    int width() const { return high.x - low.x + 1; }
    std::size_t size() const { return static_cast<std::size_t>(width()) * (high.y - low.y + 1); }
    std::size_t slotOf(int x, int y) const {
        return static_cast<std::size_t>(y - low.y) * width() + (x - low.x);
    }

    void forEach(const auto& visit) const {
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                visit(x, y);
            }
        }
    }
};

SampleWindow windowAround(const Heightmap& terrain, std::span<const Vec2d> points, double radius,
                          Vec2d origin) {
    const auto [west, east] = std::ranges::minmax(points, {}, &Vec2d::x);
    const auto [south, north] = std::ranges::minmax(points, {}, &Vec2d::y);
    return {terrain, Vec2d{west.x - radius, south.y - radius} - origin,
            Vec2d{east.x + radius, north.y + radius} - origin};
}

/// The first has no length.
std::array<Vec2d, 2> legTo(const SculptStroke& stroke, std::size_t point) {
    return {stroke.path[point == 0 ? 0 : point - 1], stroke.path[point]};
}

int passesOf(const SculptStroke& stroke, const Heightmap& terrain) {
    const double samplesAcross = 2 * stroke.radius / terrain.spacing.x;
    return stroke.kind == SculptKind::Smooth ? static_cast<int>(std::clamp(samplesAcross, 2.0, 40.0)) : 1;
}

/// 1 on the path, and 0 from the radius on. A path that crosses itself counts once.
std::vector<float> weightsOf(const SculptStroke& stroke, const Heightmap& terrain, const SampleWindow& window,
                             Vec2d origin) {
    // Flattening makes a plateau, and needs a level middle.
    const double core = stroke.kind == SculptKind::Flatten ? 0.6 : 0;
    std::vector<float> weights(window.size());
    for (std::size_t index = 0; index < stroke.path.size(); ++index) {
        const std::array ends = legTo(stroke, index);
        const Vec2d leg = ends[1] - ends[0];
        windowAround(terrain, ends, stroke.radius, origin).forEach([&](int x, int y) {
            const Vec2d offset = origin + as<double>(terrain.vertex(x, y).xy()) - ends[0];
            const double along = std::clamp(dot(offset, leg) / max(dot(leg, leg), 1e-12), 0.0, 1.0);
            const double nearness =
                std::clamp((1 - length(offset - leg * along) / stroke.radius) / (1 - core), 0.0, 1.0);
            float& weight = weights[window.slotOf(x, y)];
            weight = std::max(weight, static_cast<float>(nearness * nearness * (3 - 2 * nearness)));
        });
    }
    return weights;
}

} // namespace

Heightmap levelHeightmap(const Box2x& bounds) {
    const Vec2d size = as<double>(bounds.high - bounds.low);
    const double spacing = max(0.5, max(size.x, size.y) / 512);
    const int columns = static_cast<int>(std::ceil(size.x / spacing)) + 1;
    const int rows = static_cast<int>(std::ceil(size.y / spacing)) + 1;
    return {columns, rows, as<float>(bounds.low),
            as<float>(Vec2d{size.x / (columns - 1), size.y / (rows - 1)}),
            std::vector<float>(static_cast<std::size_t>(columns) * rows)};
}

void sculpt(Heightmap& terrain, const SculptStroke& stroke, Vec2d origin) {
    const SampleWindow window = windowAround(terrain, stroke.path, stroke.radius, origin);
    const std::vector<float> weights = weightsOf(stroke, terrain, window, origin);
    const auto heightAt = [&](int x, int y) {
        return terrain.vertex(std::clamp(x, 0, terrain.columns - 1), std::clamp(y, 0, terrain.rows - 1)).z;
    };
    const auto wanted = [&](int x, int y) -> double {
        switch (stroke.kind) {
        case SculptKind::Smooth:
            return (heightAt(x, y) + heightAt(x - 1, y) + heightAt(x + 1, y) + heightAt(x, y - 1) +
                    heightAt(x, y + 1)) /
                   5;
        case SculptKind::Flatten:
            return stroke.level;
        case SculptKind::Raise:
            return heightAt(x, y) + stroke.amount;
        case SculptKind::Lower:
            return heightAt(x, y) - stroke.amount;
        }
        return heightAt(x, y);
    };
    const int passes = passesOf(stroke, terrain);
    std::vector<float> next(window.size());
    for (int pass = 0; pass < passes; ++pass) {
        window.forEach([&](int x, int y) {
            const auto target =
                static_cast<float>(std::clamp(wanted(x, y), heightRange.low, heightRange.high));
            next[window.slotOf(x, y)] = std::lerp(heightAt(x, y), target, weights[window.slotOf(x, y)]);
        });
        window.forEach([&](int x, int y) {
            terrain.heights[static_cast<std::size_t>(y) * terrain.columns + x] = next[window.slotOf(x, y)];
        });
    }
}

std::size_t samplesVisited(const Heightmap& terrain, const SculptStroke& stroke, Vec2d origin) {
    std::size_t samples =
        windowAround(terrain, stroke.path, stroke.radius, origin).size() * passesOf(stroke, terrain);
    for (std::size_t index = 0; index < stroke.path.size(); ++index) {
        samples += windowAround(terrain, legTo(stroke, index), stroke.radius, origin).size();
    }
    return samples;
}

void keyByHeights(std::vector<Hash>& tileKeys, const Lattice& lattice, const Heightmap& terrain) {
    for (std::size_t tile = 0; tile < tileKeys.size() && !terrain.empty(); ++tile) {
        const Box2x box = lattice.boxOf(static_cast<TileId>(tile));
        const SampleWindow window(terrain, as<double>(box.low), as<double>(box.high));
        for (int y = window.low.y; y <= window.high.y; ++y) {
            const auto row =
                std::span(terrain.heights)
                    .subspan(static_cast<std::size_t>(y) * terrain.columns + window.low.x, window.width());
            tileKeys[tile] = hashBytes(std::as_bytes(row), tileKeys[tile]);
        }
    }
}

} // namespace muster
