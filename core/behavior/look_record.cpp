#include "core/behavior/look_record.h"

#include "core/behavior/target_search.h"
#include "core/platform/compiler.h"

namespace muster {
namespace {

std::vector<const AgentView*> nearestEnemies(const DecisionContext& self) {
    // Enough to answer "why not that one?", and few enough to read.
    constexpr std::size_t mostListed = 5;
    std::vector<std::tuple<Fixed, AgentId, const AgentView*>> enemies;
    for (const AgentView& other : self.battle.agentIndex.living()) {
        if (!other.hasFootprint() && !self.isFriend(other.team)) {
            enemies.emplace_back(self.gapTo(other), other.id, &other);
        }
    }
    const std::span listed = std::span(enemies).first(std::min(enemies.size(), mostListed));
    std::ranges::partial_sort(enemies, enemies.begin() + std::ssize(listed));
    std::vector<const AgentView*> nearest;
    for (const auto& [gap, id, enemy] : listed) {
        nearest.push_back(enemy);
    }
    return nearest;
}

} // namespace

MUSTER_NOINLINE void recordLook(const DecisionContext& self, const std::function<TargetReason()>& choose) {
    // Made before the choice, so that it knows the target that the agent had until now.
    const TargetSearch search(self);
    LookRecord look;
    look.tick = self.battle.probe->tick;
    for (const AgentView* enemy : nearestEnemies(self)) {
        look.candidates.push_back(search.appraise(*enemy));
    }
    look.reason = choose();
    if (const AgentView* target = self.battle.agentIndex.find(self.brain.target)) {
        look.target = target->id;
        if (!target->hasFootprint() &&
            std::ranges::count(look.candidates, target->id, &CandidateRecord::agent) == 0) {
            look.candidates.push_back(search.appraise(*target));
        }
    }
    self.battle.probe->log.looks.push_back(std::move(look));
}

} // namespace muster
