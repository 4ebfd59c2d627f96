// How the editor lists and shows an object. No run depends on it.
#pragma once

#include "core/base/limits.h"
#include "core/scenario/field_types.h"

namespace muster {

struct EditorInfo {
    std::string name{};
    std::string group{};
    bool hidden = false;
    bool locked = false;

    bool operator==(const EditorInfo&) const = default;

    static void describe(auto& field) {
        field(&EditorInfo::name, "name", "What the editor calls it.");
        field(&EditorInfo::group, "group", "The outliner lists it under this name.");
        field(&EditorInfo::hidden, "hidden", "The editor does not draw it, though the run still has it.");
        field(&EditorInfo::locked, "locked", "The editor does not let it be picked or moved.");
    }
};

/// A command that holds the same struct leaves this field out.
template <typename Owner>
constexpr void describeEditorInfo(auto& field) {
    if constexpr (requires { field.hasCosmeticFields; }) {
        field(&Owner::editor, "editor", "How the editor lists and shows it.").cosmetic();
    }
}

/// There may be millions of agents, so those that the editor treats alike share one entry.
struct AgentSet {
    std::vector<int> agents{};
    EditorInfo editor{};

    bool operator==(const AgentSet&) const = default;

    static void describe(auto& field) {
        field(&AgentSet::agents, "agents", Unit::None, {0, 2e9}, "Their ids.").count(0, limits::agents);
        describeEditorInfo<AgentSet>(field);
    }
};

} // namespace muster
