#include "core/sim/traits.h"

#include "core/agents/fragments.h"
#include "core/agents/spawning.h"
#include "core/agents/update_rate.h"
#include "core/behavior/traits.h"
#include "core/lod/render_lod.h"

namespace muster {
namespace {

void buildSpawned(TemplateBuilder& builder) {
    if (builder.spawned) {
        builder.add(Spawned{});
    }
}

void setUpSpawned(const SpawnContext& spawn) {
    for (Spawned& spawned : spawn.column<Spawned>()) {
        spawned.spawner = static_cast<SpawnerId>(spawn.spawner - spawn.scenario.spawners.data());
    }
}

void buildRenderLod(TemplateBuilder& builder) {
    builder.add(ecs::Shared{makeLodShared(builder.archetype)});
}

/// One that a player or a game moves must answer in every tick.
template <Number Real>
void buildLogicLod(TemplateBuilder& builder) {
    if (builder.scenario.logicLod && builder.control == Control::Own) {
        builder.needs<ecs::Shared<LodShared>, Pose<Real>>();
        // It starts beyond every level, so that hysteresis gives it none that it has not earned.
        builder.add(UpdateRate{.significance = 0, .level = limits::logicLevels});
    }
}

} // namespace

template <Number Real>
std::vector<Trait> battleTraits() {
    std::vector<Trait> traits = behaviorTraits<Real>();
    traits.push_back({"spawned", buildSpawned, setUpSpawned});
    traits.push_back({"render LOD", buildRenderLod});
    traits.push_back({"logic LOD", buildLogicLod<Real>});
    return traits;
}

template std::vector<Trait> battleTraits<float>();
template std::vector<Trait> battleTraits<Fixed>();

} // namespace muster
