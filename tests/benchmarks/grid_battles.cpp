#include "tests/benchmarks/grid_battles.h"

#include "core/bake/grid_file.h"
#include "core/bake/map_files.h"
#include "core/base/files.h"
#include "core/world/lattice.h"
#include "tests/benchmarks/scratch_folder.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/dice.h"
#include "tests/scenes/stage.h"

#include <fmt/format.h>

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
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path / "grid.map";
    writeFile(file, fmt::format("type octile\nheight {0}\nwidth {0}\nmap\n{1}\n", rows.size(),
                                fmt::join(rows, "\n")));
    scenario.sim.math = math;
    scenario.map.bounds.reset();
    scenario.map.grid = GridSource{{file, false}, cellSize};
    return scenes::battleOf(std::move(scenario));
}

/// It must be square.
GridRows rowsOfMap(const std::filesystem::path& file) {
    const GridFile grid = parseGrid(readMapFile(file));
    if (grid.rows != grid.columns) {
        throw std::runtime_error(file.string() + " is not a square grid map");
    }
    GridRows rows(grid.rows);
    for (std::size_t cell = 0; cell < grid.walls.size(); ++cell) {
        rows[cell / grid.columns] += grid.walls[cell] ? '@' : '.';
    }
    return rows;
}

} // namespace

std::shared_ptr<const Battle> horde(int agents, MathMode math,
                                    const std::optional<std::filesystem::path>& map) {
    scenes::Dice dice(1);
    const GridRows rows = map ? rowsOfMap(*map) : rockyTown(agents < 5000 ? 64 : 512, dice);
    return battleOnGrid(rows, agents, 8, math, dice);
}

std::shared_ptr<const Battle> maze(int agents, MathMode math) {
    scenes::Dice dice(1);
    return battleOnGrid(perfectMaze(255, dice), agents, agents, math, dice);
}

} // namespace muster::bench
