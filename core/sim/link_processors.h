// The processors that put agents on links, take them across and let them off.
#pragma once

#include "core/sim/processors.h"

namespace muster {

template <Number Real>
void addLinkProcessors(TickProcessors<Real>& processors);

/// Right after the tick's first part: what a link means to the agent's move, if anything.
template <Number Real>
std::optional<LinkRecord> linkRecordOf(const Run<Real>& run, const Agent<Real>& agent);

} // namespace muster
