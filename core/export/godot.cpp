// Godot: one JSON object, and a script that turns it into typed objects. The script keeps to what Godot 3 and
// Godot 4 spell alike, so it leaves reading the file to its caller.
#include "core/export/export_folder.h"
#include "core/export/ground_images.h"
#include "core/export/identifiers.h"
#include "core/export/records.h"
#include "core/export/targets.h"

#include <fmt/format.h>

namespace muster {
namespace {

constexpr std::string_view godotSteps =
    R"guide(Keep this folder in your project, say as `res://muster`. `scenes` below maps each archetype's name to a scene of yours.

## Godot 4

```gdscript
var text = FileAccess.get_file_as_string("res://muster/muster_battle.json")
var battle = load("res://muster/muster_battle.gd").new(JSON.parse_string(text))
for agent in battle.agents + battle.spawned:
	var node = scenes[agent.archetype].instantiate()
	node.position = agent.position
	node.rotation_degrees.y = agent.yaw
	add_child(node)
if battle.has_ground:
	var collider = CollisionShape3D.new()
	collider.shape = HeightMapShape3D.new()
	battle.shape_ground(collider, FileAccess.get_file_as_bytes("res://muster/" + battle.ground.file))
	var ground = StaticBody3D.new()
	ground.add_child(collider)
	add_child(ground)
if ResourceLoader.exists("res://muster/muster_shapes.glb"):
	add_child(load("res://muster/muster_shapes.glb").instantiate())
```

## Godot 3

```gdscript
var file = File.new()
file.open("res://muster/muster_battle.json", File.READ)
var battle = load("res://muster/muster_battle.gd").new(parse_json(file.get_as_text()))
for agent in battle.agents + battle.spawned:
	var node = scenes[agent.archetype].instance()
	node.translation = agent.position
	node.rotation_degrees.y = agent.yaw
	add_child(node)
if battle.has_ground:
	var collider = CollisionShape.new()
	collider.shape = HeightMapShape.new()
	file.open("res://muster/" + battle.ground.file, File.READ)
	battle.shape_ground(collider, file.get_buffer(file.get_len()))
	var ground = StaticBody.new()
	ground.add_child(collider)
	add_child(ground)
if ResourceLoader.exists("res://muster/muster_shapes.glb"):
	add_child(load("res://muster/muster_shapes.glb").instance())
```

## The data

Lengths are in metres and angles in degrees, on Godot's axes, for models that face -Z. A member counts only if its
`has_` flag, where it has one, is set. Outlines lie at height 0. To ship the game, add `*.json, *.r32` to your export
preset's filter for files that are not resources.

The heightmap is `ground.columns` by `ground.rows` floats, each a world Y, from the least Z, which is the data of an `Image` in
`FORMAT_RF`. Godot has no node that draws terrain: give that image to a shader or a terrain add-on. `ground.position` is its
centre, and `ground.scale` the distance between samples. Each square is split from its least X and Z to its greatest. Each of
`ground.masks` lies as the heightmap does.

Godot's importer gives the nodes of the glTFs collision.
)guide";

/// A HeightMapShape is centred on its node, has its samples one unit apart, and must be scaled uniformly.
constexpr MapFormat godotMap{.grid{.diagonal = Diagonal::NorthWest, .needsEqualSpacing = true},
                             .heightmapName = "muster_heights.r32",
                             .heightmapBytes = heightsAsRawFloats,
                             .transform =
                                 [](const GroundGrid& grid, Vec3d corner) {
                                     // Godot 3's physics misplaces a scaled shape whose heights are not
                                     // centred too.
                                     const double middle = (grid.range.low + grid.range.high) / 2;
                                     const double spacing = grid.samples.spacing.x;
                                     return TerrainTransform{
                                         godotSpace.position(corner + withHeight(grid.size() / 2.0, middle)),
                                         {spacing, spacing, spacing}};
                                 },
                             .collisionSuffix = "-col"};

constexpr std::string_view gdscriptMethods = R"(
# Fills and places a collision node that has a HeightMapShape. `bytes` is the content of `ground.file`.
func shape_ground(collider, bytes):
	# Godot splits each square along the other diagonal than Muster, so the shape is given a quarter turn.
	collider.rotation_degrees = Vector3(0, 90, 0)
	collider.scale = ground.scale
	collider.transform.origin = ground.position
	collider.shape.map_width = ground.rows
	collider.shape.map_depth = ground.columns
	var heights = collider.shape.map_data
	var stream = StreamPeerBuffer.new()
	stream.data_array = bytes
	for row in ground.rows:
		for column in ground.columns:
			var height = stream.get_float() - ground.position.y
			heights[(column + 1) * ground.rows - 1 - row] = height / ground.scale.y
	collider.shape.map_data = heights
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
    case MemberKind::Bool:
    case MemberKind::Real:
    case MemberKind::Text:
    case MemberKind::Key:
    case MemberKind::Enum:
        break;
    }
    return std::string(json);
}

/// An enum stays the name of its choice.
std::string gdscriptType(const RecordMember& member) {
    return member.kind == MemberKind::Enum ? "String" : member.scriptType("String");
}

std::string gdscriptBody(const RecordType& type, std::string_view indent) {
    std::string variables;
    std::string reading;
    for (const RecordMember& member : type.members) {
        const std::string json = fmt::format("json[\"{}\"]", member.name);
        if (!member.help.empty()) {
            variables += fmt::format("{}# {}\n", indent, member.help);
        }
        variables += fmt::format("{}var {}: {}\n", indent, member.name,
                                 member.isList ? "Array = []" : gdscriptType(member));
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
    return fmt::format("{}\n{}{}", text, gdscriptBody(records.whole(), ""), gdscriptMethods);
}

} // namespace

Export exportToGodot(const Battle& battle, const std::filesystem::path& /*out*/) {
    const EngineBattle source(battle, godotMap);
    const Records records(
        source, {godotSpace, gdscriptName,
                 [](JsonWriter& out, std::string_view choice, std::int64_t) { out.value(choice); }});
    Export built = source.exportWith(
        {{"muster_battle.gd", gdscriptSource(records)}, {"muster_battle.json", records.json()}});
    addGuide(built, "A Muster battle for Godot", fmt::format("{}\n{}", godotSteps, modelSteps));
    return built;
}

} // namespace muster
