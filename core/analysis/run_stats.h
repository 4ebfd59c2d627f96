// Statistics of a run: its incidents, and second by second its events, teams and crowding.
#pragma once

#include "core/analysis/events.h"
#include "core/analysis/incident_finder.h"

namespace muster {

/// Square cells over a map, few enough that a long run of a large battle can keep them all.
struct HeatGrid {
    explicit HeatGrid(const World& world);

    Vec2d corner;
    double cellSize = 1;
    int columns = 1;
    int rows = 1;

    std::uint16_t cellAt(Vec2d point) const;
    Vec2d centreOf(std::uint16_t cell) const;
};

struct HeatSample {
    std::uint16_t cell = 0;
    std::uint16_t agents = 0;
    std::uint16_t waiting = 0;
    std::uint16_t deaths = 0;
    /// Of the last agent seen there.
    float height = 0;
};

/// The ticks after the last whole second, up to and with `tick`.
struct SecondStats {
    Tick tick = 0;
    EnumArray<EventKind, std::uint32_t> events;
    /// These four are as they stand at `tick`.
    std::size_t underWay = 0;
    std::size_t heldUp = 0;
    std::vector<TeamReport> teams;
    std::optional<Outcome> outcome;
    /// Only the cells that have something.
    std::vector<HeatSample> heat;
};

/// A copy is cheap, and safe to hand to another thread.
struct RunStats {
    /// The last tick seen.
    Tick reached = -1;
    std::vector<std::shared_ptr<const SecondStats>> seconds;
    std::vector<Incident> incidents;
};

/// `before` up to and with `tick`, and `after` from there on: the statistics of a whole forked run.
RunStats joined(const RunStats& before, Tick tick, const RunStats& after);

/// How a run went over a stretch of time, to set beside another.
struct StatsTotals {
    /// The last whole second of the stretch. Null if it has none.
    std::shared_ptr<const SecondStats> last;
    /// Summed over agents.
    std::size_t secondsHeldUp = 0;
    std::size_t incidents = 0;
};

/// Over the ticks after `after`, up to and with `last`.
StatsTotals totalsOf(const RunStats& report, Tick after, Tick last);

class StatsCollector {
public:
    explicit StatsCollector(const World& world) : grid_(world) {}

    /// Call for consecutive ticks, starting at any.
    void observe(const Simulation& simulation);

    Tick reached() const { return reached_; }
    RunStats report() const { return {reached_, seconds_, finder_.incidents()}; }

private:
    void endSecond(const Simulation& simulation);

    HeatGrid grid_;
    IncidentFinder finder_;
    Tick reached_ = -1;
    SecondStats second_;
    std::vector<Vec3d> deaths_;
    std::vector<std::shared_ptr<const SecondStats>> seconds_;
};

enum class HeatKind : std::uint8_t {
    /// Mean agents a square metre.
    Density,
    /// Seconds spent held up, summed over agents.
    Waiting,
    Deaths,
};

constexpr std::string_view enumName(HeatKind kind) {
    switch (kind) {
    case HeatKind::Density:
        return "density";
    case HeatKind::Waiting:
        return "waiting";
    case HeatKind::Deaths:
        return "deaths";
    }
    return {};
}

struct HeatCell {
    Vec3d centre;
    double value = 0;
};

/// Over the seconds that end from `first` to `last`. Cells at zero are left out.
std::vector<HeatCell> heatMap(const RunStats& report, const HeatGrid& grid, HeatKind kind, Tick first,
                              Tick last);

} // namespace muster
