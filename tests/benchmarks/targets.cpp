#include "tests/benchmarks/targets.h"

#include <fmt/core.h>

#include <vector>

namespace muster::bench {
namespace {

std::vector<Target>& noted() {
    static std::vector<Target> all;
    return all;
}

} // namespace

void noteTarget(Target target) {
    noted().push_back(std::move(target));
}

void printTargets() {
    if (noted().empty()) {
        return;
    }
    constexpr std::string_view row = "{:<64}{:>11}{:>18}  {}\n";
    fmt::print(row, "targets", "measured", "wanted", "");
    for (const Target& target : noted()) {
        const bool least = target.bound == Bound::AtLeast;
        const bool holds = least ? target.measured >= target.limit : target.measured <= target.limit;
        fmt::print(row, target.what, fmt::format("{:.2f}{}", target.measured, target.unit),
                   fmt::format("at {} {}{}", least ? "least" : "most", target.limit, target.unit),
                   holds ? "holds" : "MISSED");
    }
}

} // namespace muster::bench
