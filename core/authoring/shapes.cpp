// Each kind says where its points are, in `visitPoints`, and what else a transform changes, in `adjust`.
#include "core/authoring/shapes.h"

#include "core/authoring/castle_edits.h"
#include "core/bake/mesh_file.h"
#include "core/math/trig.h"

#include <algorithm>
#include <cmath>

namespace muster {
namespace {

/// A point inside an object.
struct ObjectPoint {
    double* x = nullptr;
    double* y = nullptr;
    /// Null where it lies on the lowest ground.
    double* z = nullptr;
    /// Set where it may be given a height, or lose it.
    Point* point = nullptr;
    /// A goal, which a transform leaves alone.
    bool stays = false;
};

using PointVisitor = std::function<void(const ObjectPoint&)>;

void pointsOf(Vec2d& at, const PointVisitor& visit) {
    visit({&at.x, &at.y});
}
void pointsOf(Vec3d& at, const PointVisitor& visit) {
    visit({&at.x, &at.y, &at.z});
}
void pointsOf(Point& at, const PointVisitor& visit, bool stays = false) {
    visit({&at.xy.x, &at.xy.y, at.z ? &*at.z : nullptr, &at, stays});
}

/// Null if it has none.
template <typename Item>
Bounds* triggerAreaIn([[maybe_unused]] Item& item) {
    Trigger* when = nullptr;
    if constexpr (std::is_same_v<Item, Spawner>) {
        when = item.when ? &*item.when : nullptr;
    } else if constexpr (requires { item.when; }) {
        when = &item.when;
    }
    return when != nullptr && when->entered ? &when->entered->area : nullptr;
}

void pointsOf(WaveOrder& order, const PointVisitor& visit) {
    for (Vec2d& waypoint : order.via) {
        visit({.x = &waypoint.x, .y = &waypoint.y, .stays = true});
    }
    if (order.goal) {
        pointsOf(*order.goal, visit, true);
    }
}

/// Null for a kind that has none.
template <typename Item>
auto* cornersIn(Item& item) {
    if constexpr (requires { item.polygon; }) {
        return &item.polygon;
    } else if constexpr (requires { item.path; }) {
        return &item.path;
    } else if constexpr (requires { item.via; }) {
        return item.goal ? &item.via : nullptr;
    } else {
        return static_cast<Polygon*>(nullptr);
    }
}

template <typename Item>
void visitPoints(Item& item, const PointVisitor& visit) {
    if (Polygon* corners = cornersIn(item)) {
        for (Vec2d& corner : *corners) {
            pointsOf(corner, visit);
        }
    }
    if constexpr (requires { item.position; }) {
        pointsOf(item.position, visit);
    }
    if constexpr (requires { item.from; }) {
        pointsOf(item.from, visit);
        pointsOf(item.to, visit);
    }
    if constexpr (requires { item.generators; }) {
        for (Generator& generator : item.generators) {
            pointsOf(generator.position, visit);
        }
        for (WaveOrder& order : item.orders) {
            pointsOf(order, visit);
        }
    }
    if constexpr (requires { item.goal; }) {
        if (item.goal) {
            pointsOf(*item.goal, visit, !std::is_same_v<Item, Order>);
        }
    }
    if (Bounds* area = triggerAreaIn(item)) {
        for (Vec2d* corner : {&area->min, &area->max}) {
            visit({.x = &corner->x, .y = &corner->y, .stays = std::is_same_v<Item, Spawner>});
        }
    }
}

/// A trigger's rectangle stays upright, so its corners may have changed places.
template <typename Item>
void sortCorners(Item& item) {
    if (Bounds* area = triggerAreaIn(item)) {
        const auto [a, b] = *area;
        *area = {{min(a.x, b.x), min(a.y, b.y)}, {max(a.x, b.x), max(a.y, b.y)}};
    }
}

void turn(double& angle, const Transform& transform) {
    if (transform.degrees != 0) {
        angle = roundToMillimetre(std::remainder(angle + transform.degrees, 360));
    }
}

void grow(double& size, const Transform& transform) {
    if (transform.scale != 1) {
        size = roundToMillimetre(size * transform.scale);
    }
}

template <typename Item>
void adjust(Item& item, const Transform& transform) {
    if constexpr (requires { item.yaw; }) {
        turn(item.yaw, transform);
    }
    if constexpr (requires { item.rotation; }) {
        turn(item.rotation, transform);
    }
    if constexpr (requires { item.width; }) {
        grow(item.width, transform);
    }
    if constexpr (requires { item.radius; }) {
        grow(item.radius, transform);
    }
    if constexpr (requires { item.base; }) {
        if (transform.shift.z != 0) {
            item.base = roundToMillimetre(item.base.value_or(transform.pivot.z) + transform.shift.z);
        }
    }
    if constexpr (std::is_same_v<Item, BoxSpec>) {
        grow(item.size.x, transform);
        grow(item.size.y, transform);
    } else if constexpr (std::is_same_v<Item, MeshSource>) {
        if (transform.scale != 1) {
            item.scale = unitsOf(item).scale * transform.scale;
        }
    } else if constexpr (std::is_same_v<Item, Generator>) {
        for (std::optional<double>* size : {&item.spacing, &item.length}) {
            if (*size) {
                grow(**size, transform);
            }
        }
        const Transform inPlace{.degrees = transform.degrees, .scale = transform.scale};
        for (Vec2d& corner : item.polygon ? std::span(*item.polygon) : std::span<Vec2d>()) {
            corner = roundToMillimetre(inPlace.apply(corner));
        }
    } else if constexpr (std::is_same_v<Item, Spawner>) {
        for (Generator& generator : item.generators) {
            adjust(generator, transform);
        }
    }
}

/// Calls `visit` with each of the objects' structs.
void forEachItem(auto& scenario, const ObjectSet& objects, const auto& visit) {
    for (const ObjectKind kind : enumValues<ObjectKind>) {
        if (const std::span<const ObjectId> chosen = objects.ofKind(kind);
            isPlaced(kind) && !chosen.empty()) {
            visitList(scenario, kind, [&](auto& list) {
                for (const ObjectId object : chosen) {
                    if (object.index < list.size()) {
                        visit(list[object.index]);
                    }
                }
            });
        }
    }
}

void forEachPoint(const Scenario& scenario, const ObjectSet& objects, const PointVisitor& visit) {
    forEachItem(scenario, objects, [&](auto copy) { visitPoints(copy, visit); });
}

Polygon& cornersOf(Scenario& scenario, ObjectId object) {
    return *visitList(scenario, object.kind, [&](auto& list) { return cornersIn(list.at(object.index)); });
}

} // namespace

std::vector<Point> handlesOf(const Scenario& scenario, ObjectId object) {
    std::vector<Point> handles;
    forEachPoint(scenario, object, [&](const ObjectPoint& at) {
        handles.push_back({{*at.x, *at.y}, at.z != nullptr ? std::optional(*at.z) : std::nullopt});
    });
    return handles;
}

void moveHandle(Scenario& scenario, ObjectId object, std::size_t handle, const Point& to) {
    std::size_t index = 0;
    const PointVisitor visit = [&](const ObjectPoint& at) {
        if (index++ == handle) {
            *at.x = roundToMillimetre(to.xy.x);
            *at.y = roundToMillimetre(to.xy.y);
            if (at.point != nullptr) {
                at.point->z = to.z ? std::optional(roundToMillimetre(*to.z)) : std::nullopt;
            }
        }
    };
    forEachItem(scenario, object, [&](auto& item) {
        visitPoints(item, visit);
        sortCorners(item);
    });
}

std::optional<std::size_t> cornerCountOf(const Scenario& scenario, ObjectId object) {
    std::optional<std::size_t> count;
    forEachItem(scenario, object, [&](const auto& item) {
        if (const Polygon* corners = cornersIn(item)) {
            count = corners->size();
        }
    });
    return count;
}

void insertCorner(Scenario& scenario, ObjectId object, std::size_t before, Vec2d at) {
    Polygon& corners = cornersOf(scenario, object);
    corners.insert(corners.begin() + static_cast<std::ptrdiff_t>(before), roundToMillimetre(at));
}

void removeCorner(Scenario& scenario, ObjectId object, std::size_t corner) {
    Polygon& corners = cornersOf(scenario, object);
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(corner));
}

