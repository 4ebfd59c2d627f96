#include "core/agents/move_traits.h"

#include "core/agents/agent.h"
#include "core/agents/nav_profile.h"
#include "core/agents/structure.h"
#include "core/math/trig.h"
#include "core/world/body_sweep.h"

namespace muster {
namespace {

template <Number Real>
AgentBody<Real> agentBodyOf(const Collider& collider, double scale) {
    constexpr double kilogramsPerMetre = 200;
    const double kilograms = collider.mass.value_or(collider.radius * kilogramsPerMetre) * scale;
    return {as<Real>(collider.radius * scale), as<Real>(collider.height * scale), as<Real>(kilograms / 100)};
}

template <Number Real>
void buildBody(TemplateBuilder& builder) {
    builder.add(ecs::Shared{OfArchetype{builder.archetypeId}});
    builder.add(Identity{});
    builder.add(AgentBody<Real>{});
    builder.add(Pose<Real>{});
}

template <Number Real>
void setUpBody(ecs::EntityView view, const SpawnContext& spawn) {
    const Placement& placement = spawn.placement;
    const Archetype& archetype = spawn.scenario.archetypeOf(placement);
    view.get<Identity>() = {spawn.id, placement.archetype, placement.team, placement.control,
                            RandomStream(spawn.scenario.sim.seed, indexOf(spawn.id))};
    view.get<AgentBody<Real>>() = agentBodyOf<Real>(archetype.collider, placement.scale);
    view.get<Pose<Real>>().position = as<Real>(spawn.feet);
    view.get<Pose<Real>>().heading = as<Real>(directionAtDegrees(placement.yaw));
}

template <Number Real>
void buildMovement(TemplateBuilder& builder) {
    builder.needs<Identity, AgentBody<Real>, Pose<Real>>();
    builder.add(ecs::Shared{makeMoveSettings<Real>(builder.archetype, builder.scenario.sim.tickRate)});
    builder.add(CrowdState<Real>{});
    builder.add(Intent<Real>{});
    builder.add(GoalState{});
    builder.add(ecs::PerChunk<ChunkRest>{});
    if (!builder.archetype.moves() || builder.control == Control::External) {
        builder.add(Pinned{});
        builder.add(Motion<Real>{.velocity{}, .grade{}, .rank = Rank::Unyielding});
    } else if (builder.control == Control::Player) {
        builder.add(PlayerInput<Real>{});
        builder.add(Motion<Real>{.velocity{}, .grade{}, .rank = Rank::Leading});
    } else {
        builder.add(Motion<Real>{});
    }
}

void buildNavigation(TemplateBuilder& builder) {
    const Archetype& archetype = builder.archetype;
    const bool routed = archetype.navigation.mode != NavigationMode::Direct || archetype.idle.follow;
    if (routed && builder.control == Control::Own && archetype.moves()) {
        builder.needs<GoalState>();
        builder.add(NavState{});
    }
}

template <Number Real>
void buildDriving(TemplateBuilder& builder) {
    if (builder.archetype.move.model == MoveModel::Vehicle && !builder.archetype.structure) {
        builder.needs<Motion<Real>>();
        builder.add(Wheels<Real>{});
    }
}

template <Number Real>
void buildFlight(TemplateBuilder& builder) {
    if (builder.archetype.flies()) {
        builder.needs<Motion<Real>>();
        builder.add(Hover<Real>{});
    }
}

void buildStructure(TemplateBuilder& builder) {
    if (builder.archetype.structure) {
        builder.needs<Pinned>();
        builder.add(Structure{});
    }
}

template <Number Real>
void setUpStructure(ecs::EntityView view, const SpawnContext& spawn) {
    if (auto* structure = view.find<Structure>()) {
        *structure = Structure::at(spawn.world, spawn.scenario.archetypeOf(spawn.placement), spawn.placement,
                                   spawn.feet);
        view.get<AgentBody<Real>>().radius = as<Real>(length(structure->halfSize));
        view.get<AgentBody<Real>>().height = as<Real>(structure->top - spawn.feet.z);
    }
}

/// A flyer under a roof starts this far below it.
constexpr Fixed headClearance = 0.2;

template <Number Real>
void setUpFlight(ecs::EntityView view, const SpawnContext& spawn) {
    if (auto* hover = view.find<Hover<Real>>()) {
        const Interval heights = spawn.scenario.archetypeOf(spawn.placement).aircraft.hoverHeight;
        hover->hoverHeight =
            view.get<Identity>().random.between(as<Real>(heights.low), as<Real>(heights.high));
        const Vec3x ground = spawn.feet;
        const Body body = bodyOf(spawn.scenario.archetypeOf(spawn.placement), spawn.placement.scale);
        const Fixed ceiling = ceilingOver(spawn.world, ground, body, as<Fixed>(hover->hoverHeight));
        const Fixed headroom = max(ceiling - ground.z - body.height - headClearance, 0);
        view.get<Pose<Real>>().position.z += min(hover->hoverHeight, as<Real>(headroom));
        view.get<Motion<Real>>().support = Support::Flying;
    }
}

} // namespace

template <Number Real>
std::vector<Trait> moveTraits() {
    return {{"body", buildBody<Real>, setUpBody<Real>},
            {"movement", buildMovement<Real>},
            {"navigation", buildNavigation},
            {"structure", buildStructure, setUpStructure<Real>},
            {"driving", buildDriving<Real>},
            {"flight", buildFlight<Real>, setUpFlight<Real>}};
}

template std::vector<Trait> moveTraits<float>();
template std::vector<Trait> moveTraits<Fixed>();

} // namespace muster
