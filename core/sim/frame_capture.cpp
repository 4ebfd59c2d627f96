#include "core/sim/frame_capture.h"

#include "core/agents/structure.h"
#include "core/platform/compiler.h"
#include "core/sim/run_view.h"

#include <bit>

namespace muster {
namespace {

/// To the nearest, for a value below 2^22, as a place on any map is. Adding 1.5 * 2^23 leaves just that
/// integer in a float's lowest bits.
template <std::signed_integral Int>
MUSTER_ALWAYS_INLINE inline Int roundedTo(float value) {
    constexpr float shift = 0x1.8p23F;
    return static_cast<Int>(std::bit_cast<std::uint32_t>(value + shift) -
                            std::bit_cast<std::uint32_t>(shift));
}

template <std::signed_integral Int>
MUSTER_ALWAYS_INLINE inline void captureVector(DrawnVector<Int>& drawn, Vec3<float> metres) {
    const Vec3<float> units = metres * DrawnVector<Int>::unitsPerMetre;
    drawn.x = roundedTo<Int>(units.x);
    drawn.y = roundedTo<Int>(units.y);
    drawn.z = roundedTo<Int>(units.z);
}

/// A parabola gives the arc tangent to a quarter of a degree, in a tenth of the time of `atan2`.
MUSTER_ALWAYS_INLINE inline int drawnYaw(Vec2<float> heading) {
    constexpr float eighth = DrawnAgent::fullTurn / 8.0F;
    constexpr float bulge = 0.3476F * eighth;
    const float across = std::abs(heading.x);
    const float up = std::abs(heading.y);
    const float slope = std::min(across, up) / (std::max(across, up) + std::numeric_limits<float>::min());
    const float inOctant = slope * (eighth + bulge * (1 - slope));
    // Each step mirrors the angle into its half, with no branch for a crowd's headings to mislead.
    const float inQuadrant = eighth - std::copysign(eighth - inOctant, across - up);
    const float inHalf = 2 * eighth - std::copysign(2 * eighth - inQuadrant, heading.x);
    return roundedTo<int>(std::copysign(inHalf, heading.y));
}

MUSTER_ALWAYS_INLINE inline std::uint16_t drawnHealth(float share) {
    const int rounded = roundedTo<int>(share * DrawnLook::fullHealth);
    return static_cast<std::uint16_t>(
        std::clamp(rounded, share > 0 ? 1 : 0, DrawnLook::fullHealth - (share < 1 ? 1 : 0)));
}

/// A field at a time: a struct that is built on the stack and then copied stalls the CPU.
template <Number Real>
MUSTER_ALWAYS_INLINE inline void captureLook(DrawnLook& look, const BehavingAgent<Real>& agent,
                                             CombatPose combat) {
    const Vec2<float> tilt = as<float>(agent.pose->tilt) * DrawnLook::fullTilt;
    // Nothing shows how far a cooldown has got, and it would change the look in every tick.
    const float progress = combat.phase == AttackPhase::Cooldown ? 0 : combat.progress;
    look.health = drawnHealth(combat.health);
    look.behavior = agent.behavior->current;
    look.phase = combat.phase;
    look.progress = static_cast<std::uint8_t>(roundedTo<int>(progress * DrawnLook::fullProgress));
    look.stunned = agent.isStunned();
    look.tiltX = roundedTo<std::int8_t>(tilt.x);
    look.tiltY = roundedTo<std::int8_t>(tilt.y);
}

/// A yaw is a long chain of steps, so several are worked out side by side, in a loop that the compiler gives
/// to SIMD.
template <Number Real>
void captureYaws(std::span<const Pose<Real>> poses, const auto& agentAt) {
    constexpr std::size_t batch = 16;
    for (std::size_t first = 0; first < poses.size(); first += batch) {
        const std::size_t count = std::min(batch, poses.size() - first);
        std::array<float, batch> x{};
        std::array<float, batch> y{};
        std::array<int, batch> yaws{};
        for (std::size_t lane = 0; lane < count; ++lane) {
            x[lane] = as<float>(poses[first + lane].heading.x);
            y[lane] = as<float>(poses[first + lane].heading.y);
        }
        for (std::size_t lane = 0; lane < batch; ++lane) {
            yaws[lane] = drawnYaw({x[lane], y[lane]});
        }
        for (std::size_t lane = 0; lane < count; ++lane) {
            agentAt(first + lane).yaw = static_cast<std::uint8_t>(yaws[lane]);
        }
    }
}

template <Number Real>
void captureAgents(const Run<Real>& run, std::vector<DrawnAgent>& agents) {
    using All =
        ecs::Query<Identity, const Vitals, ecs::Optional<const Brain>, ecs::Optional<const Structure>>;
    const RunView view(run);
    const BattleObserver battle = view.battle();
    const std::vector<std::uint32_t> places = view.placesById();
    // A `BehavingAgent` can write, but nothing here does.
    const All all(const_cast<ecs::Registry&>(run.state.registry));
    std::vector<All::Chunk> chunks;
    all.list(chunks);
    agents.resize(all.count());
    const float tickSeconds = 1 / static_cast<float>(run.tickRate);
    parallelFor(chunks.size(), [&](std::size_t index) {
        const auto& chunk = chunks[index];
        const auto first = BehavingAgent<Real>::of(chunk.front());
        const auto vitals = chunk.template get<Vitals>();
        const auto brains = chunk.template get<Brain>();
        const auto structures = chunk.template get<Structure>();
        prefetchRuns(chunk.size(), chunk.entities().data(), &first.identity[0], &first.collider[0],
                     &first.pose[0], &first.motion[0], first.behavior, vitals.data());
        prefetchRuns(brains.size(), brains.data());
        for (std::size_t row = 0; const ecs::Entity entity : chunk.entities()) {
            const BehavingAgent<Real> agent = first + row;
            const ArchetypeId variant = agent.identity->archetype;
            const auto heading = as<float>(agent.pose->heading);
            const Vec2<float> halfSize =
                structures.empty() ? Vec2<float>() : as<float>(structures[row].halfSize);
            const Brain* brain = brains.empty() ? nullptr : &brains[row];
            DrawnAgent& drawn = agents[places[entity.index]];
            drawn.id = agent.identity->id;
            captureVector(drawn.position, as<float>(agent.pose->position));
            captureVector(drawn.step, as<float>(agent.motion->velocity) * tickSeconds);
            captureLook(drawn.look, agent, battle.combatPoseOf(variant, brain, &vitals[row]));
            drawn.body.archetype = battle.rules.of(variant).base;
            drawn.body.team = agent.identity->team;
            drawn.body.radius = as<float>(agent.collider->radius);
            drawn.body.height = as<float>(agent.collider->height);
            drawn.body.halfLength = structures.empty() ? Vec2<float>() : heading * halfSize.x;
            drawn.body.halfWidth = halfSize.y;
            ++row;
        }
        captureYaws<Real>({&first.pose[0], chunk.size()}, [&](std::size_t row) -> DrawnAgent& {
            return agents[places[chunk.entities()[row].index]];
        });
    });
}

template <Number Real>
DrawnScene captureScene(const Run<Real>& run) {
    const RunState& state = run.state;
    DrawnScene scene{state.tick, run.tickRate, run.world.origin(), {}, state.gates, state.gatesOpenFor, {}};
    const auto secondsOf = [&](FineTick tick) {
        return static_cast<double>(tick.raw()) / Fixed::one / run.tickRate;
    };
    for (const Blow& blow : state.battle.projectiles) {
        const auto& [from, to, peak] = blow.trajectory;
        scene.flights.push_back({as<float>(from), as<float>(to), as<float>(peak), secondsOf(blow.leaves),
                                 secondsOf(blow.lands), run.rules().of(blow.archetype).base, blow.team});
    }
    for (std::size_t gate = 0; gate < state.battle.gateDamage.size(); ++gate) {
        if (const MilliPoints damage = state.battle.gateDamage[gate]; damage > 0) {
            const double lost = toHitPoints(damage) / toHitPoints(run.rules().gates[gate].toughness.maximum);
            scene.gateHealth.emplace(static_cast<GateId>(gate), static_cast<float>(1 - lost));
        }
    }
    for (const MapLink& link : state.links) {
        scene.links.emplace(link.id, link.course);
    }
    return scene;
}

} // namespace

template <Number Real>
void captureFrame(const Run<Real>& run, DrawnFrame& frame) {
    frame.scene = captureScene(run);
    captureAgents(run, frame.agents);
}

template void captureFrame(const Run<float>& run, DrawnFrame& frame);
template void captureFrame(const Run<Fixed>& run, DrawnFrame& frame);

} // namespace muster
