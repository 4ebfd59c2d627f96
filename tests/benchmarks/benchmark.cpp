#include "tests/benchmarks/benchmark.h"

#include <algorithm>

namespace muster::bench {
namespace {

std::vector<Benchmark>& registered() {
    static std::vector<Benchmark> all;
    return all;
}

} // namespace

const std::vector<Benchmark>& benchmarks() {
    return registered();
}

bool addBenchmark(Benchmark benchmark) {
    const auto place = std::ranges::upper_bound(registered(), benchmark.name, {}, &Benchmark::name);
    registered().insert(place, std::move(benchmark));
    return true;
}

} // namespace muster::bench
