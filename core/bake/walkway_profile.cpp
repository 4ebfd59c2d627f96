#include "core/bake/walkway_profile.h"

#include "core/bake/bare_ground.h"

#include <algorithm>

namespace muster {
namespace {

/// 22 degrees, which even a siege engine climbs.
constexpr double steepestWalkway = 0.4;
/// Metres. Closer stations follow the ground more closely, and make more triangles.
constexpr double stationSpacing = 3;

std::vector<double> stationDistances(const RampartLine& line, std::span<const Interval> landings) {
    std::vector<double> fixed{0, line.length()};
    for (const Interval landing : landings) {
        fixed.push_back(line.wrapped(landing.low));
        fixed.push_back(line.wrapped(landing.high));
    }
    std::ranges::sort(fixed);
    std::vector<double> distances;
    for (std::size_t index = 0; index + 1 < fixed.size(); ++index) {
        const int pieces = static_cast<int>(std::ceil((fixed[index + 1] - fixed[index]) / stationSpacing));
        for (int piece = 0; piece < pieces; ++piece) {
            distances.push_back(lerp(fixed[index], fixed[index + 1], static_cast<double>(piece) / pieces));
        }
    }
    distances.push_back(line.length());
    return distances;
}

} // namespace

bool stretchHolds(const RampartLine& line, Interval stretch, double distance) {
    const auto holds = [&](double each) { return each >= stretch.low && each <= stretch.high; };
    return holds(distance) ||
           (line.isClosed() && (holds(distance - line.length()) || holds(distance + line.length())));
}

WalkwayProfile::WalkwayProfile(const RampartLine& line, double height, std::span<const Interval> landings,
                               const BaseMap& baseMap)
    : line_(&line) {
    std::vector<std::optional<Interval>> grounds;
    std::optional<double> lowest;
    for (const double distance : stationDistances(line, landings)) {
        const RampartSpot spot = line.at(distance);
        const std::optional<Interval> ground = bareGroundUnder(
            baseMap, std::array{spot.position, spot.at(0, -spot.halfWidth), spot.at(0, spot.halfWidth)});
        if (ground) {
            lowest = min(ground->high, lowest.value_or(ground->high));
        }
        grounds.push_back(ground);
        stations_.push_back({distance});
    }
    for (std::size_t index = 0; index < stations_.size(); ++index) {
        Station& station = stations_[index];
        const std::optional<Interval>& ground = grounds[index];
        // Over a void it keeps to the height of its lowest part.
        station.height = (ground ? ground->high : lowest.value_or(0)) + height;
        const double run = stations_[std::min(index + 1, stations_.size() - 1)].distance - station.distance;
        const bool isLevel = std::ranges::any_of(landings, [&](Interval landing) {
            return stretchHolds(line, landing, station.distance + run / 2);
        });
        station.mostRise = isLevel ? 0 : run * steepestWalkway;
    }
    limitSlopes();
}

std::size_t WalkwayProfile::stationBefore(double distance) const {
    const auto after = std::ranges::upper_bound(stations_, distance, {}, &Station::distance);
    return std::min(static_cast<std::size_t>(after - stations_.begin()), stations_.size() - 1) - 1;
}

double WalkwayProfile::heightAt(double distance) const {
    const double along = line_->wrapped(distance);
    const std::size_t index = stationBefore(along);
    const Station& from = stations_[index];
    const Station& to = stations_[index + 1];
    return lerp(from.height, to.height, (along - from.distance) / max(to.distance - from.distance, 1e-9));
}

void WalkwayProfile::raiseLanding(double distance, double height) {
    Station& station = stations_[stationBefore(line_->wrapped(distance))];
    station.height = max(station.height, height);
    limitSlopes();
}

void WalkwayProfile::limitSlopes() {
    // A closed one needs a second round, to carry a rise across its seam.
    for (int round = 0; round < (line_->isClosed() ? 2 : 1); ++round) {
        for (std::size_t index = 1; index < stations_.size(); ++index) {
            const Station& before = stations_[index - 1];
            stations_[index].height = max(stations_[index].height, before.height - before.mostRise);
        }
        for (std::size_t index = stations_.size() - 1; index > 0; --index) {
            Station& before = stations_[index - 1];
            before.height = max(before.height, stations_[index].height - before.mostRise);
        }
        if (line_->isClosed()) {
            const double seam = max(stations_.front().height, stations_.back().height);
            stations_.front().height = seam;
            stations_.back().height = seam;
        }
    }
}

} // namespace muster
