// The fields of an archetype that say how it behaves among others.
#pragma once

#include "core/scenario/field_types.h"

namespace muster {

inline constexpr int maxNeighbors = 10;
inline constexpr int maxWallPlanes = 4;
inline constexpr int avoidanceGroups = 10;

enum class Solver : std::uint8_t { Orca, ForceField, None };

constexpr std::string_view enumName(Solver solver) {
    switch (solver) {
    case Solver::Orca:
        return "orca";
    case Solver::ForceField:
        return "forceField";
    case Solver::None:
        return "none";
    }
    return {};
}

struct Avoidance {
    /// Metres. A search's cost grows with the square of its range.
    static constexpr double longestRange = 40;

    Solver solver = Solver::Orca;
    int neighbors = maxNeighbors;
    int walls = maxWallPlanes;
    double range = 4;
    double horizon = 0.5;
    double contactHorizon = 0.15;
    double slack = 0.2;
    double forceStrength = 1;
    double lengthScale = 1;
    double widthScale = 1;
    int group = 0;
    std::vector<int> ignoreGroups;

    bool operator==(const Avoidance&) const = default;

    static void describe(auto& field) {
        field(&Avoidance::solver, "solver",
              "What steers it clear of others. Traffic rules and collision act with any choice.");
        field(&Avoidance::neighbors, "neighbors", Unit::None, {0, maxNeighbors},
              "How many of the nearest agents it heeds.");
        field(&Avoidance::walls, "walls", Unit::None, {0, maxWallPlanes},
              "How many of the nearest walls it steers by. It passes through none in any case.");
        field(&Avoidance::range, "range", Unit::Metres, {0.5, longestRange},
              "How far it looks. A fast agent looks further: twice what it covers within the horizon.");
        field(&Avoidance::horizon, "horizon", Unit::Seconds, {0.1, 10}, "How far ahead it avoids others.");
        field(&Avoidance::contactHorizon, "contactHorizon", Unit::Seconds, {0.05, 10},
              "How far ahead it avoids walls, and how soon it leaves an overlap.");
        field(&Avoidance::slack, "slack", Unit::None, {0, 1},
              "Loosens each ORCA line by this share of its speed. 0 is textbook ORCA, which jams.");
        field(&Avoidance::forceStrength, "forceStrength", Unit::None, {0, 4},
              "Scales the force-field solver's forces.");
        field(&Avoidance::lengthScale, "lengthScale", Unit::None, {0.25, 4},
              "Its avoidance ellipse along its body, in collider radii.");
        field(&Avoidance::widthScale, "widthScale", Unit::None, {0.25, 4},
              "Its avoidance ellipse across its body, in collider radii.");
        field(&Avoidance::group, "group", Unit::None, {0, avoidanceGroups - 1}, "Its avoidance group.");
        field(&Avoidance::ignoreGroups, "ignoreGroups", Unit::None, {0, avoidanceGroups - 1},
              "Groups that it neither avoids nor collides with.")
            .count(0, avoidanceGroups);
    }
};

struct Traffic {
    double keepRight = 2;
    double maxDrift = 12;
    double jamTurn = 0.75;
    double laneShift = 0.7;
    double flank = 1;
    double swingWide = 0.5;
    double queue = 1;
    double sidestep = 1;
    bool giveWay = true;
    bool goRound = true;
    double makeRoom = 1;
    double timeGap = 0;

    bool operator==(const Traffic&) const = default;

    static void describe(auto& field) {
        field(&Traffic::keepRight, "keepRight", Unit::None, {0, 5},
              "How hard it bears right for oncoming agents. 0 switches a rule off.");
        field(&Traffic::maxDrift, "maxDrift", Unit::Metres, {0.5, 100},
              "It stops bearing right this far from the line that it was on.");
        field(&Traffic::jamTurn, "jamTurn", Unit::None, {0, 5},
              "How hard it turns right when crossing traffic holds it up.");
        field(&Traffic::laneShift, "laneShift", Unit::None, {0, 5},
              "How hard it falls in behind those who go its way.");
        field(&Traffic::flank, "flank", Unit::None, {0, 5},
              "How hard it steers round those who already stand at its goal.");
        field(&Traffic::swingWide, "swingWide", Unit::None, {0, 5},
              "How hard it steers away from a wall when crowded.");
        field(&Traffic::queue, "queue", Unit::None, {0, 1},
              "How fully it waits behind others when stalled, and does not push.");
        field(&Traffic::sidestep, "sidestep", Unit::None, {0, 5},
              "How briskly it steps out of a mover's way when at rest.");
        field(&Traffic::giveWay, "giveWay", "Whether it backs out of a lane that is too narrow to pass in.");
        field(&Traffic::goRound, "goRound",
              "Whether it walks along those who stand firm in its way until it is past them.");
        field(&Traffic::makeRoom, "makeRoom", Unit::None, {0, 2},
              "How briskly it moves on, once it has arrived, for those of its crowd who are held up at a "
              "door.");
        field(&Traffic::timeGap, "timeGap", Unit::Seconds, {0, 5},
              "It stays this long behind the one ahead, and so slows in a crowd as people do. 0 is not at "
              "all.");
    }
};

struct Collision {
    int iterations = 2;
    double stiffness = 1.25;
    double softness = 0.065;

    bool operator==(const Collision&) const = default;

    static void describe(auto& field) {
        field(&Collision::iterations, "iterations", Unit::None, {1, 8}, "Rounds of position correction.");
        field(&Collision::stiffness, "stiffness", Unit::None, {0, 2},
              "How much of its share of an overlap it corrects in a tick.");
        field(&Collision::softness, "softness", Unit::None, {0, 0.5},
              "How deep it may press into another, as a share of their summed radii.");
    }
};

struct Pressure {
    double repulsion = 1.1;
    double relief = 0.5;
    double range = 0.3;

    bool operator==(const Pressure&) const = default;

    static void describe(auto& field) {
        field(&Pressure::repulsion, "repulsion", Unit::None, {0, 5},
              "How hard it backs off from one that it touches, as a share of its speed.");
        field(&Pressure::relief, "relief", Unit::None, {0, 2},
              "How much harder it backs off from one that is more pressed than itself.");
        field(&Pressure::range, "range", Unit::Metres, {0.05, 3}, "The gap at which pressure begins.");
    }
};

} // namespace muster
