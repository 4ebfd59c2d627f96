// A battle's archetypes and gates in the order of its file, as exports, packs and recordings list them. See
// numbering.h.
#pragma once

#include "core/sim/battle.h"

namespace muster {

/// A copy whose archetypes and gates have their numbers for ids.
Battle inFileOrder(const Battle& battle);

/// The world of that copy.
std::shared_ptr<const World> worldInFileOrder(const Battle& battle);

/// Puts such a world's gates in order of name again, as a run needs them.
std::shared_ptr<const World> withGatesByName(const std::shared_ptr<const World>& world);

} // namespace muster
