#pragma once

namespace muster {

/// Call after a library that returns with the upper halves of the AVX registers in use. Until they are
/// cleared, each SSE instruction waits for the last one that wrote its register, which makes scalar loops up
/// to six times slower.
void clearUpperLanes();

} // namespace muster
