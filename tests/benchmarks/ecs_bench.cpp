// What a keyframe costs: copying and hashing a registry, beside memcpy of as many bytes.
#include "core/ecs/registry.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/stopwatch.h"

#include <fmt/core.h>

#include <cstring>
#include <stdexcept>

namespace muster::bench {
namespace {

struct HotState {
    static constexpr std::string_view ecsName = "hot";
    std::array<float, 16> values{};

    static constexpr void describeState(auto& field) { field(&HotState::values, "values"); }
};

struct ColdState {
    static constexpr std::string_view ecsName = "cold";
    std::array<float, 32> values{};

    static constexpr void describeState(auto& field) { field(&ColdState::values, "values"); }
};

void runEcs(const Options& options) {
    constexpr int rounds = 5;
    ecs::Registry registry;
    Stopwatch creating;
    creating.time([&] {
        registry.create(ecs::Prototype(HotState{}, ColdState{}), options.agents.value_or(1'000'000));
    });

    ecs::Registry keyframe = registry;
    const std::vector<char> source(options.skipPeer ? 1 : registry.bytes(), 1);
    std::vector<char> target(source.size());
    Stopwatch assigning;
    Stopwatch hashing;
    Stopwatch copying;
    Hash hash{};
    for (int round = 0; round < rounds; ++round) {
        assigning.time([&] { keyframe = registry; });
        hashing.time([&] { hash = keyframe.hash(); });
        copying.time([&] { std::memcpy(target.data(), source.data(), source.size()); });
    }
    if (hash != registry.hash() || target != source) {
        throw std::runtime_error("a copy differs from its original");
    }

    fmt::print("{} entities, {:.1f} MB\n", registry.size(), static_cast<double>(registry.bytes()) / 1e6);
    fmt::print("create {:9.2f} ms CPU\n", creating.cpuMs());
    fmt::print("hash   {:9.2f} ms CPU\n", hashing.cpuMs() / rounds);
    fmt::print("assign {:9.2f} ms CPU\n", assigning.cpuMs() / rounds);
    if (!options.skipPeer) {
        fmt::print("memcpy {:9.2f} ms CPU; assign takes {:.2f} times that\n", copying.cpuMs() / rounds,
                   assigning.cpuMs() / copying.cpuMs());
    }
}

const bool ecsAdded = addBenchmark({"ecs", "creating, copying and hashing entities, beside memcpy", runEcs});

} // namespace
} // namespace muster::bench
