// Godot: one JSON object, and a script that turns it into typed objects. The script keeps to what Godot 3 and
// Godot 4 spell alike, so it leaves reading the file to its caller.
#include "core/export/export_folder.h"
#include "core/export/identifiers.h"
#include "core/export/records.h"
#include "core/export/targets.h"

#include <fmt/format.h>

namespace muster {
namespace {

constexpr std::string_view godotSteps =
    R"(Keep this folder in your project, say as `res://muster`. In Godot 3:

```gdscript
var file = File.new()
file.open("res://muster/muster_battle.json", File.READ)
var battle = load("res://muster/muster_battle.gd").new(parse_json(file.get_as_text()))
for agent in battle.agents + battle.spawned:
	var node = scenes[agent.archetype].instance()
	node.translation = agent.position
	node.rotation_degrees.y = agent.yaw
	add_child(node)
```

In Godot 4, pass `JSON.parse_string(FileAccess.get_file_as_string(path))` to `new`.

Lengths are in metres and angles in degrees, on Godot's axes, for models that face -Z. A member counts only if its
`has_` flag, where it has one, is set. Outlines lie at height 0.
)";

/// GDScript has no way to quote a keyword, and its built-in functions hide members of their names.
std::string gdscriptName(std::string_view name, MemberKind /*kind*/) {
    constexpr std::array<std::string_view, 8> reserved{"return", "range", "seed",  "min",
                                                       "max",    "floor", "match", "when"};
    return snakeCase(name) + (std::ranges::count(reserved, name) > 0 ? "_" : "");
}

std::string gdscriptValue(const RecordMember& member, std::string_view json) {
    switch (member.kind) {
    case MemberKind::Integer:
        return fmt::format("int({})", json);
    case MemberKind::Vector:
        return fmt::format("Vector3({0}.x, {0}.y, {0}.z)", json);
    case MemberKind::Record:
        return fmt::format("Muster{}.new({})", member.type, json);
    default:
        return std::string(json);
    }
}

std::string gdscriptBody(const RecordType& type, std::string_view indent) {
    std::string variables;
    std::string reading;
    for (const RecordMember& member : type.members) {
        // In the order of MemberKind.
        const std::array<std::string, 8> types{"bool",   "int",     "float",  "String",
                                               "String", "Vector3", "String", "Muster" + member.type};
        const std::string json = fmt::format("json[\"{}\"]", member.name);
        if (!member.help.empty()) {
            variables += fmt::format("{}# {}\n", indent, member.help);
        }
        variables += fmt::format("{}var {}: {}\n", indent, member.name,
                                 member.isList ? "Array = []" : types.at(indexOf(member.kind)));
        reading += member.isList
                       ? fmt::format("{0}\tfor item in {1}:\n{0}\t\t{2}.append({3})\n", indent, json,
                                     member.name, gdscriptValue(member, "item"))
                       : fmt::format("{}\t{} = {}\n", indent, member.name, gdscriptValue(member, json));
    }
    return fmt::format("{}\n{}func _init(json):\n{}", variables, indent, reading);
}

std::string gdscriptSource(const Records& records) {
    std::string text = "# Written by Muster. The next export replaces it.\n";
    for (const RecordType& type : records.types()) {
        text += fmt::format("\nclass Muster{}:\n{}", type.name, gdscriptBody(type, "\t"));
    }
    return text + '\n' + gdscriptBody(records.whole(), "");
}

} // namespace

Export exportToGodot(const Battle& battle, const std::filesystem::path& /*out*/) {
    const EngineBattle source(battle);
    const Records records(source,
                          {godotSpace, gdscriptName,
                           [](JsonOut& out, std::string_view choice, std::int64_t) { out.text(choice); }});
    Export built{{{"muster_battle.gd", gdscriptSource(records)}}, source.omitted(), {}};
    built.files.push_back({"muster_battle.json", records.json()});
    addGuide(built, "A Muster battle for Godot", godotSteps);
    return built;
}

} // namespace muster
