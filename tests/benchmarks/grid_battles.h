// Crowds that follow fields over a grid map, at 2 m a cell.
#pragma once

#include "core/sim/battle.h"

#include <filesystem>

namespace muster::bench {

/// All over 1 km² of rocks and walled yards, or over the `.map` file that is given, to eight goals.
std::shared_ptr<const Battle> horde(int agents, MathMode math,
                                    const std::optional<std::filesystem::path>& map = {});

/// In a maze of 255 by 255 cells, to a goal each.
std::shared_ptr<const Battle> maze(int agents, MathMode math);

} // namespace muster::bench
