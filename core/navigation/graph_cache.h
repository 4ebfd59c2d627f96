// The first graph that was built for each size of agent on one map. Building one takes as long as many ticks,
// so the runs of a battle share them: a fork, a late joiner or a query starts from these, and patches the
// tiles that differ.
#pragma once

#include "core/navigation/nav_graph.h"

namespace muster {

/// Safe from any thread.
class GraphCache {
public:
    std::shared_ptr<const NavGraph> graphFor(const Mobility& mobility, Threads threads);

private:
    std::mutex mutex_;
    /// The oldest first.
    std::vector<std::shared_ptr<const NavGraph>> graphs_;
};

} // namespace muster
