// What the tools make things with. The bar above the viewport shows those that the current tool reads.
#pragma once

#include "core/scenario/scenario.h"

#include <QFlags>

namespace muster::editor {

/// In steps of a tenth of a metre.
inline constexpr Interval toolRadiusRange{0.3, brushRadiusRange.high};

/// Each tool keeps its own of these.
struct PerToolOptions {
    double height = 3;
    double thickness = 1;
    double width = 4;
    double radius = 6;
    double amount = 2;
    double rise = TowerSpec().rise;
    SculptKind sculpt = SculptKind::Raise;
    std::string area = "mud";
    LinkKind link = LinkKind::Ladder;
};

/// Adds the options that all tools share.
struct ToolOptions : PerToolOptions {
    /// Metres. 0 is no snapping.
    double snap = 1;

    ArchetypeId archetype{};
    /// What the build tool builds. Empty only if the scenario has no structure.
    std::optional<ArchetypeId> structure;
    /// Degrees, of a structure that a click places.
    double yaw = 0;
    TeamId team{};
    /// Empty for a new squad each time.
    std::string squad;
    int ranks = 3;
    int count = 100;

    OrderKind order = OrderKind::AttackMove;
    std::optional<FormationShape> formation;
};

enum class Option : std::uint32_t {
    Snap = 1U << 0U,
    Height = 1U << 1U,
    Thickness = 1U << 2U,
    Width = 1U << 3U,
    Radius = 1U << 4U,
    Sculpt = 1U << 5U,
    Area = 1U << 6U,
    Archetype = 1U << 7U,
    Team = 1U << 8U,
    Squad = 1U << 9U,
    Ranks = 1U << 10U,
    Count = 1U << 11U,
    Order = 1U << 12U,
    Formation = 1U << 13U,
    Structure = 1U << 14U,
    Yaw = 1U << 15U,
    Rise = 1U << 16U,
    Link = 1U << 17U,
};

using Options = QFlags<Option>;

} // namespace muster::editor
