#include "core/agents/pattern.h"

#include "core/math/trig.h"
#include "core/world/outline.h"

namespace muster {

Pattern::Pattern(const Generator& generator, std::size_t count, double spacing, RandomStream random)
    : generator_(generator),
      count_(std::max<std::size_t>(count, 1)),
      spacing_(spacing),
      facing_(directionAtDegrees(generator.yaw)),
      files_(generator.columns.value_or(integerSqrt(count_ - 1) + 1)),
      lastRank_((count_ - 1) / files_),
      random_(random),
      box_{{-generator.radius, -generator.radius}, {generator.radius, generator.radius}},
      ringRadius_(generator.radius) {
    if (generator.polygon) {
        for (const Vec2d corner : *generator.polygon) {
            outline_.push_back(as<Fixed>(corner));
        }
        const Box2x box = boxAround(outline_);
        box_ = {as<double>(box.low), as<double>(box.high)};
    }
}

std::optional<Spot> Pattern::next() {
    const std::size_t index = offered_++;
    Vec2d offset;
    switch (generator_.shape) {
    case GeneratorShape::Ring:
        return onRing(index);
    case GeneratorShape::Area:
        return inArea();
    case GeneratorShape::Grid:
        offset = inRanks(index, files_, spacing_, lastRank_);
        break;
    case GeneratorShape::Line:
        offset = onLine(index);
        break;
    case GeneratorShape::Formation:
        offset = formationSlot(generator_.formation, index, count_) * spacing_;
        break;
    }
    return Spot{generator_.position.xy + rotated(offset, facing_), generator_.yaw};
}

double Pattern::leastDistance() const {
    const bool standsInRanks =
        generator_.shape == GeneratorShape::Grid || generator_.shape == GeneratorShape::Line;
    return standsInRanks ? spacing_ : 0;
}

/// Centred on a block whose last rank is `lastRank`.
Vec2d Pattern::inRanks(std::size_t index, std::size_t files, double apart, std::size_t lastRank) const {
    const auto fromMiddle = [](std::size_t nth, std::size_t last) {
        return (static_cast<double>(last) / 2) - static_cast<double>(nth);
    };
    return {fromMiddle(index / files, lastRank) * spacing_, fromMiddle(index % files, files - 1) * apart};
}

Vec2d Pattern::onLine(std::size_t index) const {
    if (!generator_.length) {
        return inRanks(index, count_, spacing_, 0);
    }
    constexpr double rounding = 1e-9;
    const double length = *generator_.length;
    const std::size_t files = std::min(count_, static_cast<std::size_t>((length / spacing_) + rounding) + 1);
    return inRanks(index, files, files > 1 ? length / static_cast<double>(files - 1) : 0, 0);
}

Spot Pattern::onRing(std::size_t index) {
    if (index == ringStart_ + ringSize_) {
        ringRadius_ += index > 0 ? spacing_ : 0;
        ringStart_ = index;
        // Six for each spacing of radius, and not 2 pi, keeps even a small ring's chords a spacing long.
        const auto room = static_cast<std::size_t>(6 * ringRadius_ / spacing_);
        ringSize_ = std::clamp<std::size_t>(room, 1, index < count_ ? count_ - index : count_);
    }
    const double degrees = 360.0 * static_cast<double>(index - ringStart_) / static_cast<double>(ringSize_);
    return {generator_.position.xy + directionAtDegrees(degrees) * ringRadius_, degrees + generator_.yaw};
}

std::optional<Spot> Pattern::inArea() {
    const Vec2d offset{random_.between(box_.min.x, box_.max.x), random_.between(box_.min.y, box_.max.y)};
    const bool inside =
        outline_.empty() ? length(offset) <= generator_.radius : encloses(outline_, as<Fixed>(offset));
    return inside ? std::optional(Spot{generator_.position.xy + offset, generator_.yaw}) : std::nullopt;
}

} // namespace muster
