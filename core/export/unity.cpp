// Unity: one JSON object, and the serialisable classes that JsonUtility reads it into.
#include "core/export/export_folder.h"
#include "core/export/ground_images.h"
#include "core/export/identifiers.h"
#include "core/export/records.h"
#include "core/export/targets.h"

#include <fmt/format.h>

#include <bit>

namespace muster {
namespace {

constexpr std::string_view unitySteps =
    R"guide(Keep this folder in your project, say as `Assets/Muster`, and give `muster_battle.json` to a script as a `TextAsset`:

```csharp
var battle = Muster.Data.MusterBattle.FromJson(asset.text);
foreach (var agent in battle.agents) // And battle.spawned.
    Instantiate(prefabs[agent.archetype], agent.position, Quaternion.Euler(0, agent.yaw, 0));
```

Lengths are in metres and angles in degrees, on Unity's axes, for models that face +Z. A member counts only if its
`has` flag, where it has one, is set. Outlines lie at height 0.

## The ground

If `battle.hasGround`, make a terrain from an editor script. `layers` has a `TerrainLayer` of yours for each of
`battle.ground.masks`, in that order.

```csharp
var data = Muster.Data.MusterTerrain.Build(battle.ground, "Assets/Muster", layers);
AssetDatabase.CreateAsset(data, "Assets/MusterTerrain.asset");
Terrain.CreateTerrainGameObject(data).transform.position = battle.ground.position;
```

Or use **Import Raw** in a terrain's settings: 16 bit, Windows byte order, not flipped, with `ground.columns` as the resolution
and `ground.scale` as the terrain's size. The heightmap starts at the least Z. A mask is a picture, so its top is the greatest Z.

Unity needs the glTFast package to import a glTF. It mirrors X, as Unity does for every model, and the glTFs and the meshes'
rotations here allow for that.
)guide";

constexpr std::string_view csharpTerrain = R"(// Written by Muster. The next export replaces it.
using System;
using System.IO;
using UnityEngine;

namespace Muster.Data
{
    public static class MusterTerrain
    {
        // `folder` holds the export's files. Without `layers`, the terrain is left unpainted.
        public static TerrainData Build(MusterGround ground, string folder, TerrainLayer[] layers = null)
        {
            byte[] bytes = File.ReadAllBytes(Path.Combine(folder, ground.file));
            var heights = new float[ground.rows, ground.columns];
            for (int z = 0; z < ground.rows; ++z)
                for (int x = 0; x < ground.columns; ++x)
                    heights[z, x] = BitConverter.ToUInt16(bytes, 2 * (z * ground.columns + x)) / 65536f;
            // Setting the resolution changes the size, so it comes first.
            var data = new TerrainData { heightmapResolution = ground.columns, size = ground.scale };
            data.SetHeights(0, 0, heights);
            if (layers != null && ground.masks.Length > 0)
                Paint(data, ground, folder, layers);
            return data;
        }

        static void Paint(TerrainData data, MusterGround ground, string folder, TerrainLayer[] layers)
        {
            int side = ground.columns - 1;
            var weights = new float[side, side, ground.masks.Length];
            var mask = new Texture2D(1, 1);
            for (int layer = 0; layer < ground.masks.Length; ++layer)
            {
                mask.LoadImage(File.ReadAllBytes(Path.Combine(folder, ground.masks[layer].file)));
                Color32[] pixels = mask.GetPixels32();
                for (int z = 0; z < side; ++z)
                    for (int x = 0; x < side; ++x)
                        weights[z, x, layer] = pixels[z * ground.columns + x].r / 255f;
            }
            UnityEngine.Object.DestroyImmediate(mask);
            data.alphamapResolution = side;
            data.terrainLayers = layers;
            data.SetAlphamaps(0, 0, weights);
        }
    }
}
)";

/// A terrain is square, with a power of two of squares along a side.
Column unitySquares(Column wanted) {
    const auto side = static_cast<unsigned>(std::clamp(std::max(wanted.x, wanted.y), 32, 4096));
    return {static_cast<int>(std::bit_ceil(side)), static_cast<int>(std::bit_ceil(side))};
}

/// A terrain stands on its south-west corner at its lowest height, and keeps 15 bits of each sample.
constexpr MapFormat unityMap{
    .grid{.allowedSquares = unitySquares, .diagonal = Diagonal::NorthEast, .heightSteps = 32'766},
    .heightmapName = "muster_heights.raw",
    .heightmapBytes = heightsAsRaw16,
    .transform =
        [](const GroundGrid& grid, Vec3d corner) {
            return TerrainTransform{
                unitySpace.position(corner + Vec3d{0, 0, grid.range.low}),
                unitySpace.extent(withHeight(grid.size(), grid.range.high - grid.range.low))};
        },
    // Unity's importers mirror X, where this export mirrors Z.
    .modelTurn = 180};

std::string csharpClass(const RecordType& type, std::string_view methods = "") {
    std::string text = fmt::format("\n    [Serializable]\n    public class Muster{}\n    {{\n", type.name);
    for (const RecordMember& member : type.members) {
        if (!member.help.empty()) {
            text += fmt::format("        // {}\n", member.help);
        }
        // The @ is no part of a name, and lets it be a keyword, as `base` and `return` are.
        text += fmt::format("        public {}{} @{};\n", member.scriptType("string"),
                            member.isList ? "[]" : "", member.name);
    }
    return fmt::format("{}{}    }}\n", text, methods);
}

std::string csharpSource(const Records& records) {
    std::string text =
        "// Written by Muster. The next export replaces it.\nusing System;\nusing UnityEngine;\n\n"
        "namespace Muster.Data\n{";
    text += csharpClass(records.whole(),
                        "\n        public static MusterBattle FromJson(string json)\n        {\n"
                        "            return JsonUtility.FromJson<MusterBattle>(json);\n        }\n");
    for (const RecordType& type : records.types()) {
        text += csharpClass(type);
    }
    text += '\n';
    for (const EnumType& type : records.enums()) {
        std::vector<std::string> choices;
        std::ranges::transform(type.choices, std::back_inserter(choices), pascalCase);
        text += fmt::format("    public enum Muster{} {{ {} }}\n", type.name, fmt::join(choices, ", "));
    }
    return text + "}\n";
}

} // namespace

Export exportToUnity(const Battle& battle, const std::filesystem::path& /*out*/) {
    const EngineBattle source(battle, unityMap);
    const Records records(source,
                          {unitySpace, [](std::string_view name, MemberKind) { return std::string(name); },
                           [](JsonWriter& out, std::string_view, std::int64_t index) {
                               out.value(static_cast<double>(index));
                           }});
    Export built = source.exportWith({{"MusterBattle.cs", csharpSource(records)},
                                      {"MusterTerrain.cs", std::string(csharpTerrain)},
                                      {"muster_battle.json", records.json()}});
    addGuide(built, "A Muster battle for Unity", fmt::format("{}\n{}", unitySteps, modelSteps));
    return built;
}

} // namespace muster
