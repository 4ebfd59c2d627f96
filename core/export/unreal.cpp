// Unreal: a DataTable in JSON for each list, one header with their row structs, and the SDK's module.
#include "core/export/export_folder.h"
#include "core/export/ground_images.h"
#include "core/export/identifiers.h"
#include "core/export/records.h"
#include "core/export/targets.h"
#include "core/export/unreal_module.h"

#include <fmt/format.h>

namespace muster {
namespace {

constexpr std::string_view unrealSteps = R"(1. Put `MusterTypes.h` in a C++ module of your game, and compile.
2. Import each JSON file as a DataTable. Its row struct is in the table below.
3. Import the ground, as described below, and each glTF with **File > Import Into Level**. Set their meshes' collision to
   **Use Complex Collision As Simple**.

Lengths are in centimetres and angles in degrees, on Unreal's axes. An `Archetype` is the name of a row in
`MusterArchetypes`, and `Label` is a row's name in Muster. A member counts only if its `bHas` flag, where it has
one, is set. Outlines lie at height 0.

| table | row struct |
|---|---|
)";

constexpr std::string_view landscapeSteps = R"(## The ground

In Landscape mode, choose **Import from File**, and give it these. Leave **Flip Y Axis** off.

| | |
|---|---|
| Heightmap File | `{}`, of {} by {} samples |
| Location | {} |
| Scale | {} |

That tool places a landscape by its middle. The actor that it makes stands at the corner, `Ground.Position` in
`MusterSettings`, with `Ground.Scale`. If the landscape's material has a weight-blended layer for each of `Ground.Masks`, give
each layer its `muster_area_` file in the same tool.

)";

/// A landscape is a whole number of components, each one or two sections of 2^n - 1 squares a side.
Column unrealSquares(Column wanted) {
    // Unreal allows 32 components a side, and draws fewer and larger ones faster.
    constexpr int mostComponents = 16;
    constexpr std::array sizes{7, 14, 15, 30, 31, 62, 63, 126, 127, 254, 255, 510};
    const int size = *std::find_if(sizes.begin(), sizes.end() - 1, [&](int squares) {
        return squares * mostComponents >= std::max(wanted.x, wanted.y);
    });
    return {(wanted.x + size - 1) / size * size, (wanted.y + size - 1) / size * size};
}

