// The height of a rampart's walkway along its path. It is the lowest line that keeps its height above the
// ground, is nowhere too steep to walk, and is level across each landing.
#pragma once

#include "core/bake/base_map.h"
#include "core/scenario/rampart_layout.h"

#include <span>

namespace muster {

class WalkwayProfile {
public:
    /// The walkway is straight from one to the next.
    struct Station {
        double distance = 0;
        double height = 0;
        /// How much the height may change on the way to the next.
        double mostRise = 0;
    };

    /// `landings` are stretches of the path, and may run past its ends. Each of their ends gets a station.
    /// Keeps the reference to the line, which must have a leg.
    WalkwayProfile(const RampartLine& line, double height, std::span<const Interval> landings,
                   const BaseMap& baseMap);

    const std::vector<Station>& stations() const { return stations_; }
    double heightAt(double distance) const;

    /// Lifts the landing there to at least this height, and slopes the walkway up to it.
    void raiseLanding(double distance, double height);

private:
    /// The last one at or before that distance, short of the very last.
    std::size_t stationBefore(double distance) const;
    void limitSlopes();

    const RampartLine* line_;
    std::vector<Station> stations_;
};

/// Whether a stretch of a rampart's path, which may run past its ends, holds that distance.
bool stretchHolds(const RampartLine& line, Interval stretch, double distance);

} // namespace muster
