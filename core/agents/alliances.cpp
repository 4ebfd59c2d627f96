#include "core/agents/alliances.h"

namespace muster {

Alliances::Alliances(const Scenario& scenario) {
    for (const AllianceSpec& alliance : scenario.alliances) {
        for (const int a : alliance.teams) {
            for (const int b : alliance.teams) {
                set(static_cast<TeamId>(a), static_cast<TeamId>(b), true);
            }
        }
    }
}

TeamSet Alliances::friendsOf(TeamId team) const {
    TeamSet friends = indexOf(team) < allies_.size() ? allies_[indexOf(team)] : TeamSet();
    friends.set(team, true);
    return friends;
}

void Alliances::set(TeamId a, TeamId b, bool allied) {
    if (a != b) {
        allies_.resize(std::max<std::size_t>(allies_.size(), indexOf(std::max(a, b)) + 1));
        allies_[indexOf(a)].set(b, allied);
        allies_[indexOf(b)].set(a, allied);
    }
}

} // namespace muster
