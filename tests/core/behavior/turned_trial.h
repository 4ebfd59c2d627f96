// Plays a situation as it is, mirrored and turned, each with another seed, and reads places back as the test
// wrote them.
#pragma once

#include "core/math/trig.h"
#include "tests/core/behavior/arena.h"

namespace muster::scenes {

/// Call from `initTestCase_data`.
inline void addMathsAndTurns() {
    QTest::addColumn<MathMode>("math");
    QTest::addColumn<int>("degrees");
    QTest::addColumn<bool>("mirrored");
    QTest::newRow("float") << MathMode::Float << 0 << false;
    QTest::newRow("float, turned") << MathMode::Float << 33 << false;
    QTest::newRow("fixed, mirrored") << MathMode::Fixed << 90 << true;
    QTest::newRow("fixed, mirrored and turned") << MathMode::Fixed << 200 << true;
}

class TurnedTrial : public Chronicle {
public:
    explicit TurnedTrial(Scenario scenario) : Chronicle(prepared(std::move(scenario)), currentMath()) {}

    Vec2d at(int agent = 0) const { return asWritten(place(agent)); }
    Vec2d heading(int agent = 0) const { return asWritten(as<double>(pose(agent).heading)); }

    /// How many of the first agents are at places that `accepts` does.
    int count(int agents, const auto& accepts) const {
        int found = 0;
        for (int agent = 0; agent < agents; ++agent) {
            found += simulation().pose(static_cast<AgentId>(agent)) && accepts(at(agent)) ? 1 : 0;
        }
        return found;
    }

    bool lives(int agent) const {
        return simulation().pose(static_cast<AgentId>(agent)).value_or(AgentPose{.health = 0}).health > 0;
    }

private:
    static Vec2d asWritten(Vec2d turned) {
        const Vec2d back = rotated(turned, directionAtDegrees(-turn().first));
        return {back.x, turn().second ? -back.y : back.y};
    }

    static std::pair<int, bool> turn() {
        QFETCH_GLOBAL(const int, degrees);
        QFETCH_GLOBAL(const bool, mirrored);
        return {degrees, mirrored};
    }

    static Scenario prepared(Scenario scenario) {
        scenario.sim.seed = 1 + turn().first;
        return turned(std::move(scenario), turn().first, turn().second);
    }
};

} // namespace muster::scenes
