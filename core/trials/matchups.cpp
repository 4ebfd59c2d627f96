#include "core/trials/matchups.h"

#include "core/bake/bake.h"
#include "core/base/assert.h"

#include <mutex>

namespace muster {
namespace {

std::size_t pairingNumberOf(const MatchupPlan& plan, std::size_t one, std::size_t other) {
    MUSTER_ASSERT(one != other);
    const auto [first, second] = std::minmax(one, other);
    return first * (2 * plan.contenders.size() - first - 1) / 2 + (second - first - 1);
}

/// The fields differ only in size, so battles share the baked map and the navigation graphs of each.
class MatchupFields {
public:
    explicit MatchupFields(const std::stop_token& stop) { options_.stop = stop; }

    Battle battleOf(Scenario scenario) {
        const std::scoped_lock lock(mutex_);
        Battle& field = bySize_[scenario.map.bounds.value_or(Bounds{}).max.x];
        if (!field.world) {
            field.world = std::make_shared<const World>(bakeWorld(scenario.map, options_));
        }
        return {std::move(scenario), field.world, field.graphs};
    }

private:
    BakeOptions options_;
    std::mutex mutex_;
    std::map<double, Battle> bySize_;
};

} // namespace

Pairing Matchups::pairingOf(std::size_t contender, std::size_t enemy) const {
    const Pairing& armies = plan.pairings.at(pairingNumberOf(plan, contender, enemy));
    return contender < enemy ? armies : Pairing{armies[1], armies[0]};
}

std::optional<MatchupRecord> Matchups::recordOf(std::size_t contender, std::size_t enemy) const {
    if (contender == enemy) {
        return std::nullopt;
    }
    const Pairing armies = pairingOf(contender, enemy);
    MatchupRecord record{.count = armies[0].count, .enemyCount = armies[1].count};
    const std::size_t first = pairingNumberOf(plan, contender, enemy) * plan.battlesPerPairing();
    const auto end = verdicts.lower_bound(first + plan.battlesPerPairing());
    for (auto each = verdicts.lower_bound(first); each != end; ++each) {
        const auto& [battle, verdict] = *each;
        const std::size_t team = (battle % 2 == 0) == (contender < enemy) ? 0 : 1;
        if (!verdict.winner) {
            ++record.draws;
        } else {
            ++(indexOf(*verdict.winner) == team ? record.wins : record.losses);
        }
        record.timeouts += verdict.timedOut ? 1 : 0;
        record.left += verdict.left.at(team);
        record.enemyLeft += verdict.left.at(1 - team);
    }
    if (record.battles() == 0) {
        return std::nullopt;
    }
    record.left /= static_cast<double>(record.battles());
    record.enemyLeft /= static_cast<double>(record.battles());
    return record;
}

void playMatchups(const Scenario& base, const MatchupPlan& plan, const TrialOptions& options,
                  const std::function<void(std::size_t battle, const MatchupVerdict&)>& finished) {
    MatchupFields fields(options.stop);
    std::mutex reporting;
    runInParallel(plan.battleCount(), options, [&](std::size_t nth, const TrialOptions& own) {
        // Every pairing gets a battle before any gets a second, so that the whole matrix shows early.
        const std::size_t pairing = nth % plan.pairings.size();
        const std::size_t round = nth / plan.pairings.size();
        Pairing armies = plan.pairings[pairing];
        if (round % 2 == 1) {
            std::swap(armies[0], armies[1]);
        }
        Battle battle = fields.battleOf(matchupScenario(base, plan, armies, round / 2));
        if (const auto verdict = playMatchup(std::move(battle), plan.settings.seconds, own)) {
            const std::scoped_lock lock(reporting);
            finished(pairing * plan.battlesPerPairing() + round, *verdict);
        }
    });
}

} // namespace muster
