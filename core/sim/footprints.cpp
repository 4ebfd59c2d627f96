#include "core/sim/footprints.h"

#include "core/agents/intent.h"
#include "core/jobs/jobs.h"
#include "core/sim/run.h"

namespace muster {
namespace {

/// Null for a gate that is open, and for a structure that is dead or gone.
template <Number Real>
SharedFootprint presentFootprint(const Run<Real>& run, FootprintId id) {
    const RunState& state = run.state;
    if (const GateId gate = gateOf(id); gate != GateId::None) {
        if (state.gates.has(gate) || run.world.gateShape(gate).walls.empty()) {
            return nullptr;
        }
        const auto openFor = state.gatesOpenFor.find(gate);
        return std::make_shared<const Footprint>(
            gateFootprint(run.world, run.scenario(), gate, state.alliances,
                          openFor != state.gatesOpenFor.end() ? std::optional(openFor->second) : std::nullopt,
                          state.battle.gateDamage[indexOf(gate)]));
    }
    const std::optional<ecs::Entity> entity = state.find(structureOf(id));
    if (!entity || state.registry.view(*entity).template has<Dead>() ||
        !state.registry.view(*entity).template has<Structure>()) {
        return nullptr;
    }
    const ecs::ConstEntityView view = state.registry.view(*entity);
    const Identity& identity = view.get<Identity>();
    return std::make_shared<const Footprint>(
        view.get<Structure>().footprint(identity.id, run.scenario().archetypes[indexOf(identity.archetype)],
                                        state.alliances.friendsOf(identity.team)));
}

/// A change of health alone makes no route impossible, and none possible.
bool blockAlike(const Footprint& a, const Footprint& b) {
    return a.outline == b.outline && a.bottom == b.bottom && a.top == b.top && a.admits == b.admits &&
           a.friends == b.friends;
}

template <Number Real>
void makeRoom(Run<Real>& run, const CoveringBoxes& built) {
    // Metres. An agent that coasts, or rests, has not looked for walls nearer than this.
    constexpr Fixed noticed = 8;
    std::vector<typename AgentQuery<Real>::Chunk> chunks;
    AgentQuery<Real>(run.state.registry).list(chunks);
    parallelFor(chunks.size(), [&](std::size_t index) {
        const Agent<Real> first = firstAgentOf<Real>(chunks[index]);
        for (std::size_t row = 0; row < chunks[index].size(); ++row) {
            const Vec2x place = as<Fixed>(first.pose[row].position.xy());
            if (built.areNear(place, place, as<Fixed>(first.collider[row].radius) + noticed)) {
                endCoast(first + row);
                wake(first + row);
                leaveFootprints(run.world, first + row);
            }
        }
    });
}

} // namespace

template <Number Real>
void markFootprint(Run<Real>& run, ecs::Entity entity) {
    const ecs::EntityView view = run.state.registry.view(entity);
    if (const Structure* structure = view.find<Structure>()) {
        run.outdatedFootprints.push_back({footprintIdOf(view.get<Identity>().id), structure->centre});
    }
}

template <Number Real>
void markFootprint(Run<Real>& run, GateId gate) {
    run.outdatedFootprints.push_back({footprintIdOf(gate), run.world.gateShape(gate).box.low});
}

template <Number Real>
void markAllFootprints(Run<Real>& run) {
    run.world.footprints().forEachIn(run.world.bounds(), [&](const SharedFootprint& footprint) {
        run.outdatedFootprints.push_back(
            {footprint->id, run.world.bounds().nearestTo((footprint->box.low + footprint->box.high) * 0.5)});
    });
}

template <Number Real>
void updateFootprints(Run<Real>& run) {
    std::vector<OutdatedFootprint> outdated = std::exchange(run.outdatedFootprints, {});
    std::ranges::stable_sort(outdated, {}, &OutdatedFootprint::id);
    outdated.erase(std::ranges::unique(outdated, {}, &OutdatedFootprint::id).begin(), outdated.end());

    std::vector<SharedFootprint> removed;
    std::vector<SharedFootprint> added;
    CoveringBoxes built;
    for (const auto& [id, point] : outdated) {
        const SharedFootprint* before = run.state.footprints->find(id, point);
        const SharedFootprint after = presentFootprint(run, id);
        if (before != nullptr && after && (*before)->hash() == after->hash()) {
            continue;
        }
        const bool blocksAlike = before != nullptr && after && blockAlike(**before, *after);
        if (before != nullptr) {
            removed.push_back(*before);
        }
        if (after) {
            added.push_back(after);
        }
        if (before != nullptr && !blocksAlike) {
            run.mapChange.cleared.add((*before)->box);
        }
        if (after && !blocksAlike) {
            run.mapChange.built.add(after->box);
            built.add(after->box);
        }
    }
    if (removed.empty() && added.empty()) {
        return;
    }
    run.state.footprints = run.state.footprints->changed(removed, added);
    run.changeWorld(run.world.with(run.state.footprints));
    if (!built.empty()) {
        makeRoom(run, built);
    }
}

template <Number Real>
std::shared_ptr<const FootprintLayer> allFootprints(const Run<Real>& run) {
    std::vector<SharedFootprint> all(run.scenario().map.gates.size());
    for (std::size_t gate = 0; gate < all.size(); ++gate) {
        all[gate] = presentFootprint(run, footprintIdOf(static_cast<GateId>(gate)));
    }
    for (const auto chunk : ecs::Query<const Identity, const Structure>(run.state.registry)) {
        for (const Identity& identity : chunk.template get<Identity>()) {
            all.push_back(presentFootprint(run, footprintIdOf(identity.id)));
        }
    }
    std::erase(all, nullptr);
    return FootprintLayer(run.world.surfaces().lattice()).changed({}, all);
}

template <Number Real>
void leaveFootprints(const World& world, const Agent<Real>& agent) {
    const Vec3x feet = agent.feet();
    const Body body = agent.body();
    bool overlaps = false;
    world.footprints().forEachIn(
        Box2x{feet.xy(), feet.xy()}.grown(body.radius), [&](const SharedFootprint& footprint) {
            overlaps =
                overlaps ||
                (footprint->obstructs(feet.z, agent.body(agent.hover ? Stance::Airborne : Stance::Walking)) &&
                 footprint->distanceTo(feet.xy()) < body.radius - Footprint::sliver);
        });
    if (!overlaps || agent.identity->control == Control::External) {
        return;
    }
    const std::optional<Ground> ground = world.ground(feet, body);
    const Vec3x under = withHeight(feet.xy(), ground ? ground->height : feet.z);
    if (const std::optional<Vec3x> place = world.nearestStandingPlace(under, body)) {
        agent.pose->position = as<Real>(withHeight(place->xy(), place->z + feet.z - under.z));
    }
}

template void markFootprint(Run<float>&, ecs::Entity);
template void markFootprint(Run<Fixed>&, ecs::Entity);
template void markFootprint(Run<float>&, GateId);
template void markFootprint(Run<Fixed>&, GateId);
template void markAllFootprints(Run<float>&);
template void markAllFootprints(Run<Fixed>&);
template void updateFootprints(Run<float>&);
template void updateFootprints(Run<Fixed>&);
template std::shared_ptr<const FootprintLayer> allFootprints(const Run<float>&);
template std::shared_ptr<const FootprintLayer> allFootprints(const Run<Fixed>&);
template void leaveFootprints(const World&, const Agent<float>&);
template void leaveFootprints(const World&, const Agent<Fixed>&);

} // namespace muster
