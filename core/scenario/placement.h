// One agent as a scenario places it. There may be millions, so shared settings belong in its archetype.
#pragma once

#include "core/base/enums.h"
#include "core/scenario/field_types.h"

namespace muster {

enum class Control : std::uint8_t { Own, Player, External };

constexpr std::string_view enumName(Control control) {
    switch (control) {
    case Control::Own:
        return "own";
    case Control::Player:
        return "player";
    case Control::External:
        return "external";
    }
    return {};
}

struct Placement {
    ArchetypeId archetype{};
    TeamId team{};
    Point position;
    double yaw = 0;
    std::optional<Point> goal;
    double scale = 1;
    Control control = Control::Own;
    std::string squad{};
    AgentTag tag = AgentTag::None;

    bool operator==(const Placement&) const = default;

    static void describe(auto& field) {
        field(&Placement::archetype, "archetype", "The name of its archetype.").required();
        field(&Placement::team, "team", Unit::None, teamRange, "The side that it is on.");
        field(&Placement::position, "position", Unit::Metres, coordinateRange, "Where its feet start.")
            .required();
        field(&Placement::yaw, "yaw", Unit::Degrees, {-3600, 3600},
              "The way it faces: 0 is +X, and it grows counter-clockwise.");
        field(&Placement::goal, "goal", Unit::Metres, coordinateRange,
              "Where it goes. Without one it stands idle.");
        field(&Placement::scale, "scale", Unit::None, scaleRange, "Sizes its collider, radii and mass.");
        field(&Placement::control, "control",
              "Who moves it: its own navigation, a player's input, or a game that sets its position.");
        field(&Placement::squad, "squad", "The name of its squad, which orders and triggers use.");
        field(&Placement::tag, "tag", Unit::None, {0, largestTag},
              "A game's own number for it, by which commands can name it. 0 is none.");
    }
};

} // namespace muster
