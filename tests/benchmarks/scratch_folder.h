// A temporary folder that is deleted with its object.
#pragma once

#include <filesystem>
#include <fmt/core.h>
#include <random>

namespace muster::bench {

struct ScratchFolder {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("muster-bench-{}", std::random_device()());

    ScratchFolder() { std::filesystem::create_directories(path); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
};

} // namespace muster::bench
