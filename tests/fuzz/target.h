// A parser under test: the inputs to start from, and what is done with each.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace muster::fuzz {

struct Target {
    std::string_view name;
    /// The parser must accept every one.
    std::vector<std::string> (*seeds)();
    /// Reads the input, and uses what it read. It may throw InputError; any other way out is a finding.
    void (*read)(std::string_view input);
};

Target scenarioTarget();
Target tableTarget();
Target conditionTarget();
Target sweepTarget();
Target gridTarget();
Target heightmapTarget();
Target objTarget();
Target fbxTarget();
Target gltfTarget();
Target modelTarget();
Target packTarget();
Target recordingTarget();
Target saveTarget();
Target commandsTarget();
Target framesTarget();
Target liveTarget();

/// A broken promise ends the program, which makes libFuzzer keep the input.
inline void require(bool holds, const char* promise) {
    if (!holds) {
        std::fprintf(stderr, "Not so: %s\n", promise);
        std::abort();
    }
}

} // namespace muster::fuzz
