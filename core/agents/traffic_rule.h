// The list of traffic rules, and the scenario field that sets the strength of each. CONTRIBUTING.md says how
// to add one.
#pragma once

#include "core/base/enums.h"
#include "core/scenario/archetype.h"

namespace muster {

enum class TrafficRule : std::uint8_t {
    KeepRight,
    JamTurn,
    Flank,
    LaneShift,
    SwingWide,
    GoRound,
    GiveWay,
    TimeGap,
    Queue,
    Pressure,
    Sidestep,
    MakeRoom,
    Scatter,
};

/// How explanations speak of a rule.
struct TrafficRuleWords {
    std::string_view name{};
    /// What an agent does when the rule fires.
    std::string_view effect{};
};

constexpr TrafficRuleWords wordsOf(TrafficRule rule) {
    switch (rule) {
    case TrafficRule::KeepRight:
        return {"keep right", "keeps right for oncoming traffic"};
    case TrafficRule::JamTurn:
        return {"jam turn", "turns right out of a jam"};
    case TrafficRule::Flank:
        return {"flank", "flanks those who stand ahead"};
    case TrafficRule::LaneShift:
        return {"lane shift", "falls into lane"};
    case TrafficRule::SwingWide:
        return {"swing wide", "swings wide of a wall"};
    case TrafficRule::GiveWay:
        return {"give way", "gives way in a narrow lane"};
    case TrafficRule::Queue:
        return {"queue", "queues"};
    case TrafficRule::Pressure:
        return {"pressure", "backs off from those it touches"};
    case TrafficRule::Sidestep:
        return {"sidestep", "steps aside for a mover"};
    case TrafficRule::GoRound:
        return {"go round", "goes round those who stand firm"};
    case TrafficRule::TimeGap:
        return {"time gap", "keeps its distance from the one ahead"};
    case TrafficRule::MakeRoom:
        return {"make room", "makes room for those behind"};
    case TrafficRule::Scatter:
        return {"scatter", "walks out of a pile"};
    }
    return {};
}

constexpr std::string_view enumName(TrafficRule rule) {
    return wordsOf(rule).name;
}

/// Zero switches the rule off.
inline double strengthOf(TrafficRule rule, const Archetype& archetype) {
    // The binding names every field, so a new one does not compile until it is dealt with here.
    const auto& [keepRight, maxDrift, jamTurn, laneShift, flank, swingWide, queue, sidestep, giveWay, goRound,
                 makeRoom, timeGap] = archetype.traffic;
    switch (rule) {
    case TrafficRule::KeepRight:
        return keepRight;
    case TrafficRule::JamTurn:
        return jamTurn;
    case TrafficRule::Flank:
        return flank;
    case TrafficRule::LaneShift:
        return laneShift;
    case TrafficRule::SwingWide:
        return swingWide;
    case TrafficRule::GiveWay:
        return giveWay ? 1 : 0;
    case TrafficRule::Queue:
        return queue;
    case TrafficRule::Pressure:
        return archetype.pressure.repulsion;
    case TrafficRule::Sidestep:
        return sidestep;
    case TrafficRule::GoRound:
        return goRound ? 1 : 0;
    case TrafficRule::TimeGap:
        return timeGap;
    case TrafficRule::MakeRoom:
        return makeRoom;
    case TrafficRule::Scatter:
        return archetype.collision.stiffness > 0 ? 1 : 0;
    }
    return 0;
}

} // namespace muster
