// MassBattle: a `unit_create` command for each archetype. One unknown path rejects a whole unit, so this
// writes only the paths that the commandlet's public source uses.
#include "core/export/engine_space.h"
#include "core/export/export_folder.h"
#include "core/export/identifiers.h"
#include "core/export/json_out.h"
#include "core/export/targets.h"
#include "core/lod/render_lod.h"
#include "core/scenario/property.h"

#include <fmt/format.h>

namespace muster {
namespace {

constexpr std::string_view massBattleSteps =
    R"(With the MassBattleEditorMCP plugin in your project, run its commandlet once for each file:

```
UnrealEditor-Cmd Game.uproject -run=MassBattleEditorMCP -InputFile=Unit_NAME.json -OutputFile=result.json
```

Each unit is a copy of the plugin's default unit template, with these values set, in `/Game/Muster/Units`. To copy
another unit, put its path in `template_unit`. MassBattle has its own crowd rules, so it will not move as Muster does.
)";

/// The archetype's fields, or groups of them, that reach the unit.
constexpr std::array<std::string_view, 20> carried{
    "inherits",     "move.model",      "move.speed",     "move.acceleration", "move.acceptanceRadius",
    "move.enabled", "collider.",       "health.maximum", "attack.damage",     "attack.area.radius",
    "attack.range", "attack.cooldown", "attack.windUp",  "attack.swing",      "attack.hitTime",
    "lod.level0.",  "lod.level1.",     "lod.level2.",    "lod.level3.",       "lod.level4."};

void writeGroup(JsonOut& out, std::string_view name, const auto& writeMembers) {
    out.key(name).open('{');
    writeMembers();
    out.close();
}

void writeLength(JsonOut& out, std::string_view name, double metres) {
    out.key(name).number(metres * unrealSpace.unitsPerMetre);
}

void writeBody(JsonOut& out, const Archetype& archetype) {
    constexpr double kilogramsPerMetre = 200;
    const Move& move = archetype.move;
    writeGroup(out, "Move", [&] {
        out.key("MovementModel").text(std::array{"Creature", "Vehicle", "Aircraft"}.at(indexOf(move.model)));
        writeGroup(out, "XY", [&] {
            writeLength(out, "MoveSpeed", move.speed);
            writeLength(out, "MoveAcceleration", move.acceleration);
            writeLength(out, "AcceptanceRadius", move.acceptanceRadius);
            out.key("bStopActiveMovement").boolean(!move.enabled);
        });
    });
    const Collider& collider = archetype.collider;
    writeGroup(out, "Collider", [&] {
        writeLength(out, "Radius", collider.radius);
        writeLength(out, "Height", collider.height);
        out.key("Mass").number(collider.mass.value_or(collider.radius * kilogramsPerMetre));
    });
    writeGroup(out, "Scaling", [&] { out.key("Scale").number(1); });
}

void writeCombat(JsonOut& out, const Archetype& archetype) {
    writeGroup(out, "Health", [&] {
        out.key("Current").number(archetype.health.value_or(Health{}).maximum);
        out.key("Maximum").number(archetype.health.value_or(Health{}).maximum);
    });
    if (!archetype.attack) {
        writeGroup(out, "Attack", [&] { out.key("bEnable").boolean(false); });
        return;
    }
    const Attack& attack = *archetype.attack;
    writeGroup(out, "Damage", [&] {
        out.key("Damage").number(attack.damage);
        writeLength(out, "DmgRadius", attack.area ? attack.area->radius : 0);
    });
    // Muster's cooldown spans the whole attack, so it is split into a round and the rest.
    const double busy = attack.windUp + attack.swing;
    const double round = std::min(busy, attack.cooldown);
    writeGroup(out, "Attack", [&] {
        out.key("bEnable").boolean(true);
        writeLength(out, "Range", attack.range);
        out.key("CoolDown").number(attack.cooldown - round);
        out.key("DurationPerRound").number(round);
        out.key("TimeOfHit")
            .number(busy > 0 ? (attack.windUp + attack.swing * attack.hitTime) * round / busy : 0);
    });
}

void writeRenderLevels(JsonOut& out, const Archetype& archetype) {
    int number = 0;
    for (const RenderLevel& level : makeLodShared(archetype).levels) {
        writeGroup(out, fmt::format("Data{}", number++), [&] {
            out.key("ScreenSize").number(std::round(double{level.screenSize} * 1e6) / 1e6);
            out.key("LODIndex").number(level.mesh);
            out.key("AnimBlendLevel").number(level.blend);
        });
    }
}

std::string unitCommand(const Archetype& archetype, std::string_view asset) {
    JsonOut out(8);
    const auto writeData = [&] {
        writeBody(out, archetype);
        writeCombat(out, archetype);
        writeGroup(out, "LODShared",
                   [&] { writeGroup(out, "RenderLOD", [&] { writeRenderLevels(out, archetype); }); });
    };
    out.open('{');
    out.key("command").text("unit_create");
    writeGroup(out, "params", [&] {
        out.key("save_assets").boolean(true);
        writeGroup(out, "create_spec", [&] {
            out.key("asset_name").text(asset);
            out.key("package_path").text("/Game/Muster/Units");
            out.key("template_unit").text("");
            writeGroup(out, "unit_data", [&] { writeGroup(out, "Data", writeData); });
        });
    });
    out.close();
    return std::move(out).finish();
}

/// Names only the fields that some archetype has changed.
std::vector<std::string> omittedFromUnits(const Scenario& scenario) {
    std::vector<std::string> lines{
        "the map, agents, spawners, orders and logic levels of detail: a unit holds "
        "none of them; the unreal target does",
        "movement, crowd and combat settings that MassBattle has no public path for"};
    for (const Property& property : propertiesOf(schemaOf<Archetype>())) {
        const std::string& path = property.path();
        const bool isCarried =
            !path.ends_with(".representation") && std::ranges::any_of(carried, [&](std::string_view kept) {
                return kept.ends_with('.') ? path.starts_with(kept) : path == kept;
            });
        const Value untouched = property.get(Archetype{});
        if (!isCarried && std::ranges::any_of(scenario.archetypes, [&](const Archetype& archetype) {
                const Value value = property.get(archetype);
                return value != untouched &&
                       (value != property.field().defaultValue || property.groups().size() > 1);
            })) {
            lines.push_back("archetypes: " + path);
        }
    }
    return lines;
}

} // namespace

Export exportToMassBattle(const Battle& battle, const std::filesystem::path& /*out*/) {
    const std::vector<Archetype>& archetypes = battle.scenario.archetypes;
    Export built{{}, omittedFromUnits(battle.scenario), {}};
    std::vector<std::string> names;
    std::ranges::transform(archetypes, std::back_inserter(names), &Archetype::name);
    names = identifiersFor(names, "archetypes", built.warnings);
    for (std::size_t index = 0; index < archetypes.size(); ++index) {
        // The prefix also keeps clear of the file names that Windows reserves.
        const std::string asset = "Unit_" + names[index];
        built.files.push_back({asset + ".json", unitCommand(archetypes[index], asset)});
    }
    addGuide(built, "Muster's archetypes as MassBattle units", massBattleSteps);
    return built;
}

} // namespace muster
