#include "core/trials/checks.h"

#include "core/agents/settings.h"
#include "core/analysis/incident_finder.h"
#include "core/base/spelling.h"
#include "core/trials/arrivals.h"
#include "core/trials/winner.h"

#include <fmt/format.h>

#include <numeric>

namespace muster {
namespace {

/// " of team 1", or nothing if all count.
std::string whose(const Expectation& expectation) {
    constexpr std::size_t mostListed = 4;
    std::string text;
    if (const std::vector<int>& ids = expectation.agents; ids.size() > mostListed) {
        text = fmt::format(" of the {} agents named", ids.size());
    } else if (!ids.empty()) {
        text = fmt::format(" of agent{} {}", ids.size() > 1 ? "s" : "", fmt::join(ids, ", "));
    }
    return expectation.team ? fmt::format("{} of team {}", text, indexOf(*expectation.team)) : text;
}

/// Watches the run for as long as some expectation needs it to.
class ExpectationChecker {
public:
    explicit ExpectationChecker(const Simulation& simulation)
        : simulation_(simulation), scenario_(simulation.battle().scenario) {}

    void observe() {
        const auto awaits = [this](ExpectationKind kind) {
            return std::ranges::any_of(scenario_.expect, [&](const Expectation& expectation) {
                return expectation.kind == kind && deadlineOf(expectation) >= simulation_.tick();
            });
        };
        if (awaits(ExpectationKind::NoIncident)) {
            incidents_.observe(simulation_);
        }
        // An incident's agents may be gone by the deadline, so their teams are looked up here too.
        if (awaits(ExpectationKind::Arrives) || awaits(ExpectationKind::NoIncident)) {
            arrivals_.observe(simulation_);
        }
    }

    /// Empty while it is too early to say.
    std::optional<CheckResult> decide(const Expectation& expectation) const {
        const bool endsEarly = expectation.kind == ExpectationKind::Wins && simulation_.outcome();
        if (simulation_.tick() < deadlineOf(expectation) && !endsEarly) {
            return std::nullopt;
        }
        switch (expectation.kind) {
        case ExpectationKind::Wins:
            return judgeVictory(expectation);
        case ExpectationKind::Arrives:
            return judgeArrival(expectation);
        case ExpectationKind::NoIncident:
            return judgeIncidents(expectation);
        case ExpectationKind::Hash:
            break;
        }
        const std::string hash = toHex(simulation_.hash());
        return CheckResult{fmt::format("hash {} at tick {}", *expectation.hash, *expectation.tick), hash,
                           hash == folded(*expectation.hash), simulation_.tick()};
    }

private:
    Tick deadlineOf(const Expectation& expectation) const {
        return expectation.tick.value_or(toTicks(expectation.by, scenario_.sim.tickRate));
    }

    std::string timeOf(Tick tick) const {
        return fmt::format("{:.1f} s", static_cast<double>(tick) / scenario_.sim.tickRate);
    }

    bool counts(const Expectation& expectation, std::size_t agent) const {
        return (!expectation.team || arrivals_.byAgent()[agent].team == *expectation.team) &&
               (expectation.agents.empty() ||
                std::ranges::count(expectation.agents, static_cast<int>(agent)) > 0);
    }

    /// An id that names nobody would otherwise pass unnoticed.
    std::optional<std::string> faultInNames(const Expectation& expectation) const {
        for (const int agent : expectation.agents) {
            if (agent >= std::ssize(arrivals_.byAgent())) {
                return fmt::format("there is no agent {}", agent);
            }
        }
        if (expectation.team &&
            std::ranges::count(arrivals_.byAgent(), *expectation.team, &GoalProgress::team) == 0) {
            return fmt::format("team {} has no agents", indexOf(*expectation.team));
        }
        return std::nullopt;
    }

