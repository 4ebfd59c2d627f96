// Which teams do not fight one another. The allies of an ally need not be allies.
#pragma once

#include "core/scenario/scenario.h"
#include "core/world/team_set.h"

namespace muster {

class Alliances {
public:
    Alliances() = default;
    explicit Alliances(const Scenario& scenario);

    /// A team is its own friend.
    bool areFriends(TeamId a, TeamId b) const {
        return a == b || (indexOf(a) < allies_.size() && allies_[indexOf(a)].has(b));
    }
    TeamSet friendsOf(TeamId team) const;

    void set(TeamId a, TeamId b, bool allied);

    static constexpr void describeState(auto& field) { field(&Alliances::allies_, "allies"); }

private:
    /// By team. Those past the end have none.
    std::vector<TeamSet> allies_;
};

} // namespace muster
