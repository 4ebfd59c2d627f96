#include "core/navigation/mobility.h"

namespace muster {
namespace {

Fixed roundedRadius(Fixed radius) {
    constexpr std::int64_t perMetre = 20;
    const std::int64_t grains = (radius.raw() * perMetre - perMetre + Fixed::one - 1) / Fixed::one;
    return Fixed::saturated((grains * Fixed::one + perMetre / 2) / perMetre);
}

} // namespace

Mobility::Mobility(World world, const Body& body, std::span<const Fixed> areaCosts)
    : world_(std::move(world)),
      wallIndex_(&world_.wallIndex(body)),
      body_{roundedRadius(body.radius), WalkLimits::of(body).height, body.step, body.slope},
      flies_(body.stance == Stance::Airborne) {
    for (const AreaKind& area : world_.data().areas) {
        const Fixed weight = weights_.size() < areaCosts.size() ? areaCosts[weights_.size()] : area.cost;
        weights_.push_back(weight);
        alike_ = alike_ && weight == weights_.front() && weight > 0;
        leastWeight_ = weight > 0 ? min(leastWeight_, weight) : leastWeight_;
    }
}

Mobility Mobility::in(World world) const {
    Mobility other = *this;
    other.world_ = std::move(world);
    return other;
}

Sight Mobility::sight(Fixed radius, Fixed margin, std::optional<TeamId> team) const {
    Body body = body_;
    body.radius = radius;
    body.team = team;
    return {*wallIndex_, world_.footprints(), body, margin, flies_};
}

Cost Mobility::lineCost(Vec3x from, Vec3x to) const {
    const Fixed whole = distanceBetween(from, to);
    if (alike_) {
        return costOf(whole, leastWeight_);
    }
    const Vec2x direction = unit(to.xy() - from.xy());
    const Fixed stride = lattice().cellSize();
    std::int64_t sum = 0;
    Fixed height = from.z;
    for (Fixed done = 0; done < whole;) {
        Fixed stretch = min(stride, whole - done);
        const Vec2x point = from.xy() + direction * (done + stretch * 0.5);
        const TileId tile = lattice().tileAt(point);
        const CellId id = surfaces().nearestCell(withHeight(point, height));
        if (id == CellId::None || weight(surfaces().cell(id).area) == 0) {
            return impassable;
        }
        if (surfaces().isOneArea(tile)) {
            stretch = clamp(distanceToLeave(lattice().boxOf(tile), point, direction) - stride, stretch,
                            whole - done);
        }
        height = surfaces().cell(id).height;
        sum += std::int64_t{stretch.raw()} * weight(surfaces().cell(id).area).raw();
        done += stretch;
    }
    return static_cast<Cost>(std::min<std::int64_t>(sum >> 24, impassable));
}

Vec3x Mobility::grounded(Vec3x feet) const {
    const CellId cell = surfaces().cellUnder(feet, body_);
    return cell == CellId::None ? feet : withHeight(feet.xy(), surfaces().cell(cell).height);
}

} // namespace muster
