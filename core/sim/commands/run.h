// The commands that concern the run as a whole.
#pragma once

#include "core/base/limits.h"
#include "core/math/hash.h"
#include "core/scenario/lod_fields.h"
#include "core/sim/command_values.h"
#include "core/sim/commands/stage.h"

#include <limits>

namespace muster {

/// Changes a field of an archetype, and of those that inherit it, from now on.
struct FieldCommand {
    static constexpr std::string_view name = "field";
    static constexpr CommandStage stage = CommandStage::Tune;

    ArchetypeId archetype{};
    /// Such as "move.speed".
    std::string path;
    JsonText value;
    /// For this team's agents alone.
    std::optional<TeamId> team = std::nullopt;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&FieldCommand::archetype, "archetype").required();
        field(&FieldCommand::path, "path").required();
        field(&FieldCommand::value, "value").required();
        field(&FieldCommand::team, "team", Unit::None, teamRange);
        field(&FieldCommand::note, "note");
    }
};

/// Makes or ends an alliance between two teams.
struct AllianceCommand {
    static constexpr std::string_view name = "alliance";
    static constexpr CommandStage stage = CommandStage::Direct;

    TeamId team{};
    TeamId other{};
    bool allied = true;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&AllianceCommand::team, "team", Unit::None, teamRange).required();
        field(&AllianceCommand::other, "other", Unit::None, teamRange).required();
        field(&AllianceCommand::allied, "allied");
        field(&AllianceCommand::note, "note");
    }
};

/// Places one of the viewers that logic levels of detail are measured from or, with none, removes it.
struct ViewerCommand {
    static constexpr std::string_view name = "viewer";
    static constexpr CommandStage stage = CommandStage::Camera;

    ViewerId id{};
    std::optional<Viewer> viewer;

    static constexpr void describe(auto& field) {
        field(&ViewerCommand::id, "id", Unit::None, {0, limits::viewers - 1});
        field(&ViewerCommand::viewer, "viewer");
    }
};

/// A server's hash after `tick`, which clients get with the commands of the next. It changes no state.
struct ChecksumCommand {
    static constexpr std::string_view name = "checksum";
    static constexpr CommandStage stage = CommandStage::Verify;

    Tick tick = 0;
    Hash hash{};

    static constexpr void describe(auto& field) {
        field(&ChecksumCommand::tick, "after", Unit::None, {0, std::numeric_limits<Tick>::max()}).required();
        field(&ChecksumCommand::hash, "hash").required();
    }
};

} // namespace muster
