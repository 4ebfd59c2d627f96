#include "core/bake/map_files.h"

#include "core/bake/gltf_document.h"
#include "core/bake/heightmap_file.h"
#include "core/base/files.h"
#include "core/base/spelling.h"
#include "core/platform/paths.h"
#include "core/scenario/cosmetics.h"
#include "core/scenario/scenario_file.h"

#include <set>
#include <span>

namespace muster {
namespace {

/// The largest grid or raw heightmap just fits, so a larger one is refused unread.
std::size_t byteLimitFor(const std::filesystem::path& file) {
    const bool plain = extensionOf(file) == ".map" || isRawHeightmap(file);
    return std::size_t{plain ? 129U : 1024U} << 20U;
}

/// `map` is a MapSpec, const or not.
void forFiles(auto& map, const auto& visit) {
    if (map.grid) {
        visit(map.grid->file);
    }
    if (map.terrain) {
        visit(map.terrain->file);
    }
    for (auto& mesh : map.meshes) {
        visit(mesh.file);
    }
}

Hash hashWithBuffers(const std::filesystem::path& file, std::string_view bytes) {
    Hash hash = hashText(bytes);
    if (isGltf(file)) {
        for (const std::filesystem::path& buffer : gltfBufferFiles(file, bytes)) {
            // One that holds only animation or pictures need not be there.
            std::error_code absent;
            hash = hashText(exists(buffer, absent) ? readFile(buffer, byteLimitFor(buffer)) : "", hash);
        }
    }
    return hash;
}

} // namespace

std::string extensionOf(const std::filesystem::path& file) {
    return folded(toUtf8(file.extension()));
}

bool isGltf(const std::filesystem::path& file) {
    const std::string extension = extensionOf(file);
    return extension == ".gltf" || extension == ".glb";
}

void checkNotLfsPointer(const std::filesystem::path& file, std::string_view bytes) {
    if (bytes.starts_with("version https://git-lfs")) {
        throw InputError(file, "", R"(is only a Git LFS pointer; fetch the file with "git lfs pull")");
    }
}

std::string readMapFile(const std::filesystem::path& file) {
    std::string bytes = readFile(file, byteLimitFor(file));
    if (bytes.empty()) {
        throw InputError(file, "", "is empty");
    }
    checkNotLfsPointer(file, bytes);
    return bytes;
}

std::vector<std::filesystem::path> filesNamedBy(const MapSpec& map) {
    std::set<std::filesystem::path> files;
    forFiles(map, [&](const FilePath& file) { files.insert(file.path); });
    return {files.begin(), files.end()};
}

std::vector<std::filesystem::path> filesReadBy(const MapSpec& map) {
    std::set<std::filesystem::path> files;
    for (const std::filesystem::path& file : filesNamedBy(map)) {
        files.insert(file);
        try {
            if (isGltf(file)) {
                std::ranges::move(gltfBufferFiles(file, readMapFile(file)),
                                  std::inserter(files, files.end()));
            }
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): the bake says what is wrong
        }
    }
    return {files.begin(), files.end()};
}

MapFiles::MapFiles(const MapSpec& map) {
    forFiles(map, [&](const FilePath& file) {
        if (!bytes_.contains(file.path)) {
            const std::string& bytes = bytes_[file.path] = readMapFile(file.path);
            hashes_[file.path] = blamingFile(file.path, [&] { return hashWithBuffers(file.path, bytes); });
        }
    });
}

Hash MapFiles::hashByContent(MapSpec map) const {
    forFiles(map, [&](FilePath& file) {
        file = {toPath("/" + toHex(hashes_.at(file.path)) + extensionOf(file.path)), false};
    });
    Scenario scenario;
    scenario.map = withoutCosmetics(std::move(map));
    return hashText(formatScenario(scenario));
}

} // namespace muster
