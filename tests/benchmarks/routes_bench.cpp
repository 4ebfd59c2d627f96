// What routes cost, from the first tick on, where they are hardest.
#include "tests/benchmarks/benchmark.h"

#include "core/base/files.h"
#include "core/sim/simulation.h"
#include "core/world/lattice.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/benchmarks/targets.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/dice.h"
#include "tests/scenes/stage.h"

#include <fmt/format.h>
#include <random>

namespace muster::bench {
namespace {

/// By row, with '@' for a wall.
using GridRows = std::vector<std::string>;

/// Rocks, and walled yards with a door in each of two sides. About a fifth of it is wall.
GridRows rockyTown(int side, scenes::Dice& dice) {
    GridRows rows(side, std::string(side, '.'));
    const auto anywhere = [&] { return static_cast<int>(dice.below(side)); };
    const auto fill = [&](int x, int y) {
        rows[std::clamp(y, 0, side - 1)][std::clamp(x, 0, side - 1)] = '@';
    };
    for (int rock = 0; rock < side * side / 900; ++rock) {
        const int radius = 2 + static_cast<int>(dice.below(9));
        const Column centre{anywhere(), anywhere()};
        for (int y = -radius; y <= radius; ++y) {
            for (int x = -radius; x <= radius; ++x) {
                x* x + y* y <= radius* radius ? fill(centre.x + x, centre.y + y) : void();
            }
        }
    }
    for (int yard = 0; yard < side * side / 4000; ++yard) {
        const int size = 16 + static_cast<int>(dice.below(32));
        const Column corner{anywhere(), anywhere()};
        for (int along = 0; along <= size; ++along) {
            fill(corner.x + along, corner.y);
            fill(corner.x + along, corner.y + size);
            if (std::abs(along - size / 2) > 2) {
                fill(corner.x, corner.y + along);
                fill(corner.x + size, corner.y + along);
            }
        }
    }
    return rows;
}

/// Corridors one cell wide, with exactly one way between any two places. `side` is odd.
GridRows perfectMaze(int side, scenes::Dice& dice) {
    GridRows rows(side, std::string(side, '@'));
    rows[1][1] = '.';
    for (std::vector<Column> trail{{1, 1}}; !trail.empty();) {
        std::vector<Column> ways;
        for (const Column way : std::span(compass).first(4)) {
            const Column to = trail.back() + way + way;
            if (to.x > 0 && to.y > 0 && to.x < side && to.y < side && rows[to.y][to.x] == '@') {
                ways.push_back(way);
            }
        }
        if (ways.empty()) {
            trail.pop_back();
            continue;
        }
        const Column way = dice.anyOf(ways);
        const Column between = trail.back() + way;
        trail.push_back(between + way);
        rows[between.y][between.x] = rows[trail.back().y][trail.back().x] = '.';
    }
    return rows;
}

/// Agents all over the grid, at 2 m a cell, who follow fields to some goals in turn.
std::shared_ptr<const Battle> battleOnGrid(const GridRows& rows, int agents, int goals, MathMode math,
                                           scenes::Dice& dice) {
    constexpr double cellSize = 2;
    const auto openPlace = [&] {
        for (;;) {
            const std::size_t row = dice.below(rows.size());
            if (const std::size_t column = dice.below(rows.size()); rows[row][column] == '.') {
                return Vec2d{static_cast<double>(column) + 0.5,
                             static_cast<double>(rows.size() - row) - 0.5} *
                       cellSize;
            }
        }
    };
    Scenario scenario = scenes::stage({}, NavigationMode::FlowField);
    std::vector<Vec2d> ends(goals);
    std::ranges::generate(ends, openPlace);
    for (int agent = 0; agent < agents; ++agent) {
        scenes::place(scenario, openPlace() + Vec2d{dice.between(-0.5, 0.5), dice.between(-0.5, 0.5)},
                      ends[agent % goals]);
    }
    const auto file =
        std::filesystem::temp_directory_path() / fmt::format("muster-bench-{}.map", std::random_device()());
    writeFile(file, fmt::format("type octile\nheight {0}\nwidth {0}\nmap\n{1}\n", rows.size(),
                                fmt::join(rows, "\n")));
    scenario.sim.math = math;
    scenario.map.bounds.reset();
    scenario.map.grid = GridSource{{file, false}, cellSize};
    std::shared_ptr<const Battle> battle = scenes::battleOf(std::move(scenario));
    std::filesystem::remove(file);
    return battle;
}

struct TickTimes {
    double median = 0;
    double slowest = 0;
};

/// Each tick counts at the quicker of two runs, which leaves out the machine's own stalls.
TickTimes timeTicks(const std::shared_ptr<const Battle>& battle, const Options& options) {
    std::vector<double> times(options.ticks.value_or(600), std::numeric_limits<double>::max());
    std::vector<AgentPose> poses;
    for (int round = 0; round < 2; ++round) {
        const auto run = Simulation::create(battle, options.run);
        for (double& time : times) {
            Stopwatch stopwatch;
            stopwatch.time([&] { run->step(); });
            time = std::min(time, stopwatch.wallMs());
        }
        run->readPoses(poses);
    }
    const auto slowest = std::ranges::max_element(times);
    fmt::print("{} agents, {} of them moving at the end; the slowest tick is tick {}\n", poses.size(),
               std::ranges::count_if(poses, [](const AgentPose& pose) { return length(pose.velocity) > 1; }),
               slowest - times.begin() + 1);
    std::ranges::sort(times);
    fmt::print("{:.2f} ms at the median, and {:.2f} ms at the slowest\n", times[times.size() / 2],
               times.back());
    return {times[times.size() / 2], times.back()};
}

void runHorde(const Options& options) {
    scenes::Dice dice(1);
    const int agents = options.agents.value_or(10'000);
    const GridRows rows = rockyTown(agents < 5000 ? 64 : 512, dice);
    const TickTimes times =
        timeTicks(battleOnGrid(rows, agents, 8, options.math.value_or(MathMode::Float), dice), options);
    noteTarget({"a horde's slowest tick against its median", times.slowest / times.median, Bound::AtMost, 3});
}

void runMaze(const Options& options) {
    scenes::Dice dice(1);
    const int agents = options.agents.value_or(300);
    const TickTimes times = timeTicks(
        battleOnGrid(perfectMaze(255, dice), agents, agents, options.math.value_or(MathMode::Float), dice),
        options);
    noteTarget({"the slowest tick in a maze", times.slowest, Bound::AtMost, 15, " ms"});
}

const bool hordeAdded = addBenchmark({"horde", "a horde among walls that follows eight fields", runHorde});
const bool mazeAdded = addBenchmark({"maze", "300 agents with a goal each in a maze of 255 by 255", runMaze});

} // namespace

} // namespace muster::bench
