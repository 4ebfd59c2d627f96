#include "core/timeline/fork.h"

#include "core/scenario/check.h"
#include "core/scenario/field_writer.h"
#include "core/scenario/inheritance.h"
#include "core/scenario/property.h"
#include "core/sim/command_check.h"

namespace muster {

namespace {

Property propertyOf(const Retuning& change) {
    const std::optional<Property> property = findProperty(schemaOf<Archetype>(), change.path);
    if (!property) {
        throw InputError({}, change.path, "is not a field of an archetype");
    }
    return *property;
}

} // namespace

Command fieldCommandOf(const Retuning& change, const Scenario& scenario) {
    const auto property = propertyOf(change);
    const Field& field = property.field();
    if (const auto objection = field.errorIn(change.value)) {
        throw InputError({}, change.path, *objection);
    }
    Command command =
        FieldCommand{change.archetype, change.path, {toJsonText(field, change.value)}, change.team};
    checkCommand(command, scenario);
    return command;
}

Scenario withChanges(Scenario scenario, std::span<const Retuning> fields) {
    for (const Retuning& change : fields) {
        if (!change.team) {
            Archetype edited = scenario.archetypes.at(indexOf(change.archetype));
            propertyOf(change).set(edited, change.value);
            replaceArchetype(scenario.archetypes, change.archetype, std::move(edited));
        }
    }
    if (Problems problems = checkScenario(scenario); hasErrors(problems)) {
        throw InputError(std::move(problems));
    }
    return scenario;
}

Timeline branchOff(const Timeline& base, const Fork& fork, std::size_t budgetBytes,
                   const RunOptions& options) {
    if (base.tick() != fork.tick) {
        throw std::logic_error("a fork must start at its timeline's playhead");
    }
    const std::shared_ptr<const Battle> battle = base.simulation().sharedBattle();
    CommandLog commands = base.history()->commands();
    for (const Retuning& change : fork.fields) {
        commands.add(fork.tick + 1, fieldCommandOf(change, battle->scenario));
    }
    for (const auto& [tick, added] : fork.commands) {
        for (const Command& command : added) {
            commands.add(tick, command);
        }
    }
    return Timeline(Simulation::create(battle, options, base.simulation().save().get()), budgetBytes,
                    std::move(commands));
}

} // namespace muster
