// What a struct needs in order to declare authored fields: units, ranges and the compound value types.
//
// A struct lists its fields in `describe`, and a member's initialiser is the field's default. The member's
// type picks the form of the declaration:
//
//     field(&S::speed, "speed", Unit::MetresPerSecond, {0, 100}, "Help.");  // anything made of numbers
//     field(&S::model, "model", "Help.");                                   // an enum that has `enumName`
//     field(&S::file, "file", "Help.").required();                          // anything else
//
// Made of numbers: double, integers, TeamId, Point, Vec2d, Vec3d, Interval, Bounds, Polygon, Factors, and
// vectors of int. Anything else: bool, std::string, Names, FilePath, ArchetypeId, a described
// struct, and a vector of those structs. Any but a vector may be a std::optional. `.count(least, most)`
// limits a vector's length.
#pragma once

#include "core/base/enums.h"
#include "core/math/ids.h"
#include "core/math/vec.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace muster {

enum class Unit : std::uint8_t {
    None,
    Metres,
    MetresPerSecond,
    MetresPerSecondSquared,
    Seconds,
    PerSecond,
    Degrees,
    DegreesPerSecond,
    Kilograms,
    Hertz,
    HitPoints,
};

/// "m/s". Empty for `Unit::None`.
std::string_view symbolOf(Unit unit);

/// Both ends are included.
struct Interval {
    double low = 0;
    double high = 0;

    bool operator==(const Interval&) const = default;
};

/// Where anything may lie. A map is far smaller than this, but need not be near the origin.
inline constexpr Interval coordinateRange{-1e7, 1e7};
inline constexpr Interval scaleRange{0.25, 4};
inline constexpr Interval teamRange{0, 255};

/// A place on the map: on the walkable surface nearest `z` or, without one, on the lowest.
struct Point {
    Vec2d xy;
    std::optional<double> z = std::nullopt;

    bool operator==(const Point&) const = default;
};

struct Bounds {
    Vec2d min;
    Vec2d max;

    Vec2d size() const { return max - min; }
    Vec2d centre() const { return (min + max) / 2.0; }
    bool contains(Vec2d p) const { return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y; }

    bool operator==(const Bounds&) const = default;
};

/// May be concave, and wound either way.
using Polygon = std::vector<Vec2d>;

using Names = std::vector<std::string>;
/// A number for each of some names.
using Factors = std::map<std::string, double, std::less<>>;

struct FilePath {
    /// Absolute once read, so it can be opened as it is.
    std::filesystem::path path;
    /// Whether it is saved relative to the scenario, wherever that is saved.
    bool relative = true;

    bool operator==(const FilePath&) const = default;
};

} // namespace muster
