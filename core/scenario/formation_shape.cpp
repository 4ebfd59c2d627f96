#include "core/scenario/formation_shape.h"

namespace muster {
namespace {

std::size_t squareRootUp(std::size_t value) {
    return value == 0 ? 1 : integerSqrt(value - 1) + 1;
}

/// A line is about nine times as wide as it is deep, and a column four times as deep as it is wide.
std::size_t filesOf(FormationShape shape, std::size_t count) {
    if (shape == FormationShape::Line) {
        return std::clamp<std::size_t>(count, 1, squareRootUp(count * 9));
    }
    return squareRootUp(shape == FormationShape::Column ? count / 4 : count);
}

} // namespace

Vec2d formationSlot(FormationShape shape, std::size_t index, std::size_t count) {
    const bool wedge = shape == FormationShape::Wedge;
    const std::size_t rank = wedge ? integerSqrt(index) : index / filesOf(shape, count);
    const std::size_t files = wedge ? (2 * rank) + 1 : filesOf(shape, count);
    const std::size_t file = index - (rank * (wedge ? rank : files));
    return {-static_cast<double>(rank), (static_cast<double>(files - 1) / 2) - static_cast<double>(file)};
}

} // namespace muster
