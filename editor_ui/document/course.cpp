#include "editor_ui/document/course.h"

#include <QThread>

namespace muster::editor {

Annals::Annals(const World& world, std::shared_ptr<const ReplayLog> replay, Chronicle earlier)
    : survey_(world), chronicle_(std::move(earlier)), take_(std::move(replay)) {}

void Annals::note(const Simulation& simulation) {
    const std::scoped_lock inTurn(surveying_);
    survey_.observe(simulation);
    const bool parts = take_ && !partedAt() && !take_->agreesWith(simulation);
    const std::scoped_lock lock(mutex_);
    chronicle_.note(simulation);
    if (parts) {
        partedAt_ = simulation.tick();
    }
}

RunStats Annals::survey() const {
    const std::scoped_lock inTurn(surveying_);
    return survey_.report();
}

std::optional<Tick> Annals::partedAt() const {
    const std::scoped_lock lock(mutex_);
    return partedAt_;
}

Chronicle Annals::chronicleUpTo(Tick tick) const {
    const std::scoped_lock lock(mutex_);
    Chronicle copy = chronicle_;
    copy.forgetFrom(tick + 1);
    return copy;
}

Aftermath Annals::aftermathAt(Tick tick, int tickRate) const {
    const std::scoped_lock lock(mutex_);
    return chronicle_.aftermathAt(tick, tickRate);
}

std::shared_ptr<const std::vector<Census>> Annals::census() const {
    const std::scoped_lock lock(mutex_);
    return chronicle_.census();
}

std::shared_ptr<const Course> courseOf(std::shared_ptr<const Battle> battle, const Timeline& timeline,
                                       std::shared_ptr<const ReplayLog> replay, Chronicle earlier) {
    const auto annals = std::make_shared<Annals>(*battle->world, std::move(replay), std::move(earlier));
    annals->note(timeline.simulation());
    timeline.history()->watch([annals](const Simulation& simulation) { annals->note(simulation); });
    return std::make_shared<const Course>(Course{std::move(battle), timeline.history(), annals});
}

Timeline& Bypaths::through(const Courses& courses, const std::shared_ptr<const Course>& course) {
    std::erase_if(timelines_, [&](const auto& each) {
        return each.first != courses.original && each.first != courses.other;
    });
    if (!timelines_.contains(course)) {
        // Half the cores are left to the playhead and the window.
        const RunOptions options{.threads = std::max(QThread::idealThreadCount() / 2, 1)};
        timelines_.try_emplace(course, Simulation::create(course->battle, options), course->history);
    }
    return timelines_.at(course);
}

} // namespace muster::editor
