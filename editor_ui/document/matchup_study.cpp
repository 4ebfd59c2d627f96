#include "editor_ui/document/matchup_study.h"

#include "core/bake/bake.h"
#include "core/scenario/cosmetics.h"
#include "editor_ui/document/qt_strings.h"

#include <QRegularExpression>

namespace muster::editor {
namespace {

std::filesystem::path fileNameOfMatchup(const Scenario& battle) {
    static const QRegularExpression unsafe(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
    const QString name = toQString(battle.teams.front().name + " vs " + battle.teams.back().name);
    return toPath(QString(name).replace(unsafe, "_") + ".json");
}

} // namespace

MatchupStudy::MatchupStudy(Document& document) : document_(&document) {
    connect(&worker_, &Worker::activityChanged, this, [this] {
        if (partial_) {
            const std::scoped_lock lock(partial_->mutex);
            matchups_ = std::make_shared<const Matchups>(partial_->matchups);
        }
        Q_EMIT changed();
    });
    connect(&worker_, &Worker::failed, this, &MatchupStudy::failed);
    connect(&opener_, &Worker::failed, this, &MatchupStudy::failed);
}

bool MatchupStudy::isOutOfDate() const {
    if (!base_) {
        return false;
    }
    Scenario played;
    played.archetypes = base_->archetypes;
    Scenario open;
    open.archetypes = document_->scenario().archetypes;
    return !runAlike(played, open);
}

void MatchupStudy::start(const MatchupSettings& settings) {
    Scenario base = document_->scenario();
    base.agents = {};
    const MatchupPlan plan = planMatchups(base, settings);
    base_ = std::make_shared<const Scenario>(std::move(base));
    partial_ = std::make_shared<PartialMatchups>();
    partial_->matchups.plan = plan;
    worker_.start(tr("Playing matchups"), [played = base_, plan, partial = partial_](
                                              const std::stop_token& stop, const Worker::Report& report) {
        playMatchups(*played, plan, {.stop = stop}, [&](std::size_t battle, const MatchupVerdict& verdict) {
            const std::scoped_lock lock(partial->mutex);
            partial->matchups.verdicts[battle] = verdict;
            report(static_cast<double>(partial->matchups.verdicts.size()) /
                   static_cast<double>(plan.battleCount()));
        });
        return [] {};
    });
}

void MatchupStudy::openBattle(std::size_t contender, std::size_t enemy, std::function<bool()> mayReplace) {
    opener_.start({}, [this, base = base_, matchups = matchups_, contender, enemy,
                       mayReplace = std::move(mayReplace)](const std::stop_token& /*stop*/,
                                                           const Worker::Report& /*report*/) {
        const auto battle = std::make_shared<Battle>();
        battle->scenario = matchupScenario(*base, matchups->plan, matchups->pairingOf(contender, enemy), 0);
        battle->world = std::make_shared<const World>(bakeWorld(battle->scenario.map));
        return [this, battle, mayReplace] {
            if (mayReplace()) {
                Origin origin = document_->origin().derived(fileNameOfMatchup(battle->scenario));
                document_->replace(std::move(*battle), std::move(origin));
                Q_EMIT battleOpened();
            }
        };
    });
}

} // namespace muster::editor