/// A landscape stands on its north-west corner. A sample is (value - 32,768) / 128 times its Z scale above
/// it.
TerrainTransform landscapeTransform(const GroundGrid& grid, Vec3d corner) {
    const double step = (grid.range.high - grid.range.low) / UINT16_MAX;
    return {unrealSpace.position(corner + Vec3d{0, grid.size().y, grid.range.low + step * 32'768}),
            unrealSpace.extent(withHeight(as<double>(grid.samples.spacing), step * 128))};
}

constexpr MapFormat unrealMap{
    .grid{.allowedSquares = unrealSquares, .diagonal = Diagonal::NorthWest, .heightSteps = UINT16_MAX},
    .heightmapName = "muster_heights.png",
    .heightmapBytes = heightsAsPng,
    .transform = landscapeTransform};

std::string stepsFor(const EngineGround& ground) {
    const auto& [corner, scale] = ground.transform;
    const Heightmap& samples = ground.grid.samples;
    // The tool rounds half the landscape's size down to whole squares.
    const Column middle{(samples.columns - 1) / 2, (samples.rows - 1) / 2};
    const auto text = [](Vec3d v) { return fmt::format("X={:.6f} Y={:.6f} Z={:.6f}", v.x, v.y, v.z); };
    return fmt::format(landscapeSteps, ground.file, samples.columns, samples.rows,
                       text(corner + Vec3d{scale.x * middle.x, scale.y * middle.y, 0}), text(scale));
}

/// A table's key is "Name", so no column can be.
std::string unrealName(std::string_view name, MemberKind kind) {
    return name == "name" ? "Label" : (kind == MemberKind::Bool ? "b" : "") + pascalCase(name);
}

/// A type and its initialiser, since Unreal reports a property that no constructor sets.
std::pair<std::string, std::string_view> unrealType(const RecordMember& member) {
    switch (member.kind) {
    case MemberKind::Bool:
        return {"bool", " = false"};
    case MemberKind::Integer:
        return {"int32", " = 0"};
    case MemberKind::Real:
        return {"float", " = 0.f"};
    case MemberKind::Text:
        return {"FString", ""};
    case MemberKind::Key:
        return {"FName", ""};
    case MemberKind::Vector:
        return {"FVector", " = FVector::ZeroVector"};
    case MemberKind::Enum:
        return {"EMuster" + member.type, " = {}"};
    case MemberKind::Record:
        return {"FMuster" + member.type, ""};
    }
    return {};
}

std::string unrealProperty(const RecordMember& member) {
    const auto [type, initial] = unrealType(member);
    return member.isList ? fmt::format("TArray<{}> {}", type, member.name)
                         : fmt::format("{} {}{}", type, member.name, initial);
}

std::string unrealStruct(const RecordType& type, bool isRow) {
    std::string text = fmt::format("\nUSTRUCT(BlueprintType)\nstruct FMuster{}{}\n{{\n\tGENERATED_BODY()\n",
                                   type.name, isRow ? " : public FTableRowBase" : "");
    for (const RecordMember& member : type.members) {
        text += member.help.empty() ? "\n" : fmt::format("\n\t/** {} */\n", member.help);
        text += fmt::format("\tUPROPERTY(EditAnywhere, BlueprintReadOnly, Category = \"Muster\")\n\t{};\n",
                            unrealProperty(member));
    }
    return text + "};\n";
}

std::string unrealHeader(const Records& records) {
    std::string text = "// Written by Muster. The next export replaces it.\n#pragma once\n\n"
                       "#include \"CoreMinimal.h\"\n#include \"Engine/DataTable.h\"\n"
                       "#include \"MusterTypes.generated.h\"\n";
    for (const EnumType& type : records.enums()) {
        text += fmt::format("\nUENUM(BlueprintType)\nenum class EMuster{} : uint8\n{{\n", type.name);
        for (const std::string_view choice : type.choices) {
            text += fmt::format("\t{},\n", pascalCase(choice));
        }
        text += "};\n";
    }
    for (const RecordType& type : records.types()) {
        text += unrealStruct(type, std::ranges::count(records.tables(), &type, &RecordTable::row) > 0);
    }
    return text + unrealStruct(records.settings(), true);
}

std::vector<std::string> rowNames(const Field& list, const void* owner, std::string_view prefix,
                                  Problems& warnings) {
    const bool isNamed = list.kind == FieldKind::NamedList;
    std::vector<std::string> names;
    names.reserve(list.size(owner));
    for (std::size_t index = 0; index < list.size(owner); ++index) {
        names.push_back(isNamed ? list.group->name(list.item(owner, index))
                                : fmt::format("{}_{}", prefix, index));
    }
    return isNamed ? identifiersFor(names, list.name, warnings) : names;
}

std::string dataTable(const RecordType& row, std::span<const std::string> names, const auto& ownerOfRow) {
    JsonWriter out(exportStyle(1));
    out.beginArray();
    for (std::size_t index = 0; index < names.size(); ++index) {
        out.beginObject();
        out.member("Name", names[index]);
        row.writeMembers(out, ownerOfRow(index));
        out.end();
    }
    out.end();
    return out.take() + '\n';
}

} // namespace

Export exportToUnreal(const Battle& battle, const std::filesystem::path& /*out*/) {
    const EngineBattle source(battle, unrealMap);
    Problems reportedWithTheirTable;
    const Records records(
        source,
        {unrealSpace, unrealName,
         [](JsonWriter& out, std::string_view choice, std::int64_t) { out.value(pascalCase(choice)); },
         rowNames(*schemaOf<Scenario>().find("archetypes"), &source.scenario, "", reportedWithTheirTable)});
    Export built = source.exportWith({{"MusterTypes.h", unrealHeader(records)}, unrealModule()});
    std::string steps(unrealSteps);
    const auto addTable = [&](std::string_view name, const RecordType& row, std::string json) {
        built.files.push_back({fmt::format("Muster{}.json", name), std::move(json)});
        steps += fmt::format("| `{}` | `FMuster{}` |\n", built.files.back().name, row.name);
    };
    addTable("Settings", records.settings(),
             dataTable(records.settings(), std::array{std::string("Settings")},
                       [](std::size_t) { return nullptr; }));
    for (const RecordTable& table : records.tables()) {
        // Unreal refuses to import a table with no rows.
        if (const auto names = rowNames(*table.field, table.owner, table.row->name, built.warnings);
            !names.empty()) {
            addTable(table.list.name, *table.row, dataTable(*table.row, names, [&](std::size_t index) {
                         return table.field->item(table.owner, index);
                     }));
        }
    }
    steps += fmt::format("\n{}{}\n{}", source.map.ground ? stepsFor(*source.map.ground) : "", modelSteps,
                         unrealModuleSteps());
    addGuide(built, "A Muster battle for Unreal", steps);
    return built;
}

} // namespace muster
