// Unity: one JSON object, and the serialisable classes that JsonUtility reads it into.
#include "core/export/export_folder.h"
#include "core/export/identifiers.h"
#include "core/export/records.h"
#include "core/export/targets.h"

#include <fmt/format.h>

namespace muster {
namespace {

constexpr std::string_view unitySteps =
    R"(Keep this folder under `Assets`, and give `muster_battle.json` to a script as a `TextAsset`:

```csharp
var battle = Muster.Data.MusterBattle.FromJson(asset.text);
foreach (var agent in battle.agents) // And battle.spawned.
    Instantiate(prefabs[agent.archetype], agent.position, Quaternion.Euler(0, agent.yaw, 0));
```

Lengths are in metres and angles in degrees, on Unity's axes, for models that face +Z. A member counts only if its
`has` flag, where it has one, is set. Outlines lie at height 0.
)";

std::string csharpClass(const RecordType& type, std::string_view methods = "") {
    std::string text = fmt::format("\n    [Serializable]\n    public class Muster{}\n    {{\n", type.name);
    for (const RecordMember& member : type.members) {
        // In the order of MemberKind.
        const std::array<std::string, 8> types{"bool",
                                               "int",
                                               "float",
                                               "string",
                                               "string",
                                               "Vector3",
                                               "Muster" + member.type,
                                               "Muster" + member.type};
        if (!member.help.empty()) {
            text += fmt::format("        // {}\n", member.help);
        }
        // The @ is no part of a name, and lets it be a keyword, as `base` and `return` are.
        text += fmt::format("        public {}{} @{};\n", types.at(indexOf(member.kind)),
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
    const EngineBattle source(battle);
    const Records records(
        source,
        {unitySpace, [](std::string_view name, MemberKind) { return std::string(name); },
         [](JsonOut& out, std::string_view, std::int64_t index) { out.number(static_cast<double>(index)); }});
    Export built{{{"MusterBattle.cs", csharpSource(records)}}, source.omitted(), {}};
    built.files.push_back({"muster_battle.json", records.json()});
    addGuide(built, "A Muster battle for Unity", unitySteps);
    return built;
}

} // namespace muster
