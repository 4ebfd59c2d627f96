// muster.h: packs.
#include "core/api/arguments.h"
#include "core/api/objects.h"
#include "core/base/files.h"
#include "core/base/spelling.h"
#include "core/pack/pack.h"
#include "core/platform/paths.h"
#include "core/sim/map_bounds.h"
#include "core/world/world.h"

#include <fmt/format.h>

using namespace muster;
using namespace muster::api;

namespace {

template <typename Id>
std::int32_t numberNamed(const auto& items, const Numbering<Id>& numbering, const char* name,
                         std::string_view kind) {
    const std::string_view wanted = &required(name, "name");
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items) {
        names.emplace_back(item.name);
    }
    const auto found = std::ranges::find(names, wanted);
    if (found == names.end()) {
        throw Refusal(MUSTER_ERROR_NOT_FOUND, fmt::format("the pack has no {} {}{}", kind, cited(wanted),
                                                          names.empty() ? "" : suggestionFor(wanted, names)));
    }
    return numbering.numberOf(static_cast<Id>(found - names.begin()));
}

const char* nameAt(const auto& items, const auto& numbering, std::int32_t number, std::string_view kind) {
    return items[indexOf(numbering.idOf(oneOf(number, items.size(), kind)))].name.c_str();
}

muster_pack addPack(std::string_view bytes, const std::filesystem::path& file) {
    // Reading may start threads, and may fail.
    const ThreadLease reading;
    return objects().packs.add(std::make_shared<LoadedPack>(
        startsAsSave(bytes) ? parseBattleOfSave(bytes, file) : parsePack(bytes, file)));
}

} // namespace

muster_result muster_load_pack(const char* path, muster_pack* pack) {
    return guarded([&] {
        muster_pack& out = required(pack, "pack");
        const std::filesystem::path file = toPath(&required(path, "path"));
        out = addPack(readFile(file, packByteLimit), file);
    });
}

muster_result muster_load_pack_from_memory(const void* bytes, size_t size, muster_pack* pack) {
    return guarded([&] {
        muster_pack& out = required(pack, "pack");
        const std::span text = arrayOf(static_cast<const char*>(bytes), size, packByteLimit, "bytes");
        out = addPack({text.data(), text.size()}, {});
    });
}

muster_result muster_destroy_pack(muster_pack pack) {
    return guarded([&] { objects().packs.remove(pack); });
}

muster_result muster_get_pack_info(muster_pack pack, muster_pack_info* info) {
    return guarded([&] {
        const auto battle = objects().packs.at(pack);
        const Scenario& scenario = battle->scenario;
        const auto [low, high] = mapBoundsOf(*battle->world);
        fill(info,
             {.size = 0,
              .tick_rate = scenario.sim.tickRate,
              .archetype_count = static_cast<std::int32_t>(scenario.archetypes.size()),
              .gate_count = static_cast<std::int32_t>(scenario.map.gates.size()),
              .spawner_count = static_cast<std::int32_t>(scenario.spawners.size()),
              .math = scenario.sim.math == MathMode::Fixed ? MUSTER_MATH_FIXED : MUSTER_MATH_FLOAT,
              .min_x = low.x,
              .min_y = low.y,
              .max_x = high.x,
              .max_y = high.y,
              .variable_count = static_cast<std::int32_t>(scenario.variables.size()),
              .reserved = 0},
             MUSTER_SIZE_THROUGH(muster_pack_info, max_y));
    });
}

muster_result muster_find_archetype(muster_pack pack, const char* name, int32_t* archetype) {
    return guarded([&] {
        const auto battle = objects().packs.at(pack);
        const Scenario& scenario = battle->scenario;
        required(archetype, "archetype") =
            numberNamed(scenario.archetypes, scenario.numbers.archetypes, name, "archetype");
    });
}

muster_result muster_find_gate(muster_pack pack, const char* name, int32_t* gate) {
    return guarded([&] {
        const auto battle = objects().packs.at(pack);
        const Scenario& scenario = battle->scenario;
        required(gate, "gate") = numberNamed(scenario.map.gates, scenario.numbers.gates, name, "gate");
    });
}

muster_result muster_get_archetype_name(muster_pack pack, int32_t archetype, const char** name) {
    return guarded([&] {
        const auto battle = objects().packs.at(pack);
        const Scenario& scenario = battle->scenario;
        required(name, "name") =
            nameAt(scenario.archetypes, scenario.numbers.archetypes, archetype, "archetype");
    });
}

muster_result muster_get_gate_name(muster_pack pack, int32_t gate, const char** name) {
    return guarded([&] {
        const auto battle = objects().packs.at(pack);
        const Scenario& scenario = battle->scenario;
        required(name, "name") = nameAt(scenario.map.gates, scenario.numbers.gates, gate, "gate");
    });
}

muster_result muster_get_archetype_info(muster_pack pack, int32_t archetype, muster_archetype_info* info) {
    return guarded([&] {
        const auto battle = objects().packs.at(pack);
        const Archetype& fields =
            battle->scenario.archetypes[indexOf(archetypeOf(battle->scenario, archetype))];
        const Vec2d size = fields.structure ? fields.structure->size : Vec2d{};
        fill(info,
             {.size = 0,
              .is_structure = fields.structure ? 1 : 0,
              .radius = fields.radius(),
              .height = fields.collider.height,
              .size_x = size.x,
              .size_y = size.y,
              .max_health = fields.maxHealth(),
              .speed = fields.moves() ? fields.move.speed : 0,
              .range = fields.attack ? fields.attack->range : 0,
              .cost = fields.cost.value_or(0)},
             MUSTER_SIZE_THROUGH(muster_archetype_info, range));
    });
}

muster_result muster_find_variable(muster_pack pack, const char* name, int32_t* variable) {
    return guarded([&] {
        required(variable, "variable") = numberNamed(objects().packs.at(pack)->scenario.variables,
                                                     Numbering<VariableId>(), name, "variable");
    });
}

muster_result muster_get_variable_name(muster_pack pack, int32_t variable, const char** name) {
    return guarded([&] {
        required(name, "name") = nameAt(objects().packs.at(pack)->scenario.variables, Numbering<VariableId>(),
                                        variable, "variable");
    });
}

muster_result muster_get_team_style(muster_pack pack, int32_t team, muster_team_style* style) {
    return guarded([&] {
        static const TeamSpec unlisted;
        const auto battle = objects().packs.at(pack);
        const auto found = std::ranges::find(battle->scenario.teams, teamOf(team), &TeamSpec::team);
        const TeamSpec& spec = found != battle->scenario.teams.end() ? *found : unlisted;
        const std::optional<std::uint32_t> color = spec.rgb();
        fill(style,
             {.size = 0, .color = color ? static_cast<std::int32_t>(*color) : -1, .name = spec.name.c_str()},
             MUSTER_SIZE_THROUGH(muster_team_style, name));
    });
}
