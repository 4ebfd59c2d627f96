// A battle that a game has played by its own rules, as a recording.
#pragma once

#include "core/open/open_battle.h"
#include "core/timeline/command_file.h"
#include "core/timeline/recording_writer.h"
#include "tests/editor_ui/fixtures.h"

namespace muster::editor {

/// A knight of each team walks east, and two more stand in the middle. Nobody is armed.
inline constexpr std::string_view warband = R"({
  "format": "muster.scenario", "version": 1,
  "map": {"bounds": [-30, -25, 30, 25]},
  "teams": [{"team": 0, "name": "<b>Crown</b>", "color": "#cc3366"}, {"team": 1, "name": "Rebels"}],
  "variables": [{"name": "mana", "initial": 5}],
  "archetypes": {"hawk": {"move": {"model": "aircraft"}, "health": {"maximum": 10}},
                 "knight": {"collider": {"radius": 0.5}, "move": {"speed": 3}, "health": {"maximum": 100}},
                 "tower": {"structure": {"size": [2, 2]}}},
  "agents": [{"archetype": "knight", "team": 0, "position": [-25, -10], "goal": [28, -10]},
             {"archetype": "knight", "team": 1, "position": [-25, 10], "goal": [28, 10]},
             {"archetype": "knight", "team": 1, "position": [0, 0]},
             {"archetype": "knight", "team": 0, "position": [3, 0], "tag": 7}]
})";

inline constexpr std::string_view warbandSpells = R"(
{"tick": 30, "command": "blast", "position": [0, 0], "radius": 5, "damage": 40, "note": "<i>fireball</i>"}
{"tick": 45, "command": "set", "agent": 2, "variable": "mana", "values": [12]}
{"tick": 60, "command": "stun", "agent": 3, "seconds": 1, "note": "frost"}
{"tick": 90, "command": "teleport", "agent": 0, "positions": [[10, -20]]}
{"tick": 120, "command": "become", "agent": 2, "archetype": "hawk"}
{"tick": 120, "command": "scale", "agent": 3, "scale": 2}
{"tick": 150, "command": "field", "archetype": "knight", "path": "attack.range", "value": 3, "team": 1}
{"tick": 150, "command": "field", "archetype": "tower", "path": "structure.size", "value": [12, 2], "team": 1}
{"tick": 180, "command": "team", "agent": 3, "team": 1}
{"tick": 210, "command": "damage", "agent": 1, "amount": 500, "note": "doom"}
)";

/// Eight seconds of it.
inline std::filesystem::path recordWarband(const Scratch& scratch,
                                           std::string_view commands = warbandSpells) {
    constexpr Tick lastTick = 240;
    const auto battle =
        std::make_shared<const Battle>(openBattle(scratch.write("warband.json", warband), {}).battle);
    CommandLog log;
    for (const FileCommand& given : parseCommandFile(commands, battle->scenario)) {
        log.add(given.tick, given.command);
    }
    std::filesystem::path file = scratch.path("warband.recording");
    const std::unique_ptr<Simulation> simulation = Simulation::create(battle);
    RecordingWriter writer(file, *simulation);
    for (Tick tick = 1; tick <= lastTick; ++tick) {
        simulation->step(log.at(tick));
        writer.addTick(*simulation, log.at(tick));
    }
    writer.finish();
    return file;
}

} // namespace muster::editor
