#include "core/trials/sweep_summary.h"

#include <fmt/format.h>

#include <set>

namespace muster {
namespace {

std::vector<TeamSummary> teamsIn(const Sweep& sweep) {
    std::set<TeamId> ids;
    for (const auto& [run, result] : sweep.runs) {
        for (const auto& [team, alive] : result.alive) {
            ids.insert(team);
        }
        ids.insert(result.winners.begin(), result.winners.end());
    }
    std::vector<TeamSummary> teams;
    std::ranges::transform(ids, std::back_inserter(teams), [](TeamId id) { return TeamSummary{id}; });
    return teams;
}

void addRun(PointSummary& point, const RunResult& result) {
    ++point.runs;
    point.undecided += result.winners.empty() ? 1 : 0;
    point.meanTicks += result.ticks;
    for (TeamSummary& team : point.teams) {
        team.wins += std::ranges::count(result.winners, team.team) > 0 ? 1 : 0;
        team.meanAlive +=
            result.alive.contains(team.team) ? static_cast<double>(result.alive.at(team.team)) : 0;
    }
}

void turnSumsToMeans(PointSummary& point) {
    const auto runs = static_cast<double>(point.runs);
    point.meanTicks /= runs;
    for (TeamSummary& team : point.teams) {
        team.winRate = static_cast<double>(team.wins) / runs;
        team.confidence = confidenceOf(team.wins, point.runs);
        team.meanAlive /= runs;
    }
}

} // namespace

Interval confidenceOf(std::size_t successes, std::size_t trials) {
    constexpr double z = 1.959963984540054;
    const auto hits = static_cast<double>(successes);
    const auto all = static_cast<double>(trials);
    const double centre = (hits + z * z / 2) / (all + z * z);
    const double half = z * std::sqrt(hits * (all - hits) / all + z * z / 4) / (all + z * z);
    return {saturate(centre - half), saturate(centre + half)};
}

std::string formatWinRate(double rate, Interval confidence) {
    return fmt::format("{:3.0f}% ({:.0f} to {:.0f})", rate * 100, confidence.low * 100,
                       confidence.high * 100);
}

std::vector<PointSummary> summarize(const Sweep& sweep) {
    const std::vector<TeamSummary> teams = teamsIn(sweep);
    std::vector<PointSummary> points;
    for (const auto& [run, result] : sweep.runs) {
        if (const std::size_t point = sweep.plan.pointOf(run);
            points.empty() || points.back().point != point) {
            points.push_back({.point = point, .teams = teams});
            const std::vector<std::size_t> coordinates = sweep.plan.coordinatesOf(point);
            for (std::size_t axis = 0; axis < coordinates.size(); ++axis) {
                points.back().values.push_back(sweep.plan.axes[axis].values[coordinates[axis]]);
            }
        }
        addRun(points.back(), result);
    }
    std::ranges::for_each(points, turnSumsToMeans);
    return points;
}

} // namespace muster
