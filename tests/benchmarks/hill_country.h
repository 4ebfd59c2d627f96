// A square kilometre of hills, walls and bridges.
#pragma once

#include "core/scenario/map_spec.h"

#include <fmt/core.h>
#include <unistd.h>

namespace muster::bench {

inline constexpr double mapSide = 1000;

struct ScratchFolder {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("muster-bench-{}", getpid());

    ScratchFolder() { std::filesystem::create_directories(path); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
};

/// Its heightmap is written into the folder.
MapSpec hillCountry(const std::filesystem::path& folder);

} // namespace muster::bench
