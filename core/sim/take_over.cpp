#include "core/sim/take_over.h"

#include "core/state/column_reader.h"
#include "core/state/column_writer.h"

namespace muster {
namespace {

bool planAlike(const NavProfile& a, const NavProfile& b) {
    return a.body == b.body && a.areaCosts == b.areaCosts;
}

/// These fields are copied into an agent's own fragments when it is made, or choose its first task.
bool areBornAlike(const Archetype& a, const Archetype& b) {
    return a.collider == b.collider && a.structure == b.structure && a.health == b.health &&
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
    // Stored state holds no settings, so it comes back with this run's.
    ColumnWriter writer;
    other.state.write(writer, *other.catalog);
    const std::string columns = writer.bytes();
    ColumnReader reader(columns);
    run.state = RunState::read(reader, *run.catalog);
    run.adoptState();
    run.prepareRoutes();
    refreshIntents<Real>(run.state.registry);
    return true;
}

template bool takeOverRun(Run<float>&, const Run<float>&);
template bool takeOverRun(Run<Fixed>&, const Run<Fixed>&);

} // namespace muster
