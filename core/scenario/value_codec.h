// How each C++ type that a field may have maps to a FieldKind and a Value.
#pragma once

#include "core/scenario/schema.h"

namespace muster {

/// A specialisation has `kind`, `toValue`, `fromValue` and, where they apply, `length` or `choices`.
template <typename T>
struct ValueCodec;

/// For the types that a Value holds as they are, or after a cast.
template <typename T, typename Held, FieldKind Kind>
struct CastCodec {
    static constexpr FieldKind kind = Kind;
    static Value toValue(const T& member) { return static_cast<Held>(member); }
    static T fromValue(const Value& value) { return static_cast<T>(std::get<Held>(value)); }
};

template <std::integral T>
struct ValueCodec<T> : CastCodec<T, std::int64_t, FieldKind::Integer> {};

template <NamedEnum T>
struct ValueCodec<T> : CastCodec<T, std::int64_t, FieldKind::Choice> {
    static constexpr auto choices = enumNames<T>;
};

/// An id.
template <typename T>
    requires(std::is_enum_v<T> && !NamedEnum<T>)
struct ValueCodec<T> : CastCodec<T, std::int64_t, FieldKind::Integer> {};

template <>
struct ValueCodec<ArchetypeId> : CastCodec<ArchetypeId, std::int64_t, FieldKind::ArchetypeName> {};

template <>
struct ValueCodec<bool> : CastCodec<bool, bool, FieldKind::Bool> {};

template <>
struct ValueCodec<double> : CastCodec<double, double, FieldKind::Real> {};

template <>
struct ValueCodec<std::string> : CastCodec<std::string, std::string, FieldKind::Text> {};

template <>
struct ValueCodec<FilePath> : CastCodec<FilePath, FilePath, FieldKind::File> {};

template <>
struct ValueCodec<Polygon> : CastCodec<Polygon, Polygon, FieldKind::Corners> {};

template <>
struct ValueCodec<Names> : CastCodec<Names, Names, FieldKind::NameList> {};

template <>
struct ValueCodec<Factors> : CastCodec<Factors, Factors, FieldKind::FactorMap> {};

template <std::integral T>
struct ValueCodec<std::vector<T>> {
    static constexpr FieldKind kind = FieldKind::Integers;
    static Value toValue(const std::vector<T>& list) { return Numbers(list.begin(), list.end()); }
    static std::vector<T> fromValue(const Value& value) {
        return {std::get<Numbers>(value).begin(), std::get<Numbers>(value).end()};
    }
};

template <typename T, FieldKind Kind, std::size_t Least, std::size_t Most = Least>
struct TupleCodec {
    static constexpr FieldKind kind = Kind;
    static constexpr Field::Length length{Least, Most};
    static T fromValue(const Value& value) { return ValueCodec<T>::fromNumbers(std::get<Numbers>(value)); }
};

template <>
struct ValueCodec<Vec2d> : TupleCodec<Vec2d, FieldKind::Point, 2> {
    static Value toValue(Vec2d v) { return Numbers{v.x, v.y}; }
    static Vec2d fromNumbers(const Numbers& n) { return {n[0], n[1]}; }
};

template <>
struct ValueCodec<Vec3d> : TupleCodec<Vec3d, FieldKind::Point, 3> {
    static Value toValue(Vec3d v) { return Numbers{v.x, v.y, v.z}; }
    static Vec3d fromNumbers(const Numbers& n) { return {n[0], n[1], n[2]}; }
};

template <>
struct ValueCodec<Point> : TupleCodec<Point, FieldKind::Point, 2, 3> {
    static Value toValue(const Point& p) {
        return p.z ? Numbers{p.xy.x, p.xy.y, *p.z} : Numbers{p.xy.x, p.xy.y};
    }
    static Point fromNumbers(const Numbers& n) {
        return {{n[0], n[1]}, n.size() > 2 ? std::optional(n[2]) : std::nullopt};
    }
};

template <>
struct ValueCodec<Interval> : TupleCodec<Interval, FieldKind::Interval, 2> {
    static Value toValue(Interval i) { return Numbers{i.low, i.high}; }
    static Interval fromNumbers(const Numbers& n) { return {n[0], n[1]}; }
};

template <>
struct ValueCodec<Bounds> : TupleCodec<Bounds, FieldKind::Bounds, 4> {
    static Value toValue(const Bounds& b) { return Numbers{b.min.x, b.min.y, b.max.x, b.max.y}; }
    static Bounds fromNumbers(const Numbers& n) { return {{n[0], n[1]}, {n[2], n[3]}}; }
};

template <typename T>
struct ValueCodec<std::optional<T>> : ValueCodec<T> {
    static Value toValue(const std::optional<T>& member) {
        return member ? ValueCodec<T>::toValue(*member) : Value{};
    }
    static std::optional<T> fromValue(const Value& value) {
        if (std::holds_alternative<std::monostate>(value)) {
            return std::nullopt;
        }
        return ValueCodec<T>::fromValue(value);
    }
};

} // namespace muster
