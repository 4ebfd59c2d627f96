#include "core/agents/move_traits.h"

#include "core/agents/agent.h"
#include "core/agents/label.h"
#include "core/agents/nav_profile.h"
#include "core/agents/structure.h"
#include "core/math/trig.h"
#include "core/world/body_sweep.h"

namespace muster {
namespace {

template <Number Real>
AgentBody<Real> agentBodyOf(const Collider& collider, double scale) {
    const double kilograms = collider.kilograms() * scale;
    return {as<Real>(collider.radius * scale), as<Real>(collider.height * scale), as<Real>(kilograms / 100),
            as<Fixed>(scale)};
}

template <Number Real>
void buildBody(TemplateBuilder& builder) {
    builder.add(ecs::Shared{OfArchetype{builder.archetypeId}});
    builder.add(Identity{});
    builder.add(AgentBody<Real>{});
    builder.add(Pose<Real>{});
}

template <Number Real>
void setUpBody(const SpawnContext& spawn) {
    const Placement& placement = spawn.placement;
    std::ranges::fill(spawn.column<AgentBody<Real>>(),
                      agentBodyOf<Real>(spawn.archetype.collider, placement.scale));
    const std::span identities = spawn.column<Identity>();
    const std::span poses = spawn.column<Pose<Real>>();
    Vec2<Real> heading;
    for (std::size_t row = 0; row < poses.size(); ++row) {
        const Newcomer& newcomer = spawn.newcomers[row];
        if (row == 0 || newcomer.yaw != spawn.newcomers[row - 1].yaw) {
            heading = as<Real>(directionAtDegrees(newcomer.yaw));
        }
        identities[row] = {newcomer.id, newcomer.archetype, placement.team, placement.control,
                           RandomStream(spawn.scenario.sim.seed, indexOf(newcomer.id))};
        poses[row].position = as<Real>(newcomer.feet);
        poses[row].heading = heading;
    }
}

template <Number Real>
void refitBody(ecs::EntityView view, const RefitContext& refit) {
    if (refit.resized || refit.before.collider != refit.after.collider || refit.before.structure) {
        view.get<AgentBody<Real>>() = agentBodyOf<Real>(refit.after.collider, refit.scale);
    }
}

template <Number Real>
void buildMovement(TemplateBuilder& builder) {
    builder.needs<Identity, AgentBody<Real>, Pose<Real>>();
    builder.add(ecs::Shared{makeMoveSettings<Real>(builder.archetype, builder.scenario)});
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

template <Number Real>
void refitMovement(ecs::EntityView view, const RefitContext& /*refit*/) {
    auto& motion = view.get<Motion<Real>>();
    if (view.has<Pinned>()) {
        motion = {.velocity{}, .grade = motion.grade, .rank = Rank::Unyielding, .support = motion.support};
        view.get<CrowdState<Real>>() = {};
    } else if (motion.rank == Rank::Unyielding) {
        motion.rank = Rank::Resting;
    }
}

void buildNavigation(TemplateBuilder& builder) {
    if (builder.archetype.plansRoutes() && builder.control == Control::Own) {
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
void standStructure(ecs::EntityView view, const Structure& structure, Vec3x feet) {
    view.get<Structure>() = structure;
    view.get<Pose<Real>>() = {as<Real>(feet), view.get<Pose<Real>>().heading, {}};
    view.get<Motion<Real>>().support = Support::Grounded;
    view.get<AgentBody<Real>>().radius = as<Real>(length(structure.halfSize));
    view.get<AgentBody<Real>>().height = as<Real>(structure.top - feet.z);
}

template <Number Real>
void setUpStructure(const SpawnContext& spawn) {
    for (std::uint32_t row = 0; row < spawn.column<Structure>().size(); ++row) {
        const Newcomer& newcomer = spawn.newcomers[row];
        const Vec2x facing = as<Fixed>(directionAtDegrees(newcomer.yaw));
        standStructure<Real>(
            spawn.first + row,
            Structure::at(spawn.world, spawn.archetype, newcomer.feet, facing, spawn.placement.scale),
            newcomer.feet);
    }
}

template <Number Real>
void refitStructure(ecs::EntityView view, const RefitContext& refit) {
    if (const Structure* before = view.find<Structure>()) {
        const Pose<Real>& pose = view.get<Pose<Real>>();
        // A float pose has rounded the exact place of one that stood already.
        const bool stays = refit.before.structure && as<Real>(before->centre) == pose.position.xy();
        const Vec2x centre =
            stays ? before->centre : refit.world.bounds().nearestTo(as<Fixed>(pose.position.xy()));
        const Vec3x feet = refit.world.place(centre, as<Fixed>(pose.position.z), Body{});
        standStructure<Real>(
            view, Structure::at(refit.world, refit.after, feet, as<Fixed>(pose.heading), refit.scale), feet);
    }
}

/// A flyer under a roof starts this far below it.
constexpr Fixed headClearance = 0.2;

template <Number Real>
void setUpFlight(const SpawnContext& spawn) {
    const Interval heights = spawn.archetype.aircraft.hoverHeight;
    for (std::uint32_t row = 0; Hover<Real> & hover : spawn.column<Hover<Real>>()) {
        const ecs::EntityView view = spawn.first + row;
        const Vec3x ground = spawn.newcomers[row++].feet;
        hover.hoverHeight =
            view.get<Identity>().random.between(as<Real>(heights.low), as<Real>(heights.high));
        const Body body = bodyOf(spawn.archetype, spawn.placement.scale);
        const Fixed ceiling = ceilingOver(spawn.world, ground, body, as<Fixed>(hover.hoverHeight));
        const Fixed headroom = max(ceiling - ground.z - body.height - headClearance, 0);
        view.get<Pose<Real>>().position.z += min(hover.hoverHeight, as<Real>(headroom));
        view.get<Motion<Real>>().support = Support::Flying;
    }
}

/// One that takes to the air climbs to its height, and one that leaves it falls.
template <Number Real>
void refitFlight(ecs::EntityView view, const RefitContext& refit) {
    Support& support = view.get<Motion<Real>>().support;
    auto* hover = view.find<Hover<Real>>();
    if (hover == nullptr) {
        support = support == Support::Flying ? Support::Falling : support;
        return;
    }
    if (const Interval heights = refit.after.aircraft.hoverHeight;
        !refit.before.flies() || heights != refit.before.aircraft.hoverHeight) {
        hover->hoverHeight =
            view.get<Identity>().random.between(as<Real>(heights.low), as<Real>(heights.high));
    }
    support = Support::Flying;
}

void buildLabel(TemplateBuilder& builder) {
    builder.add(Label{});
    if (const std::vector<VariableSpec>& declared = builder.scenario.variables; !declared.empty()) {
        Variables variables;
        std::ranges::transform(declared, variables.values.begin(), &VariableSpec::initial);
        builder.add(variables);
    }
}

void setUpLabel(const SpawnContext& spawn) {
    for (Label& label : spawn.column<Label>()) {
        label.tag = spawn.placement.tag;
    }
}

} // namespace

template <Number Real>
std::vector<Trait> moveTraits() {
    return {{"body", buildBody<Real>, setUpBody<Real>, refitBody<Real>},
            {"movement", buildMovement<Real>, {}, refitMovement<Real>},
            {"navigation", buildNavigation},
            {"structure", buildStructure, setUpStructure<Real>, refitStructure<Real>},
            {"driving", buildDriving<Real>},
            {"flight", buildFlight<Real>, setUpFlight<Real>, refitFlight<Real>},
            {"label", buildLabel, setUpLabel}};
}

template std::vector<Trait> moveTraits<float>();
template std::vector<Trait> moveTraits<Fixed>();

} // namespace muster
