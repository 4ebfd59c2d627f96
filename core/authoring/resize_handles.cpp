#include "core/authoring/resize_handles.h"

#include "core/agents/spawning.h"
#include "core/authoring/shapes.h"

#include <algorithm>
#include <cmath>

namespace muster {
namespace {

/// Metres. A drag past the opposite edge stops here, and does not turn the map inside out.
constexpr double narrowestMap = 2;

/// From side to side, between the middles of its outermost agents. Empty for a shape that has no such width.
std::optional<double> frontageOf(const Generator& generator, PatternSize size) {
    const auto count = static_cast<double>(size.count);
    if (generator.shape == GeneratorShape::Grid) {
        const double files = generator.columns ? *generator.columns : std::ceil(std::sqrt(count));
        return (files - 1) * size.spacing;
    }
    return generator.shape == GeneratorShape::Line
               ? std::optional(generator.length.value_or((count - 1) * size.spacing))
               : std::nullopt;
}

bool isRound(const Generator& generator) {
    return generator.shape == GeneratorShape::Ring ||
           (generator.shape == GeneratorShape::Area && !generator.polygon);
}

/// Relative to its position.
Polygon resizePointsOf(const Generator& generator, PatternSize size) {
    const Vec2d left = leftOf(headingOf(generator.yaw));
    if (const std::optional<double> frontage = frontageOf(generator, size)) {
        const Vec2d flank = left * ((*frontage + size.spacing) / 2);
        return {flank, -flank};
    }
    if (isRound(generator)) {
        return {left * generator.radius, -left * generator.radius};
    }
    return generator.shape == GeneratorShape::Area ? generator.polygon.value_or(Polygon{}) : Polygon{};
}

void resizePattern(Generator& generator, PatternSize size, std::size_t handle, Vec2d offset) {
    const double width = 2 * std::abs(cross(headingOf(generator.yaw), offset));
    if (generator.shape == GeneratorShape::Grid) {
        generator.columns = static_cast<int>(
            std::clamp(std::round(width / size.spacing), 1.0, static_cast<double>(size.count)));
    } else if (generator.shape == GeneratorShape::Line) {
        generator.length = roundToMillimetre(max(width - size.spacing, 0.0));
    } else if (isRound(generator)) {
        generator.radius = roundToMillimetre(length(offset));
    } else if (generator.polygon) {
        generator.polygon->at(handle) = roundToMillimetre(offset);
    }
}

Bounds withCornerAt(Bounds box, std::size_t corner, Vec2d to) {
    if (corner == 0 || corner == 3) {
        box.min.x = min(to.x, box.max.x - narrowestMap);
    } else {
        box.max.x = max(to.x, box.min.x + narrowestMap);
    }
    if (corner < 2) {
        box.min.y = min(to.y, box.max.y - narrowestMap);
    } else {
        box.max.y = max(to.y, box.min.y + narrowestMap);
    }
    return box;
}

} // namespace

PatternSize patternSizeOf(const Scenario& scenario, const Spawner& spawner, const Generator& generator) {
    double weights = 0;
    for (const Generator& each : spawner.generators) {
        weights += each.weight;
    }
    const auto count = static_cast<std::size_t>(std::ceil(spawner.count * generator.weight / weights));
    return {std::max<std::size_t>(count, 1), generator.spacing.value_or(defaultSpacing(scenario, spawner))};
}

std::vector<ResizeHandle> resizeHandlesOf(const Scenario& scenario, ObjectId object, const Bounds& extent) {
    std::vector<ResizeHandle> handles;
    if (object.kind == ObjectKind::Map) {
        for (const Vec2d corner : cornersOfBox(scenario.map.bounds.value_or(extent))) {
            handles.push_back({corner, {corner}});
        }
    } else if (object.kind == ObjectKind::Spawner) {
        const Spawner& spawner = scenario.spawners.at(object.index);
        for (const Generator& generator : spawner.generators) {
            for (const Vec2d offset :
                 resizePointsOf(generator, patternSizeOf(scenario, spawner, generator))) {
                handles.push_back({generator.position.xy + offset, generator.position});
            }
        }
    }
    return handles;
}

void moveResizeHandle(Scenario& scenario, ObjectId object, const Bounds& extent, std::size_t handle,
                      Vec2d to) {
    if (object.kind == ObjectKind::Map) {
        scenario.map.bounds =
            withCornerAt(scenario.map.bounds.value_or(extent), handle, roundToMillimetre(to));
        return;
    }
    Spawner& spawner = scenario.spawners.at(object.index);
    for (Generator& generator : spawner.generators) {
        const PatternSize size = patternSizeOf(scenario, spawner, generator);
        const std::size_t count = resizePointsOf(generator, size).size();
        if (handle < count) {
            resizePattern(generator, size, handle, to - generator.position.xy);
            return;
        }
        handle -= count;
    }
}

} // namespace muster
