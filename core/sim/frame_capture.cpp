#include "core/sim/frame_capture.h"

#include "core/agents/structure.h"
#include "core/platform/compiler.h"
#include "core/sim/motion_capture.h"
#include "core/sim/run_view.h"

namespace muster {
namespace {

/// For a share from 0 to 1.
MUSTER_ALWAYS_INLINE inline int roundedShareOf(int whole, float share) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative, and `lround` is a call.
    return static_cast<int>(share * static_cast<float>(whole) + 0.5F);
}

MUSTER_ALWAYS_INLINE inline std::uint16_t drawnHealth(float share) {
    const int rounded = roundedShareOf(DrawnLook::fullHealth, share);
    const int most = DrawnLook::fullHealth - static_cast<int>(share < 1);
    return static_cast<std::uint16_t>(std::min(std::max(rounded, static_cast<int>(share > 0)), most));
}

using DrawnQuery =
    ecs::Query<Identity, const Vitals, ecs::Optional<const Brain>, ecs::Optional<const Structure>>;

// The loops below each fill a few fields, one at a time: a loop that filled all would run out of registers,
// and a struct that is built on the stack and then copied stalls the CPU.

template <Number Real>
MUSTER_NOINLINE void captureBodies(DrawnRows rows, const BehavingAgent<Real>& first, const Rules& rules) {
    // The agents of a chunk are of one archetype.
    const ArchetypeId archetype = rules.of(first.identity->archetype).base;
    const Identity* identity = &first.identity[0];
    const auto* collider = &first.collider[0];
    const auto* behavior = first.behavior;
    for (DrawnAgent* const drawn : rows) {
        drawn->id = identity->id;
        drawn->body.archetype = archetype;
        drawn->body.team = (identity++)->team;
        drawn->body.radius = as<float>(collider->radius);
        drawn->body.height = as<float>((collider++)->height);
        drawn->body.halfLength = {};
        drawn->body.halfWidth = 0;
        drawn->look.behavior = (behavior++)->current;
        drawn->look.stunned = false;
    }
}

MUSTER_NOINLINE void captureCombat(DrawnRows rows, const DrawnQuery::Chunk& chunk,
                                   const BattleObserver battle) {
    const ArchetypeId archetype = chunk.get<Identity>().front().archetype;
    const Vitals* vitals = chunk.get<Vitals>().data();
    const std::span<const Brain> brains = chunk.get<Brain>();
    const Brain* brain = brains.empty() ? nullptr : brains.data();
    for (DrawnAgent* const drawn : rows) {
        const CombatPose combat = battle.combatPoseOf(archetype, brain ? brain++ : nullptr, *vitals++);
        DrawnLook& look = drawn->look;
        look.health = drawnHealth(combat.health);
        look.phase = combat.phase;
        // Nothing shows how far a cooldown has got.
        const Tick shownTicks = combat.ticksInAll * static_cast<int>(combat.phase != AttackPhase::Cooldown);
        const bool isShort = shownTicks <= UINT8_MAX;
        look.phaseSteps = static_cast<std::uint8_t>(isShort ? shownTicks : 0);
        look.phaseEnd = static_cast<std::uint8_t>((battle.tick + combat.ticksLeft) *
                                                  static_cast<int>(look.phaseSteps > 0));
        look.progress = static_cast<std::uint8_t>(
            isShort ? 0 : roundedShareOf(DrawnLook::fullProgress, combat.progress()));
    }
}

/// What few agents have.
template <Number Real>
void captureRareParts(DrawnRows rows, const BehavingAgent<Real>& first,
                      std::span<const Structure> structures) {
    for (std::size_t row = 0; first.modifiers != nullptr && row < rows.size(); ++row) {
        rows[row]->look.stunned = first.modifiers[row].stunned;
    }
    for (std::size_t row = 0; row < structures.size(); ++row) {
        const auto halfSize = as<float>(structures[row].halfSize);
        rows[row]->body.halfLength = as<float>(first.pose[row].heading) * halfSize.x;
        rows[row]->body.halfWidth = halfSize.y;
    }
}

template <Number Real>
DrawnScene captureScene(const Run<Real>& run) {
    const RunState& state = run.state;
    DrawnScene scene{state.tick, run.tickRate, run.world.origin(), {}, state.gates, state.gatesOpenFor, {}};
    scene.phaseClock = static_cast<std::uint8_t>(state.tick);
    const auto secondsOf = [&](FineTick tick) {
        return static_cast<double>(tick.raw()) / Fixed::one / run.tickRate;
    };
    scene.flights.reserve(state.battle.projectiles.size());
    for (const Blow& blow : state.battle.projectiles) {
        const auto& [from, to, peak] = blow.trajectory;
        const auto& shooter = run.rules().of(blow.archetype);
        scene.flights.push_back({as<float>(from), as<float>(to), as<float>(peak), secondsOf(blow.leaves),
                                 secondsOf(blow.lands), shooter.base, blow.team,
                                 shooter.weaponIn(blow.weapon).blastRadius > 0});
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

/// Captures chunks, on any thread, into their places among the agents of a frame.
template <Number Real>
class ChunkCapture {
public:
    /// It captures all of the frame but its agents.
    ChunkCapture(const Run<Real>& run, DrawnFrame& frame)
        : battle_(RunView(run).battle()),
          tickSeconds_(1 / static_cast<float>(run.tickRate)),
          agents_(frame.agents) {
        agents_.resize(run.state.registry.size());
        parallelFor(2, [&](std::size_t task) {
            if (task == 0) {
                places_ = RunView(run).placesById();
            } else {
                frame.scene = captureScene(run);
            }
        });
    }

    void operator()(const DrawnQuery::Chunk& chunk) const {
        const auto first = BehavingAgent<Real>::of(chunk.front());
        std::array<DrawnAgent*, ecs::chunkBytes / sizeof(Pose<Real>)> room; // NOLINT(*-member-init)
        const std::span rows = std::span(room).first(chunk.size());
        std::ranges::transform(chunk.entities(), rows.begin(), [&](ecs::Entity entity) {
            DrawnAgent* const drawn = &agents_[places_[entity.index]];
            prefetchLine(drawn);
            return drawn;
        });
        captureMotions(rows, &first.pose[0], &first.motion[0], tickSeconds_);
        captureBodies(rows, first, battle_.rules);
        captureCombat(rows, chunk, battle_);
        captureRareParts(rows, first, chunk.get<Structure>());
    }

private:
    BattleObserver battle_;
    std::vector<std::uint32_t> places_;
    float tickSeconds_;
    std::vector<DrawnAgent>& agents_;
};

} // namespace

template <Number Real>
void captureFrame(const Run<Real>& run, DrawnFrame& frame) {
    const ChunkCapture capture(run, frame);
    std::vector<DrawnQuery::Chunk> chunks;
    // A `BehavingAgent` can write, but nothing here does.
    DrawnQuery(const_cast<ecs::Registry&>(run.state.registry)).list(chunks);
    parallelFor(chunks.size(), [&](std::size_t index) {
        const DrawnQuery::Chunk& chunk = chunks[index];
        const auto first = BehavingAgent<Real>::of(chunk.front());
        prefetchRuns(chunk.size(), &first.pose[0], &first.motion[0], &first.identity[0], &first.collider[0],
                     first.behavior, chunk.get<Vitals>().data());
        prefetchRuns(chunk.get<Brain>().size(), chunk.get<Brain>().data());
        capture(chunk);
    });
}

template <Number Real>
Hash captureFrameAndHash(const Run<Real>& run, DrawnFrame& frame) {
    const ChunkCapture capture(run, frame);
    // Every entity is an agent.
    return run.state.hash([&](ecs::RawChunk chunk) { capture({chunk, 0}); });
}

template void captureFrame(const Run<float>& run, DrawnFrame& frame);
template void captureFrame(const Run<Fixed>& run, DrawnFrame& frame);
template Hash captureFrameAndHash(const Run<float>& run, DrawnFrame& frame);
template Hash captureFrameAndHash(const Run<Fixed>& run, DrawnFrame& frame);

} // namespace muster
