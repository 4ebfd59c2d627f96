// Ending oneTBB's threads at a known moment, so that the code which they run can be unloaded.
#pragma once

namespace muster {

/// Left alone, they may begin to end whenever nothing uses them, and nobody can wait for that. After this
/// they stay until `stopIdleThreads`. Calls to these two must not overlap.
void keepIdleThreads();

/// Waits until they have ended. False, and they stay, while there are `Workers` or another thread that has
/// run a loop.
bool stopIdleThreads();

} // namespace muster
