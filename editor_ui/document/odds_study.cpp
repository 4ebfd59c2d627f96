#include "editor_ui/document/odds_study.h"

#include "editor_ui/document/shown_run.h"

namespace muster::editor {
namespace {

/// How long a battle is given to end, unless the timeline is longer.
constexpr int longestBattleMinutes = 10;
/// A playout is unfinished after this many times the run's own length, and these seconds more. Only a
/// stalemate runs for all of that, so it can be generous.
constexpr int playoutAllowance = 2;
constexpr int spareSeconds = 60;

std::shared_ptr<const Alternative> forkShownBy(const RunController& run) {
    return std::get_if<Fork>(run.alternative().get()) != nullptr ? run.alternative() : nullptr;
}

std::optional<PlottedOdds> plotOdds(const RunSource& source, Tick maxTicks, OddsDetail detail,
                                    const std::stop_token& stop, const Worker::Report& report) {
    const int rate = source.battle->scenario.sim.tickRate;
    const std::optional<Tick> end = findDecidingTick(source, maxTicks, {.stop = stop});
    if (!end) {
        throw InputError({}, "",
                         "nobody wins this battle within " + std::to_string(maxTicks / rate / 60) +
                             " minutes; it needs teams that fight to the end, or a victory condition");
    }
    const Tick length = *end - source.firstTick();
    const Tick every = std::max(length / rate / detail.points, 1) * rate;
    const OddsPlan plan{playoutAllowance * length + spareSeconds * rate, every, detail.seeds};
    std::optional<Odds> odds = computeOdds(source, plan, {.stop = stop}, report);
    if (!odds) {
        return std::nullopt;
    }
    std::erase_if(odds->points, [&](const OddsPoint& point) { return point.tick >= *end + every; });
    return PlottedOdds{std::move(*odds), detail.seeds, source.battle->scenario.teams};
}

} // namespace

OddsStudy::OddsStudy(const Document& document, const RunController& run) : run_(&run) {
    // The battle also changes with no edit, when the map's files do.
    for (const auto signal : {&Document::runEdited, &Document::battleChanged, &Document::replaced}) {
        connect(&document, signal, this, &OddsStudy::drop);
    }
    connect(&run, &RunController::alternativeChanged, this, [this] {
        if (forkShownBy(*run_) != fork_) {
            drop();
        }
    });
    connect(&worker_, &Worker::activityChanged, this, &OddsStudy::changed);
    connect(&worker_, &Worker::failed, this, &OddsStudy::failed);
}

void OddsStudy::start(OddsDetail detail) {
    result_.reset();
    fork_ = forkShownBy(*run_);
    const Tick maxTicks =
        std::max(run_->horizon() - run_->firstTick(), longestBattleMinutes * 60 * run_->tickRate());
    worker_.start(
        tr("Playing the battle out"), [this, source = shownRunOf(*run_), maxTicks,
                                       detail](const std::stop_token& stop, const Worker::Report& report) {
            return [this, plotted = plotOdds(source, maxTicks, detail, stop, report)] { result_ = plotted; };
        });
}

void OddsStudy::drop() {
    if (isOn()) {
        result_.reset();
        worker_.cancel();
    }
}

} // namespace muster::editor
