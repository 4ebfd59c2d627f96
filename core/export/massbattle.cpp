// MassBattle: a `unit_create` command for each archetype. One unknown path rejects a whole unit, so this
// writes only the paths that the commandlet's public source uses.
#include "core/export/engine_space.h"
#include "core/export/export_folder.h"
#include "core/export/identifiers.h"
#include "core/export/records.h"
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

Each unit is made in `/Game/Muster/Units`, as a copy of one of the plugin's demo units with these values set: the soldier for a
creature, the tank for a vehicle and the helicopter for an aircraft. To copy another unit, put its path in `template_unit`.
Every value that is not in the file is the template's, its scale too. MassBattle has its own crowd rules, so it will not move as
Muster does.

## Exporting a unit again

`unit_create` refuses a unit that exists, and the commandlet has no command that changes one. Do one of these:

- To keep the unit, with its references and your other edits, call `unit_write` on the plugin's MCP server while the editor is
  open. Give it `/Game/Muster/Units/Unit_NAME.Unit_NAME` as `unit_path`, and the file's `unit_data`.
- To start afresh, delete the unit in the Content Browser and run the commandlet again. Do this after a change of `move.model`,
  which picks the template.
)";

/// From the plugin's default style file.
std::string_view unitTemplateOf(MoveModel model) {
    switch (model) {
    case MoveModel::Creature:
        return "/MassBattle/Demo/Agent/HumanSoldier/"
               "AgentConfig_HumanSoldier_RTS.AgentConfig_HumanSoldier_RTS";
    case MoveModel::Vehicle:
        return "/MassBattle/Demo/Agent/Tank/AgentConfig_Tank_RTS.AgentConfig_Tank_RTS";
    case MoveModel::Aircraft:
        return "/MassBattle/Demo/Agent/Helicopter/AgentConfig_Helicopter_RTS.AgentConfig_Helicopter_RTS";
    }
    return {};
}

/// The archetype's fields that reach the unit, besides those of `carriedByLevel`.
constexpr auto carried =
    std::to_array<std::string_view>({"move.model", "move.speed", "move.acceleration", "move.acceptanceRadius",
                                     "move.enabled", "collider.radius", "collider.height", "collider.mass",
                                     "health.maximum", "attack.damage", "attack.area.radius", "attack.range",
                                     "attack.cooldown", "attack.windUp", "attack.swing", "attack.hitTime"});
constexpr auto carriedByLevel = std::to_array<std::string_view>({"screenSize", "mesh", "blend"});

void writeLength(JsonWriter& out, std::string_view name, double metres) {
    out.member(name, metres * unrealSpace.unitsPerMetre);
}

void writeBody(JsonWriter& out, const Archetype& archetype) {
    const Move& move = archetype.move;
    out.object("Move", [&] {
        // No public code confirms the plugin's name for a creature, which the soldier's template is already.
        if (move.model != MoveModel::Creature) {
            out.member("MovementModel", move.model == MoveModel::Vehicle ? "Vehicle" : "Aircraft");
        }
        out.object("XY", [&] {
            writeLength(out, "MoveSpeed", move.speed);
            writeLength(out, "MoveAcceleration", move.acceleration);
            writeLength(out, "AcceptanceRadius", move.acceptanceRadius);
            out.member("bStopActiveMovement", !archetype.moves());
        });
    });
    const Collider& collider = archetype.collider;
    out.object("Collider", [&] {
        writeLength(out, "Radius", collider.radius);
        writeLength(out, "Height", collider.height);
        out.member("Mass", collider.kilograms());
    });
}

void writeCombat(JsonWriter& out, const Archetype& archetype) {
    out.object("Health", [&] {
        out.member("Current", archetype.health.value_or(Health{}).maximum);
        out.member("Maximum", archetype.health.value_or(Health{}).maximum);
    });
    if (!archetype.attack) {
        out.object("Attack", [&] { out.member("bEnable", false); });
        return;
    }
    const Attack& attack = *archetype.attack;
    out.object("Damage", [&] {
        out.member("Damage", attack.damage);
        writeLength(out, "DmgRadius", attack.area ? attack.area->radius : 0);
    });
    // Muster's cooldown spans the whole attack, so it is split into a round and the rest.
    const double busy = attack.windUp + attack.swing;
    const double round = std::min(busy, attack.cooldown);
    out.object("Attack", [&] {
        out.member("bEnable", true);
        writeLength(out, "Range", attack.range);
        out.member("CoolDown", attack.cooldown - round);
        out.member("DurationPerRound", round);
        out.member("TimeOfHit",
                   busy > 0 ? (attack.windUp + attack.swing * attack.hitTime) * round / busy : 0);
    });
}

void writeRenderLevels(JsonWriter& out, const Archetype& archetype) {
    int number = 0;
    for (const RenderLevel& level : makeLodShared(archetype).levels) {
        out.object(fmt::format("Data{}", number++), [&] {
            out.member("ScreenSize", std::round(double{level.screenSize} * 1e6) / 1e6);
            out.member("LODIndex", level.mesh);
            out.member("AnimBlendLevel", level.blend);
        });
    }
}

std::string unitCommand(const Archetype& archetype, std::string_view asset) {
    JsonWriter out(exportStyle(8));
    const auto writeData = [&] {
        writeBody(out, archetype);
        writeCombat(out, archetype);
        out.object("LODShared", [&] { out.object("RenderLOD", [&] { writeRenderLevels(out, archetype); }); });
    };
    out.beginObject();
    out.member("command", "unit_create");
    out.object("params", [&] {
        out.member("save_assets", true);
        out.object("create_spec", [&] {
            out.member("asset_name", asset);
            out.member("package_path", "/Game/Muster/Units");
            out.member("template_unit", unitTemplateOf(archetype.move.model));
            out.object("unit_data", [&] { out.object("Data", writeData); });
        });
    });
    out.end();
    return out.take() + '\n';
}

bool isCarried(const Property& property) {
    return property.path().starts_with("lod.level")
               ? std::ranges::count(carriedByLevel, property.field().name) > 0
               : std::ranges::count(carried, property.path()) > 0;
}

/// Of an archetype's fields, it names those that some archetype sets, or brings in with a group such as
/// `patrol`.
std::vector<std::string> omittedFromUnits(const Scenario& scenario) {
    std::vector<std::string> lines{
        fmt::format("{}: a unit holds only an archetype; see the unreal target",
                    fmt::join(scenarioFieldsBut("archetypes"), ", ")),
        "Muster's defaults for all that MassBattle has no public path for: a unit keeps its template's"};
    for (const Property& property : propertiesOf(schemaOf<Archetype>())) {
        const Value untouched = property.get(Archetype{});
        const auto setsIt = [&](const Archetype& archetype) { return property.get(archetype) != untouched; };
        if (!isCarried(property) && std::ranges::any_of(scenario.archetypes, setsIt)) {
            lines.push_back("archetypes: " + property.path());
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
