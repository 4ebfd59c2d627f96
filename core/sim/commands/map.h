// The commands that change the ways across the map.
#pragma once

#include "core/base/limits.h"
#include "core/sim/command_values.h"
#include "core/sim/commands/stage.h"
#include "core/world/gate_set.h"
#include "core/world/link.h"

namespace muster {

/// Opens or shuts a gate. Whoever it shuts on is moved out to the nearer side. A fallen gate stays open.
struct GateCommand {
    static constexpr std::string_view name = "gate";
    static constexpr CommandStage stage = CommandStage::Direct;

    GateId gate{};
    bool open = true;
    /// It opens for this team and its allies alone.
    std::optional<TeamId> team = std::nullopt;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&GateCommand::gate, "gate").required();
        field(&GateCommand::open, "open");
        field(&GateCommand::team, "team", Unit::None, teamRange);
        field(&GateCommand::note, "note");
    }
};

/// Puts a link on the map under that number, in place of any that has it. A scenario's own count from 0.
struct AddLinkCommand {
    static constexpr std::string_view name = "addLink";
    static constexpr CommandStage stage = CommandStage::Direct;

    LinkId id{};
    std::shared_ptr<const LinkSpec> link;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&AddLinkCommand::id, "id", Unit::None, {0, limits::links - 1}).required();
        field(&AddLinkCommand::link, "link").required();
        field(&AddLinkCommand::note, "note");
    }
};

/// Those on a ladder's rungs fall. It does nothing if there is no such link.
struct RemoveLinkCommand {
    static constexpr std::string_view name = "removeLink";
    static constexpr CommandStage stage = CommandStage::Direct;

    LinkId id{};
    Note note{};

    static constexpr void describe(auto& field) {
        field(&RemoveLinkCommand::id, "id", Unit::None, {0, limits::links - 1}).required();
        field(&RemoveLinkCommand::note, "note");
    }
};

} // namespace muster
