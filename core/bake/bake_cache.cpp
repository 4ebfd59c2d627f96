#include "core/bake/bake_cache.h"

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/base/zstd_frame.h"
#include "core/platform/paths.h"
#include "core/world/world_bytes.h"

namespace muster {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t cacheBudget = std::size_t{1} << 30U;

/// Raise it when the same map would bake to another world.
constexpr int bakeVersion = 8;

fs::path cacheFile(const fs::path& folder, Hash key) {
    return folder / toPath(toHex(key) + "-" + std::to_string(bakeVersion) + ".world");
}

void prune(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        // A bake that was killed as it wrote leaves a temporary file.
        if (entry.path().extension() == ".world" || toUtf8(entry.path().filename()).starts_with(".muster-")) {
            files.emplace_back(entry.last_write_time(), entry.path());
        }
    }
    std::ranges::sort(files, std::greater{});
    std::uintmax_t total = 0;
    for (const auto& [time, file] : files) {
        total += fs::file_size(file);
        if (total > cacheBudget) {
            fs::remove(file);
        }
    }
}

} // namespace

std::optional<World> readCachedWorld(const fs::path& folder, Hash key) {
    const fs::path file = cacheFile(folder, key);
    try {
        const std::optional<std::string> bytes =
            expandFrame(readFile(file, cacheBudget), "", 2 * cacheBudget);
        if (!bytes) {
            return std::nullopt;
        }
        std::error_code readOnly;
        fs::last_write_time(file, fs::file_time_type::clock::now(), readOnly);
        return worldFromBytes(std::as_bytes(std::span(*bytes)), file);
    } catch (const InputError&) {
        return std::nullopt;
    } catch (const std::bad_alloc&) {
        // A damaged header may ask for too much memory before the checksum is reached.
        return std::nullopt;
    }
}

void cacheWorld(const fs::path& folder, Hash key, const World& world) {
    constexpr int quickestLevel = 1;
    const std::vector<std::byte> bytes = worldToBytes(world);
    try {
        fs::create_directories(folder);
        writeFile(cacheFile(folder, key),
                  compressFrame({reinterpret_cast<const char*>(bytes.data()), bytes.size()},
                                {.level = quickestLevel, .checked = true}));
        prune(folder);
    } catch (const std::runtime_error&) { // NOLINT(bugprone-empty-catch): a full or read-only disk
    }
}

} // namespace muster
