// The archetypes as they stand at one tick of a run. A copy stays as it is, and any thread may read it.
#pragma once

#include "core/sim/battle.h"
#include "core/sim/tuning.h"

namespace muster {

struct LiveArchetypes {
    std::shared_ptr<const Battle> battle;
    /// An `AgentPose::variant` counts in its archetypes, of which the first are the battle's own. Its tick
    /// rate, and the battle's, is that of a step.
    std::shared_ptr<const Scenario> tuned;
    std::shared_ptr<const Tuning> tuning;

    /// With no change. It keeps the reference.
    static LiveArchetypes asAuthored(const Battle& battle) {
        const std::shared_ptr<const Battle> borrowed = borrow(battle);
        return {borrowed, {borrowed, &battle.scenario}, std::make_shared<const Tuning>()};
    }

    ArchetypeId variantOf(ArchetypeId archetype, TeamId team) const {
        return tuning->variantOf(archetype, team, battle->scenario);
    }
    const Archetype& at(ArchetypeId variant) const { return tuned->archetypes[indexOf(variant)]; }
    /// With no team, it has only the changes that are for all.
    const Archetype& of(ArchetypeId archetype, std::optional<TeamId> team) const {
        return at(team ? variantOf(archetype, *team) : archetype);
    }
};

} // namespace muster
