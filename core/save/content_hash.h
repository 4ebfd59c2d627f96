// Tells one battle from another by what it holds, so that a save is only loaded into its own.
#pragma once

#include "core/math/hash.h"
#include "core/sim/battle.h"

namespace muster {

/// It is the same on every machine, wherever the files lie and in whatever order they list their keys. It
/// leaves out the seed and the number type, which a game may choose, and `expect`. Saves hold it, so it must
/// not change when a later version adds a field or lists them in another order.
Hash contentHashOf(const Battle& battle);

} // namespace muster
