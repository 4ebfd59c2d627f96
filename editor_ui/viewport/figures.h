// The figures that stand for agents, and which one an archetype gets.
#pragma once

#include "core/base/enums.h"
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

constexpr std::string_view enumName(Figure figure) {
    switch (figure) {
    case Figure::Walker:
        return "walker";
    case Figure::Swordsman:
        return "swordsman";
    case Figure::Pikeman:
        return "pikeman";
    case Figure::Archer:
        return "archer";
    case Figure::Beast:
        return "beast";
    case Figure::Rider:
        return "rider";
    case Figure::Cart:
        return "cart";
    case Figure::Ram:
        return "ram";
    case Figure::Catapult:
        return "catapult";
    case Figure::Flyer:
        return "flyer";
    }
    return {};
}

inline constexpr std::size_t figureCount = enumCount<Figure>;

/// By its move model, build and attack.
Figure figureOf(const Archetype& archetype);

const Rig& rigOf(Figure figure);

} // namespace muster::editor
