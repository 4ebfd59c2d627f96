#include "core/analysis/run_stats.h"

#include "core/base/assert.h"
#include "core/world/world.h"

namespace muster {
namespace {

std::uint16_t countIn(const HeatSample& sample, HeatKind kind) {
    switch (kind) {
    case HeatKind::Density:
        return sample.agents;
    case HeatKind::Waiting:
        return sample.waiting;
    case HeatKind::Deaths:
        return sample.deaths;
    }
    return 0;
}

} // namespace

HeatGrid::HeatGrid(const World& world) : corner(world.origin().xy() + as<double>(world.bounds().low)) {
    constexpr double mostCellsAcross = 160;
    const Vec2d size = as<double>(world.bounds().high) - as<double>(world.bounds().low);
    cellSize = std::ceil(std::max({size.x, size.y, 1.0}) / mostCellsAcross);
    columns = static_cast<int>(size.x / cellSize) + 1;
    rows = static_cast<int>(size.y / cellSize) + 1;
}

std::uint16_t HeatGrid::cellAt(Vec2d point) const {
    const Vec2d place = (point - corner) / cellSize;
    return static_cast<std::uint16_t>(static_cast<int>(clamp(place.y, 0, rows - 1)) * columns +
                                      static_cast<int>(clamp(place.x, 0, columns - 1)));
}

Vec2d HeatGrid::centreOf(std::uint16_t cell) const {
    const auto [row, column] = std::div(int{cell}, columns);
    return corner + Vec2d{column + 0.5, row + 0.5} * cellSize;
}

void StatsCollector::observe(const Simulation& simulation) {
    MUSTER_ASSERT(reached_ < 0 || simulation.tick() == reached_ + 1);
    for (const MoveEvent event : simulation.events()) {
        ++second_.events[eventOf(event.kind)];
    }
    for (const BattleEvent& event : simulation.battleEvents()) {
        ++second_.events[eventOf(event.kind)];
        if (event.kind == BattleEventKind::Died) {
            deaths_.push_back(event.position);
        }
    }
    finder_.observe(simulation);
    reached_ = simulation.tick();
    if (reached_ % simulation.battle().scenario.sim.tickRate == 0) {
        endSecond(simulation);
    }
}

void StatsCollector::endSecond(const Simulation& simulation) {
    std::vector<HeatSample> cells(static_cast<std::size_t>(grid_.columns) * grid_.rows);
    const auto count = [&](Vec3d position, std::uint16_t HeatSample::* tally) {
        const std::uint16_t cell = grid_.cellAt(position.xy());
        cells[cell].cell = cell;
        cells[cell].height = static_cast<float>(position.z);
        if (cells[cell].*tally < UINT16_MAX) {
            ++(cells[cell].*tally);
        }
    };
    for (const AgentSample& sample : finder_.samples()) {
        const Vec3d position = as<double>(sample.position) + simulation.world().origin();
        count(position, &HeatSample::agents);
        second_.underWay += sample.state != MoveState::Arrived ? 1 : 0;
        if (sample.isHeldUp) {
            ++second_.heldUp;
            count(position, &HeatSample::waiting);
        }
    }
    for (const Vec3d position : std::exchange(deaths_, {})) {
        count(position, &HeatSample::deaths);
    }
    std::erase_if(cells, [](const HeatSample& cell) { return cell.agents == 0 && cell.deaths == 0; });
    second_.heat.assign(cells.begin(), cells.end());
    second_.tick = reached_;
    second_.outcome = simulation.outcome();
    second_.teams = simulation.results().teams;
    seconds_.push_back(std::make_shared<const SecondStats>(std::exchange(second_, {})));
}

RunStats joined(const RunStats& before, Tick tick, const RunStats& after) {
    RunStats whole{std::max(after.reached, tick), {}, {}};
    const auto out = std::back_inserter(whole.seconds);
    std::ranges::copy_if(before.seconds, out, [&](const auto& second) { return second->tick <= tick; });
    std::ranges::copy_if(after.seconds, out, [&](const auto& second) { return second->tick > tick; });
    for (const Incident& incident : before.incidents) {
        if (incident.tick < tick) {
            whole.incidents.emplace_back(incident).lastTick = std::min(incident.lastTick, tick);
        }
    }
    std::ranges::copy(after.incidents, std::back_inserter(whole.incidents));
    return whole;
}

StatsTotals totalsOf(const RunStats& report, Tick after, Tick last) {
    StatsTotals totals;
    for (const auto& second : report.seconds) {
        if (second->tick > after && second->tick <= last) {
            totals.last = second;
            totals.secondsHeldUp += second->heldUp;
        }
    }
    totals.incidents = std::ranges::count_if(report.incidents, [&](const Incident& incident) {
        return incident.lastTick > after && incident.tick <= last;
    });
    return totals;
}

std::vector<HeatCell> heatMap(const RunStats& report, const HeatGrid& grid, HeatKind kind, Tick first,
                              Tick last) {
    std::vector<HeatCell> cells(static_cast<std::size_t>(grid.columns) * grid.rows);
    int seconds = 0;
    for (const auto& second : report.seconds) {
        if (second->tick >= first && second->tick <= last) {
            ++seconds;
            for (const HeatSample& sample : second->heat) {
                cells[sample.cell].centre = withHeight(grid.centreOf(sample.cell), sample.height);
                cells[sample.cell].value += countIn(sample, kind);
            }
        }
    }
    std::erase_if(cells, [](const HeatCell& cell) { return cell.value == 0; });
    for (HeatCell& cell : cells) {
        cell.value /= kind == HeatKind::Density ? seconds * grid.cellSize * grid.cellSize : 1;
    }
    return cells;
}

} // namespace muster
