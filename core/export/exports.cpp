#include "core/export/exports.h"

#include "core/base/files.h"
#include "core/export/export_folder.h"
#include "core/export/targets.h"
#include "core/pack/pack.h"
#include "core/platform/paths.h"
#include "core/scenario/schema.h"
#include "core/sim/file_order.h"

namespace muster {
namespace {

Export exportToPack(const Battle& battle, const std::filesystem::path& out) {
    Export built;
    built.files.push_back({"", packBytes(battle, out), "The scenario and its baked map, compressed."});
    return built;
}

} // namespace

std::vector<std::string_view> scenarioFieldsBut(std::string_view held) {
    std::vector<std::string_view> names;
    for (const Field& field : schemaOf<Scenario>().fields) {
        if (field.name != held) {
            names.push_back(field.name);
        }
    }
    return names;
}

TargetInfo infoOf(ExportTarget target) {
    switch (target) {
    case ExportTarget::Pack:
        return {
            "Muster pack",
            "The scenario and its baked map, for libmuster. Only this gives the run that the editor shows.",
            "pack", exportToPack};
    case ExportTarget::Unreal:
        return {"Unreal", "Data tables and their header, the map, and a module that links the SDK.", "",
                exportToUnreal};
    case ExportTarget::MassBattle:
        return {"MassBattle", "A command for each archetype, which creates its unit asset.", "",
                exportToMassBattle};
    case ExportTarget::Unity:
        return {"Unity", "JSON and its C# classes, a terrain, and the map's shapes.", "", exportToUnity};
    case ExportTarget::Godot:
        return {"Godot", "JSON and its GDScript classes, a heightmap, and the map's shapes.", "",
                exportToGodot};
    case ExportTarget::Detour:
        return {"Detour navmesh",
                "The navmesh, as a tile set. RecastDemo loads it if it is named all_tiles_navmesh.bin.",
                "bin", exportToDetour};
    }
    return {};
}

Export buildExport(const Battle& battle, ExportTarget target, const std::filesystem::path& out) {
    return infoOf(target).build(inFileOrder(battle), out);
}

std::filesystem::path pathOf(const ExportFile& file, const std::filesystem::path& out) {
    return file.name.empty() ? out : out / toPath(file.name);
}

std::vector<std::filesystem::path> filesChangedBy(const Export& built, const std::filesystem::path& out) {
    return built.files.front().name.empty() ? std::vector{out} : filesChangedIn(out, built.files);
}

void writeExport(const Export& built, const std::filesystem::path& out) {
    if (built.files.front().name.empty()) {
        writeFile(out, built.files.front().bytes);
    } else {
        fillFolder(out, built.files);
    }
}

} // namespace muster
