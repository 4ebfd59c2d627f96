#include "core/trials/matchup_battle.h"

#include "core/authoring/shapes.h"
#include "core/math/random.h"
#include "core/sim/simulation.h"

#include <cmath>

namespace muster {
namespace {

/// Metres between the front ranks: enough for a charge to reach its speed, and this much more than the
/// longest range, so that those who shoot get every volley.
constexpr double leastArmyGap = 30;
constexpr double beyondRange = 10;
/// Metres of open ground round the armies, to flank and flee in.
constexpr double fieldMargin = 30;
/// The field's half width is a multiple of this many metres, so that many pairings share a baked map.
constexpr double fieldStep = 20;
/// Each agent stands up to this share of its spacing off its place, so that seeds differ even where no blow
/// is left to chance. Above a sixth, two could overlap.
constexpr double placeJitter = 0.1;
/// A side that has all been fleeing for this many seconds is taken never to rally. With the default morale a
/// rally takes 16 s.
constexpr int routedForGoodSeconds = 30;
/// At a timeout, shares of cost that are closer than this are a draw.
constexpr double drawnMargin = 0.05;

/// A block that is about three times as wide as it is deep.
struct ArmyBlock {
    double spacing = 1;
    int files = 1;
    int ranks = 1;

    ArmyBlock(const Archetype& archetype, int count)
        : spacing(3 * archetype.radius()),
          files(std::min(static_cast<int>(std::ceil(std::sqrt(3.0 * count))), count)),
          ranks((count + files - 1) / files) {}
};

/// Returns how far the army reaches from the middle of the field.
double placeArmy(Scenario& scenario, const Contender& contender, int count, TeamId team, double gap) {
    const double side = team == TeamId{0} ? -1 : 1;
    const ArmyBlock block(scenario.archetypes[indexOf(contender.archetype)], count);
    RandomStream random(scenario.sim.seed, indexOf(team));
    for (int index = 0; index < count; ++index) {
        const int rank = index / block.files;
        const int abreast = std::min(block.files, count - rank * block.files);
        const Vec2d jitter{random.between(-placeJitter, placeJitter),
                           random.between(-placeJitter, placeJitter)};
        const Vec2d slot = Vec2d{rank + 0.5, index % block.files - (abreast - 1) / 2.0} + jitter;
        Placement& agent = scenario.agents.emplace_back();
        agent.archetype = contender.archetype;
        agent.team = team;
        agent.position.xy = roundToMillimetre((slot * block.spacing + Vec2d{gap / 2, 0}) * side);
        agent.yaw = side < 0 ? 0 : 180;
    }
    scenario.teams.push_back({team, contender.name});
    return max(gap / 2 + block.ranks * block.spacing, block.files * block.spacing / 2);
}

/// Both armies must have been placed.
void sendToWin(Scenario& scenario, TeamId team, double gap) {
    const TeamId enemy = team == TeamId{0} ? TeamId{1} : TeamId{0};
    // Their arrows would only hide the fight from whoever opens it.
    Order advance{.kind = OrderKind::AttackMove, .team = team, .editor = {.hidden = true}};
    // An enemy that cannot move has to be visited, since it never comes into view by itself.
    for (const Placement& agent : scenario.agents) {
        if (agent.team == enemy && !scenario.archetypeOf(agent).moves()) {
            advance.via.push_back(agent.position.xy);
        }
    }
    advance.goal = Point{{team == TeamId{0} ? gap / 2 : -gap / 2, 0}};
    scenario.orders.push_back(advance);
    // Survivors who have passed each other meet again in the middle.
    scenario.orders.push_back(
        {.kind = advance.kind, .team = team, .goal = Point{}, .queued = true, .editor = advance.editor});
    scenario.victory.push_back({.team = team, .when = {.losses = Losses{.team = enemy}}});
}

std::array<double, 2> sharesLeft(const Simulation& simulation) {
    std::array<double, 2> fielded{};
    for (const Placement& agent : simulation.battle().scenario.agents) {
        ++fielded.at(indexOf(agent.team));
    }
    std::vector<AgentPose> poses;
    simulation.readPoses(poses);
    std::array<double, 2> left{};
    for (const AgentPose& agent : poses) {
        if (agent.behavior != Behavior::Rout) {
            left.at(indexOf(agent.team)) += agent.health;
        }
    }
    return {left[0] / fielded[0], left[1] / fielded[1]};
}

} // namespace

Scenario matchupScenario(const Scenario& base, const MatchupPlan& plan, const Pairing& armies,
                         std::size_t seedOffset) {
    Scenario scenario;
    scenario.sim = base.sim;
    scenario.sim.seed = (base.sim.seed + seedOffset) % SimSettings::seedCount;
    scenario.archetypes = base.archetypes;
    scenario.numbers.archetypes = base.numbers.archetypes;
    // Archetypes may name these.
    scenario.map.areaKinds = base.map.areaKinds;
    scenario.map.layers = base.map.layers;

    double gap = leastArmyGap;
    for (const MatchupArmy& army : armies) {
        const Archetype& archetype = base.archetypes[indexOf(plan.contenders[army.contender].archetype)];
        for (const std::optional<Attack>& attack : {archetype.attack, archetype.secondAttack}) {
            gap = max(gap, attack ? attack->range + beyondRange : 0.0);
        }
    }
    double reach = 0;
    for (const TeamId team : {TeamId{0}, TeamId{1}}) {
        const MatchupArmy& army = armies.at(indexOf(team));
        reach = max(reach, placeArmy(scenario, plan.contenders[army.contender], army.count, team, gap));
    }
    sendToWin(scenario, TeamId{0}, gap);
    sendToWin(scenario, TeamId{1}, gap);
    const double half = std::ceil((reach + fieldMargin) / fieldStep) * fieldStep;
    scenario.map.bounds = Bounds{{-half, -half}, {half, half}};
    return scenario;
}

std::optional<MatchupVerdict> playMatchup(Battle battle, int seconds, const TrialOptions& options) {
    const int tickRate = battle.scenario.sim.tickRate;
    const auto simulation =
        Simulation::create(std::make_shared<Battle>(std::move(battle)), {.threads = options.threads});
    MatchupVerdict verdict{.left = {1, 1}, .winner = std::nullopt, .timedOut = true};
    std::array<int, 2> secondsRouted{};
    for (int second = 0; second < seconds && verdict.timedOut; ++second) {
        for (int tick = 0; tick < tickRate && !simulation->outcome(); ++tick) {
            if (options.stop.stop_requested()) {
                return std::nullopt;
            }
            simulation->step();
        }
        verdict.left = sharesLeft(*simulation);
        for (const std::size_t team : {0U, 1U}) {
            secondsRouted.at(team) = verdict.left.at(team) > 0 ? 0 : secondsRouted.at(team) + 1;
        }
        verdict.timedOut = !simulation->outcome() && std::ranges::max(secondsRouted) < routedForGoodSeconds;
    }
    const double lead = verdict.left[0] - verdict.left[1];
    if (const std::optional<Outcome> outcome = simulation->outcome()) {
        verdict.winner = outcome->winner;
    } else if (std::abs(lead) > (verdict.timedOut ? drawnMargin : 0)) {
        verdict.winner = lead > 0 ? TeamId{0} : TeamId{1};
    }
    return verdict;
}

} // namespace muster
