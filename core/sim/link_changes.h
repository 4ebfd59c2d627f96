// Links that come and go in a run, and what that does to routes and to those who are on them.
#pragma once

#include "core/sim/run.h"

namespace muster {

/// It replaces any link with that id.
template <Number Real>
void addLink(Run<Real>& run, LinkId id, const LinkSpec& spec);

/// Does nothing if there is no such link.
template <Number Real>
void removeLink(Run<Real>& run, LinkId id);

/// After a change of alliances.
template <Number Real>
void updateLinkFriends(Run<Real>& run);

} // namespace muster
