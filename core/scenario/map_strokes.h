// What a designer brushes onto a map. A stroke is kept as its path, so it takes one line of a file, leaves
// the ground's own files alone, and can be moved, changed or deleted later.
#pragma once

#include "core/scenario/map_sources.h"

namespace muster {

inline constexpr Interval brushRadiusRange{0.25, 500};
inline constexpr std::size_t mostStrokePoints = 1'000;

enum class SculptKind : std::uint8_t { Raise, Lower, Smooth, Flatten };

constexpr std::string_view enumName(SculptKind kind) {
    switch (kind) {
    case SculptKind::Raise:
        return "raise";
    case SculptKind::Lower:
        return "lower";
    case SculptKind::Smooth:
        return "smooth";
    case SculptKind::Flatten:
        return "flatten";
    }
    return {};
}

struct SculptStroke {
    SculptKind kind = SculptKind::Raise;
    Polygon path{};
    double radius = 5;
    double amount = 1;
    double level = 0;
    EditorInfo editor{};

    bool operator==(const SculptStroke&) const = default;

    static void describe(auto& field) {
        field(&SculptStroke::kind, "kind", "What it does to the ground.").required();
        field(&SculptStroke::radius, "radius", Unit::Metres, brushRadiusRange,
              "Its effect fades to nothing this far from its path.");
        field(&SculptStroke::amount, "amount", Unit::Metres, {0, 1000},
              "How far it raises or lowers the ground on its path.");
        field(&SculptStroke::level, "level", Unit::Metres, heightRange, "The height that it flattens to.");
        field(&SculptStroke::path, "path", Unit::Metres, coordinateRange,
              "The points that the brush went through.")
            .count(1, mostStrokePoints)
            .required();
        describeEditorInfo<SculptStroke>(field);
    }
};

struct PaintStroke {
    std::string kind{};
    Polygon path{};
    double radius = 3;
    EditorInfo editor{};

    /// A single point is one leg, with no length.
    void forEachLeg(const auto& visit) const {
        for (std::size_t to = path.size() > 1 ? 1 : 0; to < path.size(); ++to) {
            visit(path[to == 0 ? 0 : to - 1], path[to]);
        }
    }

    bool operator==(const PaintStroke&) const = default;

    static void describe(auto& field) {
        field(&PaintStroke::kind, "kind",
              "The kind of area that it paints on the lowest surface. `plain` erases.")
            .required();
        field(&PaintStroke::radius, "radius", Unit::Metres, brushRadiusRange, "Half its width.");
        field(&PaintStroke::path, "path", Unit::Metres, coordinateRange,
              "The points that the brush went through.")
            .count(1, mostStrokePoints)
            .required();
        describeEditorInfo<PaintStroke>(field);
    }
};

} // namespace muster