    CheckResult judgeVictory(const Expectation& expectation) const {
        const std::vector<TeamId> winners = winnersOf(simulation_);
        std::vector<int> numbers;
        std::ranges::transform(winners, std::back_inserter(numbers), indexOf<TeamId>);
        std::string found =
            winners.empty() ? "nobody won" : fmt::format("team {} won", fmt::join(numbers, " and team "));
        if (simulation_.outcome()) {
            found += fmt::format("{} at {}", winners.empty() ? ": a draw" : "", timeOf(simulation_.tick()));
        }
        const TeamId team = expectation.team.value_or(TeamId{});
        return {fmt::format("team {} wins by {} s", indexOf(team), expectation.by), found,
                std::ranges::count(winners, team) > 0, simulation_.tick()};
    }

    CheckResult judgeArrival(const Expectation& expectation) const {
        std::size_t sent = 0;
        std::vector<Tick> ticks;
        std::optional<std::size_t> late;
        for (std::size_t agent = 0; const GoalProgress& progress : arrivals_.byAgent()) {
            if (counts(expectation, agent) && (progress.goal || !expectation.agents.empty())) {
                ++sent;
                if (progress.arrivedAt) {
                    ticks.push_back(*progress.arrivedAt);
                } else if (!late) {
                    late = agent;
                }
            }
            ++agent;
        }
        CheckResult result{fmt::format("{:.4g}%{} arrive by {} s", expectation.share * 100,
                                       whose(expectation), expectation.by),
                           fmt::format("{} of {} arrived", ticks.size(), sent), false, simulation_.tick()};
        // The allowance keeps 0.1 of 30 from rounding up to 4.
        const auto needed =
            static_cast<std::size_t>(std::ceil(expectation.share * static_cast<double>(sent) - 1e-9));
        if (const std::optional<std::string> fault = faultInNames(expectation); fault || sent == 0) {
            result.found = fault.value_or("nobody was sent anywhere");
        } else if (ticks.size() < needed) {
            result.found += fmt::format("; agent {} is one that did not", *late);
        } else {
            std::ranges::sort(ticks);
            result.passed = true;
            result.tick = ticks[needed - 1];
            result.found += ", enough by " + timeOf(result.tick);
        }
        return result;
    }

    CheckResult judgeIncidents(const Expectation& expectation) const {
        const std::string kind(expectation.incident ? enumName(*expectation.incident) : "");
        std::vector<Incident> incidents = incidents_.incidents();
        std::erase_if(incidents, [&](const Incident& incident) {
            return (expectation.incident && incident.kind != expectation.incident) ||
                   std::ranges::none_of(incident.agents,
                                        [&](AgentId agent) { return counts(expectation, indexOf(agent)); });
        });
        const std::optional<std::string> fault = faultInNames(expectation);
        CheckResult result{fmt::format("no {}incident{} by {} s", kind.empty() ? "" : kind + ' ',
                                       whose(expectation), expectation.by),
                           fault.value_or("none"), !fault && incidents.empty(), simulation_.tick()};
        if (!incidents.empty()) {
            const Incident& first = incidents.front();
            result.tick = first.tick;
            result.found = fmt::format("{}, the first {} at {} with agent {}", incidents.size(),
                                       enumName(first.kind), timeOf(first.tick), indexOf(first.agent));
        }
        return result;
    }

    const Simulation& simulation_;
    const Scenario& scenario_;
    IncidentFinder incidents_;
    ArrivalTracker arrivals_;
};

} // namespace

std::vector<CheckResult> runChecks(Simulation& simulation, const CommandLog& commands) {
    const std::vector<Expectation>& expectations = simulation.battle().scenario.expect;
    std::vector<CheckResult> results(expectations.size());
    std::vector<std::size_t> open(expectations.size());
    std::iota(open.begin(), open.end(), 0);
    for (ExpectationChecker judge(simulation);; simulation.step(commands.at(simulation.tick() + 1))) {
        judge.observe();
        std::erase_if(open, [&](std::size_t index) {
            const std::optional<CheckResult> result = judge.decide(expectations[index]);
            if (result) {
                results[index] = *result;
            }
            return result.has_value();
        });
        if (open.empty()) {
            return results;
        }
    }
}

} // namespace muster
