// The figures that stand for agents, and which one an archetype gets.
#pragma once

#include "core/scenario/archetype.h"
#include "editor_ui/viewport/rig.h"

namespace muster::editor {

enum class Figure : std::uint8_t {
    Walker,
    Swordsman,
    Pikeman,
    Archer,
    Beast,
    Rider,
    Cart,
    Ram,
    Catapult,
    Flyer,
};
inline constexpr std::size_t figureCount = static_cast<std::size_t>(Figure::Flyer) + 1;

/// By its move model, build and attack.
Figure figureOf(const Archetype& archetype);

const Rig& rigOf(Figure figure);

} // namespace muster::editor
