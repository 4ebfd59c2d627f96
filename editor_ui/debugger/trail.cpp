#include "editor_ui/debugger/trail.h"

#include <QDeadlineTimer>

namespace muster::editor {
namespace {

/// It stops after a fraction of a second, so that a long trail grows as it is read.
Trail::Places readPlaces(const RunPair& runs, AgentId agent, std::span<const Tick> ticks,
                         const std::stop_token& stop) {
    const QDeadlineTimer deadline(std::chrono::milliseconds(200));
    std::map<const SharedRun*, FrameReader> readers;
    Trail::Places places;
    for (const Tick tick : ticks) {
        const SharedRun& sharedRun = *runs.at(tick);
        const DrawnFrame* frame = readers.try_emplace(&sharedRun, sharedRun.history).first->second.at(tick);
        const DrawnAgent* drawn = frame != nullptr ? frame->find(agent) : nullptr;
        places[tick] = drawn != nullptr ? std::optional(frame->poseOf(*drawn).position) : std::nullopt;
        if (stop.stop_requested() || deadline.hasExpired()) {
            break;
        }
    }
    return places;
}

} // namespace

Trail::Trail(const RunController& run) : run_(&run) {
    connect(&run, &RunController::pictureChanged, this, &Trail::refresh);
}

void Trail::setShown(bool shown) {
    isShown_ = shown;
    refresh();
    Q_EMIT changed();
}

void Trail::refresh() {
    const Frame* picture = run_->picture().get();
    std::optional<Subject> subject;
    if (const std::optional<AgentId> agent = run_->agent(); agent && isShown_ && picture != nullptr) {
        subject = {picture->runs, picture->runs.latest()->history->revision(), *agent};
    }
    if (std::exchange(subject_, subject) != subject) {
        worker_.cancel();
        places_.clear();
    }
    if (!subject || !isIdle()) {
        return;
    }
    const Tick reach = seconds * run_->tickRate();
    std::erase_if(places_,
                  [&](const auto& place) { return std::abs(place.first - picture->tick) > 2 * reach; });
    std::vector<Tick> missing;
    for (Tick tick = picture->tick - reach; tick <= picture->tick + reach; ++tick) {
        if (!places_.contains(tick) && subject->runs.at(tick)->history->hasFrame(tick)) {
            missing.push_back(tick);
        }
    }
    if (!missing.empty()) {
        worker_.start({}, [this, missing, wanted = *subject](const std::stop_token& stop,
                                                             const Worker::Report& /*report*/) {
            return [this, read = readPlaces(wanted.runs, wanted.agent, missing, stop)] {
                places_.insert(read.begin(), read.end());
                Q_EMIT changed();
                refresh();
            };
        });
    }
}

} // namespace muster::editor
