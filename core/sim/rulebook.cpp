#include "core/sim/rulebook.h"

#include "core/sim/agent_catalog.h"
#include "core/sim/traits.h"

namespace muster {
namespace {

std::vector<ArchetypeId> basesOf(const Tuning& tuning) {
    std::vector<ArchetypeId> bases(tuning.variants.size());
    std::ranges::transform(tuning.variants, bases.begin(), &TeamVariant::archetype);
    return bases;
}

} // namespace

template <Number Real>
Rulebook<Real>::Rulebook(const std::shared_ptr<const Battle>& battle, Tuning changes)
    : tuning(std::move(changes)),
      scenario(tuning == Tuning{} ? std::shared_ptr<const Scenario>(battle, &battle->scenario)
                                  : std::make_shared<const Scenario>(tuning.appliedTo(battle->scenario))),
      rules(*scenario, *battle->world, basesOf(tuning)),
      groundSpeeds(*scenario, *battle->world),
      factory(*scenario, battleTraits<Real>()),
      catalog(makeAgentCatalog(factory)) {}

template struct Rulebook<float>;
template struct Rulebook<Fixed>;

} // namespace muster
