// A battle in the form that an engine loads. It is built in memory first, so that it can be previewed.
#pragma once

#include "core/base/enums.h"
#include "core/base/input_error.h"
#include "core/sim/battle.h"

#include <span>

namespace muster {

enum class ExportTarget : std::uint8_t { Pack, Unreal, MassBattle, Unity, Godot, Detour };

constexpr std::string_view enumName(ExportTarget target) {
    switch (target) {
    case ExportTarget::Pack:
        return "pack";
    case ExportTarget::Unreal:
        return "unreal";
    case ExportTarget::MassBattle:
        return "massbattle";
    case ExportTarget::Unity:
        return "unity";
    case ExportTarget::Godot:
        return "godot";
    case ExportTarget::Detour:
        return "detour";
    }
    return {};
}

struct ExportFile {
    /// With no folder. Empty for a target that writes one file, which the user names.
    std::string name;
    std::string bytes;
    /// What a binary file holds, for a preview. Empty for a text file.
    std::string summary{};
};

struct Export {
    std::vector<ExportFile> files;
    /// What this battle has that the target cannot hold. A line about fields starts with their paths.
    std::vector<std::string> omitted;
    /// What had to change to fit the target, such as names.
    Problems warnings;
};

struct TargetInfo {
    std::string_view title;
    std::string_view summary;
    /// Of its one file. Empty for a target that fills a folder.
    std::string_view extension;
    Export (*build)(const Battle& battle, const std::filesystem::path& out) = nullptr;

    bool fillsFolder() const { return extension.empty(); }
};

TargetInfo infoOf(ExportTarget target);

/// Equal battles give equal bytes. Throws InputError.
Export buildExport(const Battle& battle, ExportTarget target, const std::filesystem::path& out);

std::filesystem::path pathOf(const ExportFile& file, const std::filesystem::path& out);

/// Every file that `writeExport` would now write, replace or delete.
std::vector<std::filesystem::path> filesChangedBy(const Export& built, const std::filesystem::path& out);

/// Replaces an earlier export there, and leaves a folder's other files alone. Throws InputError, with the
/// earlier export still whole.
void writeExport(const Export& built, const std::filesystem::path& out);

} // namespace muster
