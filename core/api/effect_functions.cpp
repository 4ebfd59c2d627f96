// muster.h: damage, healing and the other effects.
#include "core/api/arguments.h"
#include "core/api/objects.h"

using namespace muster;
using namespace muster::api;

muster_result muster_damage_agents(muster_sim sim, const muster_agent* agents, size_t count, double amount,
                                   muster_agent instigator) {
    return issue(sim, [&](GameRun& run) {
        return DamageCommand{listOf(run, agents, count), amount, selectedOrNone(run, instigator)};
    });
}

muster_result muster_heal_agents(muster_sim sim, const muster_agent* agents, size_t count, double amount) {
    return issue(sim, [&](GameRun& run) { return HealCommand{listOf(run, agents, count), amount}; });
}

muster_result muster_set_off_blast(muster_sim sim, const muster_blast_def* def) {
    return issue(sim, [&](GameRun& run) {
        const muster_blast_def blast = definitionIn(def, MUSTER_SIZE_THROUGH(muster_blast_def, reserved));
        refuseReserved(blast.reserved);
        return BlastCommand{
            .position = pointOf(blast.position),
            .radius = blast.radius,
            .damage = blast.damage,
            .falloff = blast.falloff,
            .knockback = blast.knockback,
            .instigator = blast.has_instigator != 0 ? selectedOrNone(run, blast.instigator) : noAgent,
            .spares = blast.spares_team != 0 ? std::optional(teamOf(blast.team)) : std::nullopt};
    });
}

muster_result muster_stun_agents(muster_sim sim, const muster_agent* agents, size_t count, double seconds) {
    return issue(sim, [&](GameRun& run) { return StunCommand{listOf(run, agents, count), seconds}; });
}

muster_result muster_modify_agents(muster_sim sim, const muster_agent* agents, size_t count,
                                   const muster_modifier_def* def) {
    return issue(sim, [&](GameRun& run) {
        const muster_modifier_def modifier =
            definitionIn(def, MUSTER_SIZE_THROUGH(muster_modifier_def, armor_bonus));
        refuseReserved(modifier.reserved);
        const Interval bonuses{-1, Modifiers::largestFactor.toDouble() - 1};
        return ModifyCommand{.agents = listOf(run, agents, count),
                             .seconds = modifier.seconds,
                             .speed = 1 + within(modifier.speed_bonus, bonuses, "speed_bonus"),
                             .damage = 1 + within(modifier.damage_bonus, bonuses, "damage_bonus"),
                             .armor = modifier.armor_bonus};
    });
}

muster_result muster_teleport_agents(muster_sim sim, const muster_agent* agents, size_t count,
                                     const muster_vec3* positions, const double* yaws,
                                     size_t position_count) {
    return issue(sim, [&](GameRun& run) {
        checkValueCount(position_count, count, "position_count");
        return TeleportCommand{listOf(run, agents, count),
                               valuesOf(positions, position_count, "positions", pointOf),
                               optionalValuesOf(yaws, position_count, "yaws", wrapped)};
    });
}

muster_result muster_scale_agents(muster_sim sim, const muster_agent* agents, size_t count, double scale) {
    return issue(sim, [&](GameRun& run) { return ScaleCommand{listOf(run, agents, count), scale}; });
}

muster_result muster_change_team(muster_sim sim, const muster_agent* agents, size_t count, int32_t team) {
    return issue(sim, [&](GameRun& run) { return TeamCommand{listOf(run, agents, count), teamOf(team)}; });
}

muster_result muster_change_archetype(muster_sim sim, const muster_agent* agents, size_t count,
                                      int32_t archetype) {
    return issue(sim, [&](GameRun& run) {
        return BecomeCommand{listOf(run, agents, count), archetypeOf(run.battle().scenario, archetype)};
    });
}

muster_result muster_set_puppets(muster_sim sim, const muster_agent* agents, size_t count,
                                 muster_bool puppets) {
    return issue(sim, [&](GameRun& run) { return PuppetCommand{listOf(run, agents, count), puppets != 0}; });
}
