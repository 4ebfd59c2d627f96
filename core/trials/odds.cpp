#include "core/trials/odds.h"

#include "core/base/assert.h"
#include "core/sim/reseed.h"
#include "core/trials/sweep_summary.h"
#include "core/trials/winner.h"

#include <fmt/format.h>

#include <mutex>
#include <ranges>
#include <set>

namespace muster {
namespace {

/// As `winningSideOf` gives it.
using WinningSide = std::optional<std::vector<TeamId>>;

/// The seeds that follow the run's own, as a sweep counts them. Every point uses the same ones.
std::uint64_t playoutSeed(std::uint64_t own, std::size_t playout) {
    return (own + 1 + playout) % SimSettings::seedCount;
}

/// Plays runs of one source to their end, and says who won.
class PlayoutRunner {
public:
    PlayoutRunner(const RunSource& source, Tick lastTick)
        : source_(source), lastTick_(lastTick), lastCommanded_(std::min(lastTick, source.commandsEnd)) {
        while (lastCommanded_ > source.firstTick() && source.commands.at(lastCommanded_).empty()) {
            --lastCommanded_;
        }
    }

    /// It leaves the simulation at the tick that decided it.
    WinningSide playOut(Simulation& simulation, const std::stop_token& stop) const {
        const int tickRate = source_.battle->scenario.sim.tickRate;
        for (; simulation.tick() < lastTick_ && !stop.stop_requested(); source_.step(simulation)) {
            // Counting the living is too dear for every tick, and a command may yet bring a team back.
            const bool counts = simulation.tick() % tickRate == 0 && simulation.tick() >= lastCommanded_;
            if (WinningSide side =
                    counts || simulation.outcome() ? winningSideOf(simulation) : std::nullopt) {
                return side;
            }
        }
        return winningSideOf(simulation);
    }

private:
    const RunSource& source_;
    Tick lastTick_;
    Tick lastCommanded_;
};

/// How the playouts of one point ended.
struct PlayoutTally {
    std::map<TeamId, std::size_t> wins;
    std::size_t draws = 0;
    std::size_t unfinished = 0;

    void add(const WinningSide& side, std::size_t playouts) {
        if (!side) {
            unfinished += playouts;
            return;
        }
        draws += side->empty() ? playouts : 0;
        for (const TeamId team : *side) {
            wins[team] += playouts;
        }
    }
};

/// `teams` are those of the run itself. A playout may add one that wins without ever having had an agent.
std::vector<OddsPoint> pointsOf(std::map<Tick, PlayoutTally> tallies, std::set<TeamId> teams,
                                std::size_t seeds) {
    for (const auto& [tick, tally] : tallies) {
        std::ranges::copy(std::views::keys(tally.wins), std::inserter(teams, teams.end()));
    }
    std::vector<OddsPoint> points;
    for (auto& [tick, tally] : tallies) {
        points.push_back({.tick = tick, .draws = tally.draws, .unfinished = tally.unfinished});
        for (const TeamId team : teams) {
            const std::size_t wins = tally.wins[team];
            points.back().teams.push_back({team, wins, static_cast<double>(wins) / static_cast<double>(seeds),
                                           confidenceOf(wins, seeds)});
        }
    }
    return points;
}

std::vector<Tick> ticksOfPoints(const OddsPlan& plan, Tick first) {
    MUSTER_ASSERT(plan.ticks >= 0 && plan.every > 0 && plan.seeds > 0);
    const std::size_t count = plan.ticks / plan.every + 1;
    if (count > mostPlayouts / plan.seeds) {
        throw InputError({}, "",
                         fmt::format("{} moments with {} seeds each are more than the limit of {} playouts",
                                     count, plan.seeds, mostPlayouts));
    }
    std::vector<Tick> ticks(count);
    for (std::size_t point = 0; point < count; ++point) {
        ticks[point] = first + static_cast<Tick>(point) * plan.every;
    }
    return ticks;
}

} // namespace

std::optional<TurningPoint> findTurningPoint(std::span<const OddsPoint> points,
                                             std::span<const TeamId> winners) {
    std::optional<TurningPoint> steepest;
    std::size_t mostGained = 0;
    for (std::size_t point = 1; point < points.size(); ++point) {
        for (std::size_t team = 0; team < points[point].teams.size(); ++team) {
            const TeamOdds& before = points[point - 1].teams[team];
            const TeamOdds& after = points[point].teams[team];
            if (std::ranges::count(winners, after.team) > 0 && after.winRate > before.confidence.high &&
                after.wins > before.wins + mostGained) {
                mostGained = after.wins - before.wins;
                steepest = {after.team, points[point - 1].tick, points[point].tick, before.winRate,
                            after.winRate};
            }
        }
    }
    return steepest;
}

std::optional<Tick> findDecidingTick(const RunSource& source, Tick ticks, const TrialOptions& options) {
    const std::unique_ptr<Simulation> run = source.begin(options.threads);
    const bool isDecided =
        PlayoutRunner(source, source.firstTick() + ticks).playOut(*run, options.stop).has_value();
    return isDecided && !options.stop.stop_requested() ? std::optional(run->tick()) : std::nullopt;
}

std::optional<Odds> computeOdds(const RunSource& source, const OddsPlan& plan, const TrialOptions& options,
                                const std::function<void(double)>& progress) {
    const std::vector<Tick> ticks = ticksOfPoints(plan, source.firstTick());
    const PlayoutRunner runner(source, source.firstTick() + plan.ticks);

    // The run itself comes first. Its length tells how much work each point is.
    std::unique_ptr<Simulation> run = source.begin(options.threads);
    const WinningSide winners = runner.playOut(*run, options.stop);
    const Tick end = run->tick();
    std::set<TeamId> teams;
    for (const TeamReport& team : run->results().teams) {
        teams.insert(team.team);
    }
    double work = 0;
    for (const Tick tick : ticks) {
        work += static_cast<double>(plan.seeds) * std::max(end - tick, 0);
    }

    run = source.begin(options.threads);
    std::map<Tick, PlayoutTally> tallies;
    std::mutex tallying;
    double done = 0;
    for (const Tick tick : ticks) {
        PlayoutTally& tally = tallies[tick];
        if (tick >= end) {
            tally.add(winners, plan.seeds);
            continue;
        }
        while (run->tick() < tick && !options.stop.stop_requested()) {
            source.step(*run);
        }
        if (options.stop.stop_requested()) {
            break;
        }
        const std::shared_ptr<const SavedState> state = run->save();
        runInParallel(plan.seeds, options, [&](std::size_t playout, const TrialOptions& own) {
            const std::uint64_t seed = playoutSeed(source.battle->scenario.sim.seed, playout);
            const WinningSide side = runner.playOut(
                *resumeWithSeed(source.battle, *state, seed, {.threads = own.threads}), own.stop);
            const std::scoped_lock lock(tallying);
            tally.add(side, 1);
            done += end - tick;
            if (progress) {
                progress(done / work);
            }
        });
    }
    if (options.stop.stop_requested()) {
        return std::nullopt;
    }
    Odds odds{pointsOf(std::move(tallies), std::move(teams), plan.seeds), winners, std::nullopt};
    if (winners) {
        odds.turningPoint = findTurningPoint(odds.points, *winners);
    }
    return odds;
}

} // namespace muster
