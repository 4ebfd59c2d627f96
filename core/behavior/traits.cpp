#include "core/behavior/traits.h"

#include "core/agents/ground_points.h"
#include "core/behavior/behaving.h"

namespace muster {
namespace {

template <Number Real>
void buildBehavior(TemplateBuilder& builder) {
    const BehaviorIntents<Real> intents(builder.archetype);
    builder.needs<Intent<Real>>();
    builder.add(BehaviorState{});
    builder.add(ecs::Shared{intents});
}

template <Number Real>
MUSTER_FLATTEN void setUpBehavior(const SpawnContext& spawn) {
    const auto first = BehavingAgent<Real>::of(spawn.first);
    const std::optional<Point>& point =
        spawn.placement.goal ? spawn.placement.goal : spawn.archetype.idle.follow;
    const bool takesOrders = first.takesOrders();
    const std::optional<Vec3x> goal =
        takesOrders && point ? std::optional(placePoint(spawn.world, *point, first.body())) : std::nullopt;
    const Behavior behavior = takesOrders && spawn.placement.goal ? Behavior::Travel : Behavior::Idle;
    const Intent<Real> intent = first.intents->of(behavior, goal);
    for (std::size_t row = 0; row < spawn.newcomers.size(); ++row) {
        const BehavingAgent<Real> agent = first + row;
        agent.behavior->post = spawn.newcomers[row].feet;
        if (takesOrders) {
            noteBehavior(agent, behavior);
            setIntent(agent, intent, spawn.now);
        } else {
            relabelBehavior(agent, behavior);
        }
    }
}

void buildVitals(TemplateBuilder& builder) {
    builder.add(Vitals{toMilliPoints(builder.archetype.maxHealth()), nobody});
}

/// It keeps its share of health.
void refitVitals(ecs::EntityView view, const RefitContext& refit) {
    const MilliPoints before = toMilliPoints(refit.before.maxHealth());
    const MilliPoints maximum = toMilliPoints(refit.after.maxHealth());
    MilliPoints& health = view.get<Vitals>().health;
    if (health > 0 && maximum != before) {
        const double share = static_cast<double>(health) / static_cast<double>(before);
        health = std::clamp<MilliPoints>(std::llround(share * static_cast<double>(maximum)), 1, maximum);
    }
    if (Structure* structure = view.find<Structure>()) {
        structure->routeHealth = healthForRoutes(std::max<MilliPoints>(health, 1), maximum);
    }
}

void buildSquadMember(TemplateBuilder& builder) {
    builder.add(SquadMember{});
}

void setUpSquadMember(const SpawnContext& spawn) {
    std::ranges::fill(spawn.column<SquadMember>(), SquadMember{squadNamed(spawn.placement.squad)});
}

void buildBrain(TemplateBuilder& builder) {
    const Archetype& archetype = builder.archetype;
    if (archetype.attack || archetype.heal || archetype.morale || archetype.patrol || archetype.sleep ||
        archetype.appear) {
        builder.needs<Identity, BehaviorState>();
        Brain brain;
        brain.stance = archetype.chase.stance;
        builder.add(brain);
        builder.add(Maneuver{});
    }
}

template <Number Real>
void setUpBrain(const SpawnContext& spawn) {
    const std::span brains = spawn.column<Brain>();
    if (brains.empty()) {
        return;
    }
    const Archetype& archetype = spawn.archetype;
    const auto first = BehavingAgent<Real>::of(spawn.first);
    for (std::size_t row = 0; Brain & brain : brains) {
        const BehavingAgent<Real> agent = first + row++;
        brain.setTask(*agent.behavior, agent.intent->optionalGoal(), Task::AttackMove);
        if (archetype.sleep && brain.task == Task::Guard && spawn.placement.control == Control::Own) {
            brain.task = Task::Sleep;
            relabelBehavior(agent, Behavior::Sleep);
        }
        if (archetype.appear) {
            brain.appearing = true;
            brain.phaseEnd =
                FineTick(spawn.now + toTicks(archetype.appear->duration, spawn.scenario.sim.tickRate));
            relabelBehavior(agent, Behavior::Appear);
        }
    }
}

/// Drops what the new archetype could not be doing.
void keepWithinArchetype(Brain& brain, const Archetype& archetype, Vec3x feet) {
    if (!archetype.attack) {
        if (brain.task == Task::Attack) {
            brain.setTask(Task::Guard, feet);
        }
        brain.dropTarget();
        brain.breakOffWindUp();
    }
    if (brain.weapon == WeaponSlot::Second && !(archetype.attack && archetype.secondAttack)) {
        brain.weapon = WeaponSlot::First;
        brain.breakOffWindUp();
    }
    if (brain.task == Task::Sleep && !archetype.sleep) {
        brain.task = Task::Guard;
    }
}

template <Number Real>
void refitBehavior(ecs::EntityView view, const RefitContext& refit) {
    const auto agent = BehavingAgent<Real>::of(view);
    Brain* brain = view.find<Brain>();
    const bool idlesElsewhere = agent.takesOrders() && agent.behavior->current == Behavior::Idle &&
                                refit.before.idle.follow != refit.after.idle.follow;
    if (idlesElsewhere) {
        startIdling(agent, refit.scenario, refit.world, refit.now);
    } else {
        relabelBehavior(agent, agent.behavior->current);
    }
    if (brain != nullptr && (!refit.hadBrain || idlesElsewhere)) {
        brain->setTask(*agent.behavior, agent.intent->optionalGoal(), Task::AttackMove);
    }
    if (brain != nullptr) {
        brain->stance =
            refit.before.chase.stance != refit.after.chase.stance ? refit.after.chase.stance : brain->stance;
        brain->tracking = {};
        keepWithinArchetype(*brain, refit.after, agent.feet());
    }
    endCoast(agent);
}

void buildAbilities(TemplateBuilder& builder) {
    const Archetype& archetype = builder.archetype;
    if (archetype.charge && archetype.attack) {
        builder.add(ChargeState{});
    }
    if (archetype.heal) {
        builder.add(HealerState{});
    }
    if (archetype.morale) {
        builder.add(MoraleState{});
    }
}

} // namespace

template <Number Real>
std::vector<Trait> behaviorTraits() {
    return {{"behavior", buildBehavior<Real>, setUpBehavior<Real>, refitBehavior<Real>},
            {"brain", buildBrain, setUpBrain<Real>},
            {"abilities", buildAbilities},
            {"vitals", buildVitals, {}, refitVitals},
            {"squad", buildSquadMember, setUpSquadMember}};
}

template std::vector<Trait> behaviorTraits<float>();
template std::vector<Trait> behaviorTraits<Fixed>();

} // namespace muster
