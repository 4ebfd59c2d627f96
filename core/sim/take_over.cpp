#include "core/sim/take_over.h"

namespace muster {
namespace {

bool planAlike(const NavProfile& a, const NavProfile& b) {
    return a.body == b.body && a.mode == b.mode && a.areaCosts == b.areaCosts;
}

/// These fields are copied into an agent's own fragments when it is made, or choose its first duty.
bool areBornAlike(const Archetype& a, const Archetype& b) {
    return a.collider == b.collider && a.health == b.health &&
           a.aircraft.hoverHeight == b.aircraft.hoverHeight && a.idle.follow == b.idle.follow &&
           a.sleep.has_value() == b.sleep.has_value() && a.patrol.has_value() == b.patrol.has_value();
}

bool haveSameParts(const auto& a, const auto& b) {
    return std::ranges::equal(a.second.parts(), b.second.parts(), {}, &ecs::AnyPart::type,
                              &ecs::AnyPart::type);
}

} // namespace

template <Number Real>
bool takeOverRun(Run<Real>& run, const Run<Real>& other) {
    const auto& templates = run.factory.templates();
    if (!std::ranges::equal(run.scenario.archetypes, other.scenario.archetypes, areBornAlike) ||
        !std::ranges::equal(run.factory.navProfiles(), other.factory.navProfiles(), planAlike) ||
        !std::ranges::equal(templates, other.factory.templates(),
                            [](const auto& a, const auto& b) { return haveSameParts(a, b); })) {
        return false;
    }
    run.state = other.state;
    std::map<ArchetypeId, std::vector<ecs::Entity>> members;
    for (const auto chunk : ecs::Query<const Identity>(run.state.registry)) {
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            members[chunk.template get<Identity>()[row].archetype].push_back(chunk.entities()[row]);
        }
    }
    for (const auto& [key, prototype] : templates) {
        for (const ecs::AnyPart& part : prototype.parts()) {
            for (const ecs::Entity entity : members[key.archetype]) {
                if (part.type->kind == ecs::PartKind::Shared && run.state.registry.has(entity, *part.type)) {
                    run.state.registry.add(entity, part);
                }
            }
        }
    }
    refreshIntents<Real>(run.state.registry);
    return true;
}

template bool takeOverRun(Run<float>&, const Run<float>&);
template bool takeOverRun(Run<Fixed>&, const Run<Fixed>&);

} // namespace muster
