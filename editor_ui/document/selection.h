// The thing that panels show and tools act on.
#pragma once

#include "core/math/ids.h"

#include <optional>
#include <variant>

namespace muster::editor {

/// The scenario's `sim` settings.
struct SimSettingsId {
    bool operator==(const SimSettingsId&) const = default;
};

/// `monostate` is nothing.
using Selection = std::variant<std::monostate, SimSettingsId, ArchetypeId, AgentId>;

template <typename Id>
std::optional<Id> selected(const Selection& selection) {
    const Id* id = std::get_if<Id>(&selection);
    return id != nullptr ? std::optional(*id) : std::nullopt;
}

} // namespace muster::editor
