#include "core/sim/strike_commands.h"

#include "core/agents/ground_points.h"
#include "core/sim/effects.h"

namespace muster {
namespace {

template <Number Real>
class StrikeCommands {
public:
    explicit StrikeCommands(Run<Real>& run) : run_(run) {}

    void operator()(const DamageCommand& command) {
        std::vector<const AgentView*> victims;
        for (const AgentId id : command.agents) {
            if (const AgentView* victim = living(id)) {
                victims.push_back(victim);
            }
        }
        finish(dealDamage(run_.battleContext(), victims, toMilliPoints(command.amount),
                          living(command.instigator)),
               logNote(run_.state, command));
    }

    void operator()(const HealCommand& command) {
        const NoteId note = logNote(run_.state, command);
        for (const AgentId id : command.agents) {
            if (const AgentView* agent = living(id)) {
                heal(run_.battleContext(), *agent, toMilliPoints(command.amount), nullptr);
                attachNote(run_.state.registry, agent->entity, note);
            }
        }
    }

    void operator()(const BlastCommand& command) {
        // Metres above the ground, so that a bump in it shields nobody.
        constexpr Fixed burstHeight = 0.3;
        // The upward share of the knockback, which lets it carry.
        constexpr double liftShare = 0.5;

        if (!std::exchange(teamsMapped_, true)) {
            run_.agentIndex.mapTeams(run_.state.registry);
        }
        Weapon weapon;
        weapon.damage = toMilliPoints(command.damage);
        weapon.blastRadius = as<Fixed>(command.radius);
        weapon.falloff = as<Fixed>(command.falloff);
        weapon.knockback = as<Fixed>(command.knockback);
        weapon.lift = as<Fixed>(command.knockback * liftShare);
        Vec3x centre = placePoint(run_.world, command.position, Body{}) + Vec3x{0, 0, burstHeight};
        if (command.position.z) {
            centre.z = max(centre.z, run_.world.toLocalHeight(*command.position.z));
        }
        const TeamSet spared = command.spares ? run_.state.alliances.friendsOf(*command.spares) : TeamSet();
        finish(setOffBlast(run_.battleContext(), weapon, centre, spared, living(command.instigator)),
               logNote(run_.state, command));
    }

private:
    /// Null for one that is gone or dying, even if that is by an earlier command of this tick.
    const AgentView* living(AgentId id) const {
        const AgentView* agent = run_.agentIndex.find(run_.state.find(id).value_or(nobody));
        return agent != nullptr && !run_.state.registry.view(agent->entity).template has<Dead>() ? agent
                                                                                                 : nullptr;
    }

    void finish(const HitResults& hits, NoteId note) {
        for (const ecs::Entity entity : hits.wounded) {
            attachNote(run_.state.registry, entity, note);
        }
        applyHits(run_, hits);
    }

    Run<Real>& run_;
    bool teamsMapped_ = false;
};

} // namespace

template <Number Real>
void applyStrikeCommands(Run<Real>& run) {
    run.commands.strikes.forEach(StrikeCommands<Real>(run));
    updateFootprints(run);
}

template void applyStrikeCommands(Run<float>&);
template void applyStrikeCommands(Run<Fixed>&);

} // namespace muster
