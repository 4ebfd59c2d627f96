// Sections 10 and 11: what its body did.
#include "core/analysis/sections.h"
#include "core/math/trig.h"

#include <fmt/format.h>

namespace muster {

void explainYaw(const MoveRecord& record, SectionWriter& out) {
    const YawRecord& seen = record.yaw;
    const double turn = yawDegreesOf(seenFrom(seen.headingBefore, seen.heading));
    std::string clause = std::abs(turn) < 0.05
                             ? fmt::format("keeps facing {}", compassPoint(seen.heading))
                             : fmt::format("turns {:.1f}\u00b0 {} to face {}", std::abs(turn),
                                           turn > 0 ? "left" : "right", compassPoint(seen.heading));
    clause += seen.gear == Gear::Reverse ? ", in reverse" : "";
    clause += seen.makingRoom ? ", making room to turn" : "";
    clause += seen.pullsOut ? ", pulling out for one who presses its side" : "";
    out.say(clause);
    out.add("Yaw", yawDegreesOf(seen.heading), Unit::Degrees);
    out.add("Turn rate", turn / record.timeStep, Unit::DegreesPerSecond);
    out.add("Limited velocity", seen.velocity, Unit::MetresPerSecond);
    if (record.model != MoveModel::Creature) {
        out.add("Making room", seen.makingRoom);
    }
    if (record.model == MoveModel::Vehicle) {
        out.add("Pulls out", seen.pullsOut);
        out.add("Steering angle", toDegrees(seen.steeringAngle), Unit::Degrees);
        out.addName("Gear", seen.gear == Gear::Forward ? "forward" : "reverse");
        out.add("Forward forecast", seen.forwardTime, Unit::Seconds);
        out.add("Reverse forecast", seen.reverseTime, Unit::Seconds);
    }
}

void explainTilt(const MoveRecord& record, SectionWriter& out) {
    const TiltRecord& seen = record.tilt;
    const double tilt = toDegrees(std::atan2(length(seen.up.xy()), seen.up.z));
    std::vector<std::string_view> events;
    std::ranges::transform(seen.events, std::back_inserter(events),
                           [](MoveEventKind kind) { return nameOf(kind); });
    const std::string happened = fmt::format("{}", fmt::join(events, ", "));
    out.say(fmt::format(
        "{}{}, {}{}", nameOf(seen.support), seen.obstacleTop ? " to clear what is in its way" : "",
        tilt < 0.5 ? "upright" : fmt::format("leaning {:.0f}\u00b0 {}", tilt, compassPoint(seen.up.xy())),
        events.empty() ? "" : "; " + happened));
    out.add("Position", record.position, Unit::Metres);
    out.add("Velocity", record.velocityAfter, Unit::MetresPerSecond);
    out.add("Tilt", tilt, Unit::Degrees);
    out.add("Capsule centre height", seen.centreHeight, Unit::Metres);
    if (seen.groundHeight) {
        out.add("Ground height", *seen.groundHeight, Unit::Metres);
        out.add("Ground slope", toDegrees(std::atan2(length(seen.groundNormal.xy()), seen.groundNormal.z)),
                Unit::Degrees);
    }
    if (seen.support == Support::Flying) {
        out.add("Hover height", seen.hoverHeight, Unit::Metres);
    }
    if (seen.obstacleTop) {
        out.add("Obstacle top", *seen.obstacleTop, Unit::Metres);
    }
    out.addName("Events", events.empty() ? "none" : happened);
}

} // namespace muster
