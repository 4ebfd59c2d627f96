// What shows of a fight beside the figures: health, stuns, shots, blasts and broken gates.
#pragma once

#include "editor_ui/viewport/crowd.h"

namespace muster::editor {

/// Over each wounded agent that is large enough to carry one, and over each damaged gate.
void drawHealthBars(const View& view, std::span<const VisibleAgent> seen, Sketch& sketch);

/// A halo over each stunned agent.
void drawStuns(const View& view, std::span<const VisibleAgent> seen, Sketch& sketch);
/// Empty while nobody is stunned.
std::optional<Legend> stunLegend(const Frame& frame);

/// Projectiles and blasts. A projectile that will burst is a ball, which joins the crowd's quads.
void drawShots(const View& view, Sketch& sketch, Crowd& crowd);

/// A line from the selected agent to its target.
void drawTarget(const View& view, Sketch& sketch);

/// The planks of each gate that has been broken, which topple away from the attacker.
void addWreckage(const View& view, Crowd& crowd);

} // namespace muster::editor
