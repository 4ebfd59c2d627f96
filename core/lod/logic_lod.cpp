#include "core/lod/logic_lod.h"

#include "core/agents/agent.h"
#include "core/agents/ground_points.h"
#include "core/jobs/jobs.h"
#include "core/lod/render_lod.h"
#include "core/math/trig.h"

#include <set>
#include <utility>

namespace muster {
namespace {

/// In ticks.
struct LevelIntervals {
    std::uint8_t move = 1;
    int perception = 1;
    int decision = 1;
};

/// One for each level, and one for beyond the last.
std::vector<LevelIntervals> intervalsOf(const LogicContext& context) {
    const auto ticks = [&](std::optional<double> rate) {
        return rate ? std::max(toTicks(1 / *rate, context.tickRate), 1) : 1;
    };
    std::vector<LevelIntervals> intervals;
    const auto add = [&](const LogicRates& rates) {
        intervals.push_back(
            {static_cast<std::uint8_t>(ticks(rates.tick)), ticks(rates.perception), ticks(rates.behavior)});
    };
    const LogicLod& settings = context.settings;
    for (const LogicLevel& level : settings.levels) {
        add(level.rates);
    }
    add({settings.farTickRate, settings.farPerceptionRate, settings.farBehaviorRate});
    return intervals;
}

/// Measures agents against the viewers and the levels' reaches.
class LevelChooser {
public:
    explicit LevelChooser(const LogicContext& context)
        : context_(context), slack_(as<Fixed>(1 + context.settings.hysteresis)) {
        for (const LogicLevel& level : context.settings.levels) {
            unseen_.push_back(as<Fixed>(level.distance));
            seen_.push_back(as<Fixed>(level.visibleDistance.value_or(level.distance)));
        }
    }

    /// The viewer to whom it matters most decides.
    void choose(UpdateRate& updateRate, Vec3x head) const {
        const std::size_t previous = updateRate.level;
        std::size_t best = seen_.size();
        updateRate.significance = 0;
        for (const PlacedViewer& viewer : context_.viewers) {
            const Vec3x offset = head - viewer.eye;
            const Fixed furthest = seen_.back() * slack_;
            if (max(abs(offset.x), abs(offset.y)) > furthest) {
                continue;
            }
            const Fixed distance = length(offset);
            const bool visible = distance <= furthest && sees(viewer, head);
            const std::vector<Fixed>& reaches = visible ? seen_ : unseen_;
            best = std::min(best, levelAt(distance, reaches, previous));
            updateRate.significance = max(updateRate.significance, significanceAt(distance, reaches));
        }
        updateRate.level = static_cast<std::uint8_t>(best);
    }

private:
    bool sees(const PlacedViewer& viewer, Vec3x head) const {
        const Vec2x toward = head.xy() - viewer.eye.xy();
        if (viewer.cosine > -1 && dot(unit(toward), viewer.facing) < viewer.cosine) {
            return false;
        }
        // A level ray at the higher of the two, so that an eye above a wall sees over it.
        const Body ray{.radius = 0.01, .height = 0.1, .stance = Stance::Airborne};
        const Fixed height = max(viewer.eye.z, head.z);
        return context_.world.inSight(withHeight(head.xy(), height), withHeight(viewer.eye.xy(), height),
                                      ray);
    }

    /// It gains detail at once, and loses it only when it is clearly out of reach.
    std::size_t levelAt(Fixed distance, std::span<const Fixed> reaches, std::size_t previous) const {
        std::size_t level = 0;
        while (level < reaches.size() && distance > reaches[level] * (level >= previous ? slack_ : 1)) {
            ++level;
        }
        return level;
    }

    /// Falls by an equal step across each level, so that it ranks the seen and the unseen on one scale.
    static Fixed significanceAt(Fixed distance, std::span<const Fixed> reaches) {
        const auto outer = std::ranges::lower_bound(reaches, distance);
        if (outer == reaches.end()) {
            return 0;
        }
        const Fixed inner = outer == reaches.begin() ? 0 : *std::prev(outer);
        const Fixed levels = as<Fixed>(outer - reaches.begin()) + ((distance - inner) / (*outer - inner));
        return 1 - (levels / as<Fixed>(reaches.size()));
    }

