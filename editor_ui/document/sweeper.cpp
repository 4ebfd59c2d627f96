#include "editor_ui/document/sweeper.h"

#include "core/trials/sweep_files.h"
#include "editor_ui/document/qt_strings.h"

#include <numeric>

namespace muster::editor {

Sweeper::Sweeper(Document& document) : document_(&document) {
    connect(&worker_, &Worker::activityChanged, this, [this] {
        gather();
        Q_EMIT activityChanged();
    });
    connect(&worker_, &Worker::failed, this, &Sweeper::failed);
    connect(&opener_, &Worker::failed, this, &Sweeper::failed);
}

bool Sweeper::showsOwnRun() const {
    return base_ && document_->origin().file == openedRun_ && !document_->origin().writable &&
           !document_->isModified();
}

void Sweeper::start(SweepPlan plan) {
    if (!document_->isBaked()) {
        throw InputError({}, "", "the map has to be baked first");
    }
    // Looking at one of its runs does not change what is swept.
    const auto base = showsOwnRun() ? base_ : std::make_shared<const Battle>(document_->battle());
    plan.name = showsOwnRun() ? sweep_->plan.name : fileNameOf(document_->origin().file).toStdString();
    plan.firstSeed = base->scenario.sim.seed;
    checkPlan(plan, base->scenario);
    if (base != base_) {
        baseOrigin_ = document_->origin();
    }
    sources_ = {baseOrigin_.fileOnDisk()};
    base_ = base;
    partial_ = std::make_shared<PartialSweep>();
    partial_->sweep.plan = plan;
    worker_.start(tr("Sweeping"), [base, plan, partial = partial_](const std::stop_token& stop,
                                                                   const Worker::Report& report) {
        const std::string fingerprint = fingerprintOf(*base);
        std::vector<std::size_t> runs(plan.runCount());
        std::iota(runs.begin(), runs.end(), 0);
        // Seed by seed, so that the whole plot shows early and then sharpens.
        std::ranges::stable_sort(runs, {}, [&](std::size_t run) { return plan.seedOf(run); });
        runSweep(*base, plan, runs, {.stop = stop}, [&](std::size_t run, const RunResult& result) {
            const std::scoped_lock lock(partial->mutex);
            partial->sweep.plan.fingerprint = fingerprint;
            partial->sweep.runs[run] = result;
            report(static_cast<double>(partial->sweep.runs.size()) / static_cast<double>(runs.size()));
        });
        return [] {};
    });
}

void Sweeper::gather() {
    if (partial_) {
        std::unique_lock lock(partial_->mutex);
        sweep_ = std::make_shared<const Sweep>(partial_->sweep);
        lock.unlock();
        Q_EMIT changed();
    }
}

void Sweeper::load(std::vector<std::filesystem::path> files) {
    worker_.start(tr("Loading"), [this, files = std::move(files)](const std::stop_token& /*stop*/,
                                                                  const Worker::Report& /*report*/) {
        return [this, files, loaded = std::make_shared<const Sweep>(mergeSweeps(files))] {
            partial_.reset();
            base_.reset();
            sources_ = files;
            sweep_ = loaded;
            Q_EMIT changed();
        };
    });
}

void Sweeper::save(const std::filesystem::path& file) const {
    FileGuard guard = document_->guard();
    for (const std::filesystem::path& source : sources_) {
        guard.protect(source, "a file that these results come from");
    }
    guard.claim(file);
    saveSweep(*sweep_, file);
}

void Sweeper::openRun(std::size_t run, std::function<bool()> mayReplace) {
    const auto base = base_ ? base_ : std::make_shared<const Battle>(document_->battle());
    const Origin from = base_ ? baseOrigin_ : document_->origin();
    opener_.start({}, [this, base, from, plan = sweep_->plan, run, mayReplace = std::move(mayReplace)](
                          const std::stop_token& /*stop*/, const Worker::Report& /*report*/) {
        if (plan.release != thisRelease()) {
            throw InputError(
                {}, "",
                "Muster " + plan.release +
                    " made these runs, and this version would play them differently; sweep again");
        }
        if (fingerprintOf(*base) != plan.fingerprint) {
            throw InputError({}, "",
                             "to see a run, first open " + plan.name + " as it was when it was swept");
        }
        return [this, base, from, plan, run, mayReplace,
                battle = std::make_shared<Battle>(battleOf(*base, plan, run))] {
            if (plan == sweep_->plan && mayReplace()) {
                base_ = base;
                baseOrigin_ = from;
                std::filesystem::path name = toPath(toQString(plan.name)).stem();
                name += toPath(QString(" run %1.json").arg(run));
                Origin origin = from.derived(name);
                openedRun_ = origin.file;
                document_->replace(std::move(*battle), std::move(origin));
                Q_EMIT runOpened();
            }
        };
    });
}

} // namespace muster::editor
