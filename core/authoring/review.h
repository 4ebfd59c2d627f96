// What is likely to spoil a battle that does load: the problems panel and `muster validate` list the same.
#pragma once

#include "core/authoring/draft.h"
#include "core/sim/battle.h"

#include <stop_token>

namespace muster {

struct Fix {
    /// "Move to open ground"
    std::string title;
    /// Good for the scenario that was reviewed, and no other.
    Edit edit;
};

struct Finding {
    /// Names no file, unless it is one of the map's.
    Problem problem;
    ObjectSet objects;
    std::optional<Fix> fix = std::nullopt;
    /// Where on the map the trouble is, if that is not where the objects are.
    std::optional<Vec3d> spot = std::nullopt;
};

struct Review {
    std::vector<Finding> findings;
    /// For each spawner, its first wave as it would stand among the agents of tick 0.
    std::vector<std::vector<Placement>> waves;
};

/// The checks that need no baked map: `checkScenario`'s, and attacks that cannot land.
std::vector<Finding> reviewScenario(const Scenario& scenario);

/// The map's files that are missing, for a map that would not bake.
std::vector<Finding> reviewMapFiles(const MapSpec& map);

/// `reviewScenario`, and the checks of spawns, links, goals and gates. Like faults are gathered into one
/// finding. After a stop the review is incomplete.
Review reviewBattle(const Battle& battle, const std::stop_token& stop = {});

/// The parts of `reviewBattle`, a file each.
void reviewSpawns(const Battle& battle, Review& review, const std::stop_token& stop);
void reviewLinks(const Battle& battle, Review& review, const std::stop_token& stop);
void reviewRoutes(const Battle& battle, Review& review, const std::stop_token& stop);

/// A warning about a field of the first of `objects`, which says how many more there are like it.
Finding warningAbout(const Scenario& scenario, ObjectSet objects, std::string_view field,
                     const std::string& cause);

} // namespace muster
