#include "core/trials/matchup_plan.h"

#include "core/base/assert.h"
#include "core/base/input_error.h"
#include "core/base/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace muster {
namespace {

std::vector<Contender> contendersOf(const Scenario& scenario) {
    std::vector<Contender> contenders;
    double total = 0;
    double priced = 0;
    for (const ArchetypeId id : scenario.numbers.archetypes.inFileOrder(scenario.archetypes.size())) {
        if (const Archetype& archetype = scenario.archetypes[indexOf(id)]; archetype.attack) {
            contenders.push_back({id, archetype.name, archetype.cost.value_or(0), !archetype.cost});
            total += contenders.back().cost;
            priced += archetype.cost ? 1 : 0;
        }
    }
    for (Contender& contender : contenders) {
        if (contender.isCostAssumed) {
            contender.cost = priced > 0 ? total / priced : 1;
        }
    }
    return contenders;
}

/// How many of the dearer to field, when each is worth `ratio` of the cheaper. The two counts have about
/// `size` for their geometric mean, and of such counts these are the nearest to equal cost.
int countOfDearer(double ratio, int size) {
    constexpr double leeway = 0.2;
    // Costs that differ by less than this share count as equal, so the size decides.
    constexpr double fairEnough = 0.005;
    const double ideal = min(size / std::sqrt(ratio), largestMatchupArmy / ratio);
    const auto faultsOf = [&](int count) {
        const double cheaper = count * ratio;
        return std::pair(max(std::abs(std::round(cheaper) / cheaper - 1), fairEnough),
                         std::abs(count - ideal));
    };
    int best = std::max(static_cast<int>(ideal), 1);
    for (auto count = std::max(static_cast<int>(std::ceil(ideal * (1 - leeway))), 1);
         count <= std::ceil(ideal * (1 + leeway)) && count * ratio <= largestMatchupArmy; ++count) {
        best = faultsOf(count) < faultsOf(best) ? count : best;
    }
    return best;
}

Pairing pairingOf(std::span<const Contender> contenders, std::size_t first, std::size_t second, int size) {
    const bool firstIsDearer = contenders[first].cost > contenders[second].cost;
    const Contender& dearer = contenders[firstIsDearer ? first : second];
    const Contender& cheaper = contenders[firstIsDearer ? second : first];
    const double ratio = dearer.cost / cheaper.cost;
    if (ratio > largestMatchupArmy) {
        throw InputError({}, fmt::format("archetypes.{}.cost", dearer.name),
                         fmt::format("one of it is worth more of {} than the limit of {} agents on a side",
                                     cited(cheaper.name), largestMatchupArmy));
    }
    const int few = countOfDearer(ratio, size);
    const auto many = static_cast<int>(std::lround(few * ratio));
    return {MatchupArmy{first, firstIsDearer ? few : many}, MatchupArmy{second, firstIsDearer ? many : few}};
}

} // namespace

MatchupPlan planMatchups(const Scenario& scenario, const MatchupSettings& settings) {
    MUSTER_ASSERT(settings.seeds > 0 && settings.size > 0 && settings.seconds > 0);
    MatchupPlan plan{settings, contendersOf(scenario), {}};
    const std::size_t count = plan.contenders.size();
    if (count < 2) {
        throw InputError({}, "archetypes",
                         fmt::format("matchups need two that have an attack, and there {}",
                                     count == 0 ? "is none" : "is only one"));
    }
    if (count * (count - 1) / 2 > mostMatchupBattles / plan.battlesPerPairing()) {
        throw InputError({}, "archetypes",
                         fmt::format("{} that fight, with {} seeds, are more than the limit of {} battles",
                                     count, settings.seeds, mostMatchupBattles));
    }
    for (std::size_t first = 0; first < count; ++first) {
        for (std::size_t second = first + 1; second < count; ++second) {
            plan.pairings.push_back(pairingOf(plan.contenders, first, second, settings.size));
        }
    }
    return plan;
}

std::string describeAssumedCosts(const MatchupPlan& plan) {
    std::vector<std::string_view> names;
    double assumed = 0;
    for (const Contender& contender : plan.contenders) {
        if (contender.isCostAssumed) {
            names.emplace_back(contender.name);
            assumed = contender.cost;
        }
    }
    if (names.size() == plan.contenders.size()) {
        return "No archetype has a cost, so they fight in equal numbers.";
    }
    return names.empty() ? ""
                         : fmt::format("With no cost, and so given the others' mean of {:.4g}: {}.", assumed,
                                       fmt::join(names, ", "));
}

} // namespace muster
