// muster-bench: runs the benchmarks that docs/performance.md describes.
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/targets.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

using namespace muster;
using namespace muster::bench;

namespace {

void declareFlags(CLI::App& app, std::vector<std::string>& chosen, Options& options) {
    std::vector<std::string> names;
    std::string list = "Benchmarks:\n";
    for (const Benchmark& benchmark : benchmarks()) {
        names.push_back(benchmark.name);
        list += fmt::format("  {:<12}{}\n", benchmark.name, benchmark.summary);
    }
    app.footer(list);
    app.add_option("name", chosen, "The benchmarks to run; all if none is named")
        ->check(CLI::IsMember(names));
    app.add_option("--agents", options.agents, "How many agents")->check(CLI::Range(1, int{limits::agents}));
    app.add_option("--ticks", options.ticks, "How many ticks")->check(CLI::Range(1, 1'000'000));
    app.add_option("--threads", options.run.threads, "Muster's threads; 0 is one for each core")
        ->check(CLI::Range(0, 256))
        ->capture_default_str();
    const auto setMath = [&options](const std::string& name) {
        options.math = name == "fixed" ? MathMode::Fixed : MathMode::Float;
    };
    app.add_option_function<std::string>("--math", setMath, "Only this number type")
        ->check(CLI::IsMember({"float", "fixed"}));
    app.add_option("--map", options.map, "A scenario whose map `spikes` is to use")->check(CLI::ExistingFile);
    app.add_option("--grid", options.grid, "A square .map file for the horde to cross")
        ->check(CLI::ExistingFile);
    app.add_flag_callback("--scalar", [&options] { options.run.simd = Simd::Scalar; }, "Use no SIMD");
    app.add_flag("--skip-peer", options.skipPeer, "Run Muster alone, as for profiling");
}

} // namespace

int main(int argc, char** argv) {
    CLI::App app("Measures Muster beside its peers.");
    std::vector<std::string> chosen;
    Options options;
    declareFlags(app, chosen, options);
    CLI11_PARSE(app, argc, argv);
    try {
        for (const Benchmark& benchmark : benchmarks()) {
            if (chosen.empty() || std::ranges::count(chosen, benchmark.name) > 0) {
                fmt::print("{}: {}\n", benchmark.name, benchmark.summary);
                benchmark.run(options);
                fmt::print("\n");
            }
        }
        printTargets();
    } catch (const std::exception& error) {
        fmt::print(stderr, "muster-bench: {}\n", error.what());
        return 1;
    }
    return 0;
}
