// A trial that remembers its battle's events.
#pragma once

#include "tests/scenes/trial.h"

namespace muster::scenes {

class Chronicle : public Trial {
public:
    using Trial::Trial;

    void fight(double seconds);

    /// The ticks of `fight` at which the agent did or suffered that.
    std::vector<Tick> ticksOf(BattleEventKind kind, int agent = 0) const;
    /// The hit points that the agent has lost in them.
    double wounds(int agent) const;

private:
    std::vector<std::pair<Tick, BattleEvent>> log_;
};

} // namespace muster::scenes
