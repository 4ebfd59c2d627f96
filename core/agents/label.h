// The fragments that hold a game's own data about an agent.
#pragma once

#include "core/base/limits.h"
#include "core/math/ids.h"

#include <array>
#include <string_view>

namespace muster {

/// A note's number, counted from 1 through a run.
// NOLINTNEXTLINE(performance-enum-size): it holds any number, not only those named.
enum class NoteId : std::uint32_t { None = 0 };

/// What a game has written on an agent. No rule reads it.
struct Label {
    static constexpr std::string_view ecsName = "label";

    AgentTag tag = AgentTag::None;
    /// That of the last command with a note that touched it.
    NoteId note = NoteId::None;

    static constexpr void describeState(auto& field) {
        field(&Label::tag, "tag");
        field(&Label::note, "note");
    }
};

/// On every agent of a scenario that declares variables.
struct Variables {
    static constexpr std::string_view ecsName = "variables";

    /// By VariableId. A run never computes with them, so they are the same on every machine.
    std::array<double, limits::variables> values{};

    static constexpr void describeState(auto& field) { field(&Variables::values, "values"); }
};

} // namespace muster