Vec2d Transform::apply(Vec2d point) const {
    if (degrees == 0 && scale == 1) {
        return point + shift.xy();
    }
    const Vec2d offset = (point - pivot.xy()) * scale;
    const Vec2d along = headingOf(degrees);
    return pivot.xy() + along * offset.x + leftOf(along) * offset.y + shift.xy();
}

void transformObjects(Scenario& scenario, const ObjectSet& objects, const Transform& transform) {
    const PointVisitor visit = [&](const ObjectPoint& at) {
        if (!at.stays) {
            const Vec2d moved = roundToMillimetre(transform.apply({*at.x, *at.y}));
            *at.x = moved.x;
            *at.y = moved.y;
            if (at.z != nullptr && transform.shift.z != 0) {
                *at.z = roundToMillimetre(*at.z + transform.shift.z);
            }
        }
    };
    forEachItem(scenario, objects.with(fixturesOf(scenario, objects)), [&](auto& item) {
        visitPoints(item, visit);
        sortCorners(item);
        adjust(item, transform);
    });
}

std::optional<Bounds> boundsOf(const Scenario& scenario, const ObjectSet& objects) {
    std::optional<Bounds> bounds;
    forEachPoint(scenario, objects, [&](const ObjectPoint& at) {
        if (!at.stays) {
            const Bounds old = bounds.value_or(Bounds{{*at.x, *at.y}, {*at.x, *at.y}});
            bounds = {{min(old.min.x, *at.x), min(old.min.y, *at.y)},
                      {max(old.max.x, *at.x), max(old.max.y, *at.y)}};
        }
    });
    return bounds;
}

double roundToMillimetre(double number) {
    // Adding 0 turns -0 into 0.
    return std::round(std::clamp(number, coordinateRange.low, coordinateRange.high) * 1000) / 1000 + 0.0;
}

Vec2d headingOf(double degrees) {
    const double radians = toRadians(degrees);
    return {std::cos(radians), std::sin(radians)};
}

double degreesOf(Vec2d direction) {
    return toDegrees(std::atan2(direction.y, direction.x));
}

Polygon thickened(std::span<const Vec2d> line, double thickness) {
    Polygon outline(2 * line.size());
    for (std::size_t index = 0; index < line.size(); ++index) {
        const Vec2d in = unit(line[index] - line[index == 0 ? 0 : index - 1]);
        const Vec2d out = unit(line[std::min(index + 1, line.size() - 1)] - line[index]);
        const Vec2d along = unit(in + out);
        // A mitre, cut short at a hairpin.
        const Vec2d aside = leftOf(along) * (thickness / 2 / max(dot(along, index == 0 ? out : in), 0.3));
        outline[index] = roundToMillimetre(line[index] - aside);
        outline[outline.size() - 1 - index] = roundToMillimetre(line[index] + aside);
    }
    return outline;
}

} // namespace muster