    const LogicContext& context_;
    Fixed slack_;
    std::vector<Fixed> unseen_;
    std::vector<Fixed> seen_;
};

/// Tells who could notice or be noticed by an enemy before levels are next given out.
class EnemyFinder {
public:
    explicit EnemyFinder(const LogicContext& context) : context_(context) {
        if (!context.rules.hasFighters) {
            return;
        }
        Fixed topSpeed;
        for (const AgentView& agent : context.agentIndex.living()) {
            const ArchetypeRules& profile = context.rules.of(agent.archetype);
            Fixed& influence =
                agent.hasFootprint() ? structureInfluence_ : teamInfluence_[indexOf(agent.team)];
            influence = max(influence, profile.influence);
            topSpeed = max(topSpeed, profile.topSpeed);
        }
        const auto seconds = as<Fixed>(context.settings.interval + 1.0 / context.tickRate);
        margin_ = (context.agentIndex.largestRadius() + topSpeed * seconds) * 2;
    }

    /// A body that lies dying is still in the way of a fight.
    bool hasEnemyNear(ecs::Entity entity) const {
        if (!context_.rules.hasFighters) {
            return false;
        }
        const AgentView* agent = context_.agentIndex.find(entity);
        const auto isNear = [&](const AgentIndex::Team& team) {
            const Fixed reach =
                max(context_.rules.of(agent->archetype).influence, teamInfluence_[indexOf(team.id)]);
            return !context_.alliances.areFriends(team.id, agent->team) && reach > 0 &&
                   team.all.hasAnyWithin(agent->position.xy(),
                                         reach + margin_ + (agent->hasFootprint() ? agent->radius : Fixed{}));
        };
        return agent == nullptr || std::ranges::any_of(context_.agentIndex.teams(), isNear) ||
               hasStructureNear(*agent);
    }

private:
    bool hasStructureNear(const AgentView& agent) const {
        const Fixed reach = max(context_.rules.of(agent.archetype).influence, structureInfluence_);
        bool found = false;
        if (reach > 0) {
            context_.world.footprints().forEachIn(
                Box2x{agent.position.xy(), agent.position.xy()}.grown(reach + agent.radius + margin_),
                [&](const SharedFootprint& footprint) {
                    found = found ||
                            (structureOf(footprint->id) != noAgent && !footprint->friends.has(agent.team));
                });
        }
        return found;
    }

    const LogicContext& context_;
    /// The greatest among each team's agents.
    std::array<Fixed, teamIdCount> teamInfluence_{};
    Fixed structureInfluence_;
    /// From gaps to distances between centres, and what two could close of that in the meantime.
    Fixed margin_;
};

/// Those whose arrival somewhere a trigger waits for.
class AwaitedAgents {
public:
    explicit AwaitedAgents(const Scenario& scenario) {
        const auto note = [this](const Trigger& trigger) {
            if (trigger.entered) {
                parties_.emplace(trigger.entered->team, squadNamed(trigger.entered->squad.value_or("")));
            }
        };
        std::ranges::for_each(scenario.orders, note, &Order::when);
        std::ranges::for_each(scenario.victory, note, &Victory::when);
        for (const Spawner& spawner : scenario.spawners) {
            note(spawner.when.value_or(Trigger{}));
        }
    }

    bool include(TeamId team, SquadId squad) const {
        return std::ranges::any_of(parties_, [&](const auto& party) {
            return party.first.value_or(team) == team &&
                   (party.second == SquadId::None || party.second == squad);
        });
    }

private:
    std::set<std::pair<std::optional<TeamId>, SquadId>> parties_;
};

template <Number Real>
using LevelQuery = ecs::Query<UpdateRate, const Identity, const Pose<Real>, const AgentBody<Real>,
                              const Intent<Real>, const SquadMember, ecs::Shared<LodShared>>;

/// Those that may go no coarser keep their places, even past the count. Ties go to the lower id.
template <Number Real>
void holdToCount(std::span<const typename LevelQuery<Real>::Chunk> chunks, int level, std::size_t most) {
    struct Claim {
        UpdateRate* updateRate;
        AgentId id;
    };
    std::vector<Claim> claims;
    for (const auto& chunk : chunks) {
        const bool stays = chunk.template get<ecs::Shared<LodShared>>().lastLogicLevel == level;
        const std::span<UpdateRate> updateRates = chunk.template get<UpdateRate>();
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            const bool atLevel = std::cmp_equal(updateRates[row].level, level);
            if (atLevel &&
                (stays || updateRates[row].isDecisive(chunk.template get<Intent<Real>>()[row].hasGoal()))) {
                most -= most > 0 ? 1 : 0;
            } else if (atLevel) {
                claims.push_back({&updateRates[row], chunk.template get<Identity>()[row].id});
            }
        }
    }
    const auto firstOut = claims.begin() + static_cast<std::ptrdiff_t>(std::min(most, claims.size()));
    std::ranges::nth_element(claims, firstOut, {}, [](const Claim& claim) {
        return std::pair(-claim.updateRate->significance, claim.id);
    });
    std::for_each(firstOut, claims.end(), [](const Claim& claim) { ++claim.updateRate->level; });
}

/// One that has come up a level does not sit out the wait that it began further down.
template <Number Real>
bool takeTurn(Tick& next, Tick now, const Pose<Real>& pose, int interval) {
    if (now < next && next - now < interval) {
        return false;
    }
    next = nextTurn(now, as<Fixed>(pose.position.y), interval);
    return true;
}

} // namespace

