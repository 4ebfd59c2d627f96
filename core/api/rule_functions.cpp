// muster.h: live fields and alliances.
#include "core/api/arguments.h"
#include "core/api/objects.h"
#include "core/base/spelling.h"
#include "core/scenario/field_change.h"
#include "core/scenario/field_writer.h"
#include "core/scenario/property.h"

using namespace muster;
using namespace muster::api;

namespace {

std::optional<TeamId> teamOrAll(std::int32_t team) {
    return team == MUSTER_ALL_TEAMS ? std::nullopt : std::optional(teamOf(team));
}

FieldCommand fieldCommandOf(const GameRun& run, std::int32_t archetype, std::int32_t team, const char* path,
                            std::string json) {
    return {archetypeOf(run.battle().scenario, archetype),
            textOf(path, limits::fieldTextBytes, "path"),
            {std::move(json)},
            teamOrAll(team)};
}

struct LiveField {
    const Field& field;
    Value value;
};

LiveField liveFieldOf(GameRun& run, std::int32_t archetype, std::int32_t team, const char* path) {
    const std::string wanted = textOf(path, limits::fieldTextBytes, "path");
    const std::optional<Property> property = findProperty(schemaOf<Archetype>(), wanted);
    if (!property || wanted == parentField) {
        throw Refusal(MUSTER_ERROR_NOT_FOUND, "an archetype has no field " + cited(wanted));
    }
    return {property->field(), property->get(run.view().archetypes().of(
                                   archetypeOf(run.battle().scenario, archetype), teamOrAll(team)))};
}

} // namespace

muster_result muster_set_field(muster_sim sim, int32_t archetype, int32_t team, const char* path,
                               const char* json) {
    return issue(sim, [&](GameRun& run) {
        return fieldCommandOf(run, archetype, team, path, textOf(json, limits::fieldTextBytes, "json"));
    });
}

muster_result muster_set_number_field(muster_sim sim, int32_t archetype, int32_t team, const char* path,
                                      double value) {
    return issue(sim, [&](GameRun& run) {
        return fieldCommandOf(run, archetype, team, path, jsonText({within(value, variableRange, "value")}));
    });
}

muster_result muster_get_field(muster_sim sim, int32_t archetype, int32_t team, const char* path,
                               const char** json) {
    return withSim(sim, [&](SimObject& object) {
        const char*& out = required(json, "json");
        const auto [field, value] = liveFieldOf(object.run, archetype, team, path);
        object.fieldJson = toJsonText(field, value);
        out = object.fieldJson.c_str();
    });
}

muster_result muster_get_number_field(muster_sim sim, int32_t archetype, int32_t team, const char* path,
                                      double* value) {
    return withSim(sim, [&](SimObject& object) {
        double& out = required(value, "value");
        const Value found = liveFieldOf(object.run, archetype, team, path).value;
        if (const auto* number = std::get_if<double>(&found)) {
            out = *number;
        } else if (const auto* whole = std::get_if<std::int64_t>(&found)) {
            out = static_cast<double>(*whole);
        } else {
            throw Refusal(MUSTER_ERROR_NOT_FOUND, "the archetype has no number " + cited(path));
        }
    });
}

muster_result muster_load_archetypes(muster_sim sim, muster_pack retuned) {
    return withSim(sim, [&](SimObject& object) {
        const auto wanted = objects().packs.at(retuned);
        const Scenario& authored = object.run.battle().scenario;
        std::vector<Archetype> now = object.run.view().archetypes().tuned->archetypes;
        now.resize(authored.archetypes.size());
        std::vector<Command> commands;
        for (FieldText& change :
             fieldChangesToMatch(std::move(now), wanted->scenario.archetypes, authored.map)) {
            commands.emplace_back(
                FieldCommand{change.archetype, std::move(change.path), {std::move(change.json)}});
        }
        object.run.enqueue(commands);
    });
}

muster_result muster_set_alliance(muster_sim sim, int32_t team, int32_t other, muster_bool allied) {
    return issue(sim, [&](GameRun&) { return AllianceCommand{teamOf(team), teamOf(other), allied != 0}; });
}

muster_result muster_are_allied(muster_sim sim, int32_t team, int32_t other, muster_bool* allied) {
    return withSim(sim, [&](SimObject& object) {
        required(allied, "allied") =
            object.run.view().alliances().areFriends(teamOf(team), teamOf(other)) ? 1 : 0;
    });
}
