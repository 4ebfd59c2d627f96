// Turns an authored map into the world that a tick reads.
#pragma once

#include "core/base/input_error.h"
#include "core/scenario/map_spec.h"
#include "core/world/world.h"

#include <chrono>
#include <functional>
#include <stop_token>

namespace muster {

struct BakeOptions {
    /// Where finished worlds are kept by content. Empty for no cache.
    std::filesystem::path cacheFolder;
    /// A quicker bake is not worth a file.
    std::chrono::milliseconds leastCachedTime{250};
    /// Told the share that is done, from 0 to 1: on any thread, but on one at a time.
    std::function<void(double)> progress;
    std::stop_token stop;
};

/// Thrown when `BakeOptions::stop` ends a bake.
struct BakeCancelled : std::exception {
    const char* what() const noexcept override { return "the bake was cancelled"; }
};

/// Remembers its last bake, so that the next one parses no unchanged file and redoes only the tiles that an
/// edit touches. The result is always that of a full bake.
class Baker {
public:
    Baker();
    ~Baker();
    Baker(const Baker&) = delete;
    Baker& operator=(const Baker&) = delete;

    /// Works on the threads of the caller's arena. Throws InputError.
    World bake(const MapSpec& map, const BakeOptions& options = {});

    /// What looked wrong in the last map, such as a level that lies on its side.
    const Problems& warnings() const;

private:
    struct Memory;
    std::unique_ptr<Memory> memory_;
};

/// One bake, for callers that want neither warnings nor a second one.
World bakeWorld(const MapSpec& map, const BakeOptions& options = {});

} // namespace muster