void setViewer(Viewers& viewers, ViewerId id, const std::optional<Viewer>& viewer, const World& world) {
    std::erase_if(viewers, [&](const PlacedViewer& placed) { return placed.id == indexOf(id); });
    if (!viewer) {
        return;
    }
    Vec3x eye = placePoint(world, {viewer->position.xy}, Body{});
    eye.z =
        viewer->position.z ? world.toLocalHeight(*viewer->position.z) : eye.z + as<Fixed>(Viewer::eyeHeight);
    viewers.insert(std::ranges::lower_bound(viewers, indexOf(id), {}, &PlacedViewer::id),
                   {eye, as<Fixed>(directionAtDegrees(viewer->yaw)),
                    as<Fixed>(directionAtDegrees(clamp(viewer->fieldOfView, 0, 360) / 2).x), indexOf(id)});
}

template <Number Real>
void assignLogicLevels(ecs::Registry& registry, const LogicContext& context) {
    std::vector<typename LevelQuery<Real>::Chunk> chunks;
    LevelQuery<Real>(registry).list(chunks);
    const LevelChooser chooser(context);
    const EnemyFinder enemies(context);
    const AwaitedAgents awaited(context.rules.scenario);
    parallelFor(chunks.size(), [&](std::size_t index) {
        const auto& chunk = chunks[index];
        const int last = chunk.template get<ecs::Shared<LodShared>>().lastLogicLevel;
        const auto poses = chunk.template get<Pose<Real>>();
        const auto colliders = chunk.template get<AgentBody<Real>>();
        const auto identities = chunk.template get<Identity>();
        const auto intents = chunk.template get<Intent<Real>>();
        const auto squads = chunk.template get<SquadMember>();
        for (std::size_t row = 0; UpdateRate & updateRate : chunk.template get<UpdateRate>()) {
            const Vec3<Real> feet = poses[row].position;
            chooser.choose(updateRate, as<Fixed>(withHeight(feet.xy(), feet.z + colliders[row].height)));
            updateRate.nearEnemy = enemies.hasEnemyNear(chunk.entities()[row]);
            updateRate.arrivalMatters = context.rules.of(identities[row].archetype).weapon ||
                                        awaited.include(identities[row].team, squads[row].squad);
            const int coarsest = updateRate.isDecisive(intents[row].hasGoal()) ? 0 : last;
            updateRate.level = static_cast<std::uint8_t>(std::min<int>(updateRate.level, coarsest));
            ++row;
        }
    });
    for (int level = 0; const LogicLevel& settings : context.settings.levels) {
        if (settings.maxCount) {
            holdToCount<Real>(chunks, level, *settings.maxCount);
        }
        ++level;
    }
}

template <Number Real>
void markDue(ecs::Registry& registry, const LogicContext& context, Tick now) {
    const std::vector<LevelIntervals> intervals = intervalsOf(context);
    for (const auto chunk : ecs::Query<UpdateRate, const Pose<Real>, const Intent<Real>>(registry)) {
        const Intent<Real>* intent = chunk.template get<Intent<Real>>().data();
        const Pose<Real>* pose = chunk.template get<Pose<Real>>().data();
        for (UpdateRate& updateRate : chunk.template get<UpdateRate>()) {
            // Level 0 may have rates of its own, and a goal may have come since levels were given out.
            const LevelIntervals level =
                updateRate.isDecisive(intent->hasGoal()) ? LevelIntervals{} : intervals[updateRate.level];
            updateRate.perceives = takeTurn(updateRate.nextPerception, now, *pose, level.perception);
            updateRate.decides = takeTurn(updateRate.nextDecision, now, *pose, level.decision);
            updateRate.moveInterval = level.move;
            ++pose;
            ++intent;
        }
    }
}

template void assignLogicLevels<float>(ecs::Registry&, const LogicContext&);
template void assignLogicLevels<Fixed>(ecs::Registry&, const LogicContext&);
template void markDue<float>(ecs::Registry&, const LogicContext&, Tick);
template void markDue<Fixed>(ecs::Registry&, const LogicContext&, Tick);

} // namespace muster
