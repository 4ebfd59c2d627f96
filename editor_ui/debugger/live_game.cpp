#include "editor_ui/debugger/live_game.h"

#include "core/timeline/command_binary.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/document/storage.h"

namespace muster::editor {
namespace {

constexpr std::chrono::milliseconds pollInterval(50);
/// Ticks come twice a second, so a playhead that follows stays between these many seconds behind, and never
/// waits.
constexpr double minLagSeconds = 0.6;
constexpr double maxLagSeconds = 2;

/// On Windows a file that is still open stays, and goes with its folder.
void removeScratchFile(const std::filesystem::path& file) {
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
}

} // namespace

LiveGame::LiveGame(Document& document, RunController& run, Playback& playback)
    : document_(&document), run_(&run), playback_(&playback) {
    timer_.setInterval(pollInterval);
    connect(&timer_, &QTimer::timeout, this, &LiveGame::poll);
    connect(&worker_, &Worker::failed, this, &LiveGame::end);
    connect(&playback, &Playback::playingChanged, this, [this](bool playing) {
        if (follows_ && (!playing || playback_->direction() == TimeDirection::Back)) {
            follows_ = false;
            Q_EMIT changed();
        }
    });
    connect(&document, &Document::replaced, this, [this] {
        if (!file_.empty() && document_->origin().source != file_) {
            detach();
            removeScratchFile(std::exchange(file_, {}));
        }
    });
    connect(&document, &Document::saved, this, [this] {
        // Saving makes the document a plain scenario, which is no longer the game's run.
        if (phase() == Phase::Attached) {
            detach();
        }
    });
    connect(&document, &Document::edited, this, [this] {
        if (phase() == Phase::Connecting) {
            end(editedWhileOpening());
        }
    });
}

LiveGame::~LiveGame() = default;

void LiveGame::attach(const LiveAddress& address, const std::string& token) {
    detach();
    address_ = address;
    if (run_->budget().folder.empty()) {
        end({{{}, "", "there is no folder in the cache to keep the game's ticks in"}});
        return;
    }
    removeScratchFile(file_);
    file_ = run_->budget().folder / toPath(QString("live-%1").arg(++gamesAttached_));
    client_ = std::make_unique<LiveClient>(address, token, file_, run_->budget().diskBytes);
    timer_.start();
    Q_EMIT connecting();
    Q_EMIT changed();
}

void LiveGame::detach() {
    timer_.stop();
    worker_.cancel();
    client_.reset();
    seen_ = {};
    if (std::exchange(follows_, false)) {
        playback_->jumpTo(run_->lastTick());
    }
    recording_.reset();
    run_->setGrowing(false);
    Q_EMIT changed();
}

LiveGame::Phase LiveGame::phase() const {
    if (!client_) {
        return Phase::Detached;
    }
    return recording_ ? Phase::Attached : Phase::Connecting;
}

void LiveGame::follow() {
    follows_ = true;
    keepUp();
    playback_->setLoop({});
    playback_->setPlaying(true);
    Q_EMIT changed();
}

void LiveGame::hold(bool holds) {
    client_->hold(holds);
}

void LiveGame::step() {
    client_->step();
}

void LiveGame::retune(const Retuning& change) {
    if (const std::shared_ptr<const ReplayLog> replay = run_->replay(); !replay || !replay->file) {
        throw InputError({}, "",
                         "the scenario has been edited, so it is no longer the game's; undo that first");
    }
    const Command command = fieldCommandOf(change, document_->scenario());
    client_->sendFields(encodeCommands({&command, 1}, document_->scenario().numbers));
}

void LiveGame::poll() {
    if (worker_.activity()) {
        return;
    }
    const LiveClient::Progress now = client_->progress();
    const LiveClient::Progress before = std::exchange(seen_, now);
    if (now.deliveries != before.deliveries) {
        recording_ ? readOn() : open();
    } else if (now.ending) {
        end({{{}, "", *now.ending, recording_ ? Severity::Warning : Severity::Error}});
    }
    if (now.status != before.status) {
        Q_EMIT changed();
    }
}

void LiveGame::open() {
    worker_.start(
        {}, [this, path = file_](const std::stop_token& /*stop*/, const Worker::Report& /*report*/) {
            const std::shared_ptr<RecordingFile> file = openRecordingFile(path);
            const auto recording = std::make_shared<Recording>(recordingIn(file));
            return [this, file, recording] {
                Origin origin{.file = toPath(tr("Live game")), .writable = false, .source = file_};
                origin.setRun(recording->battle, std::make_shared<const ReplayLog>(recording->replay),
                              recording->start);
                document_->replace(std::move(recording->battle), std::move(origin));
                recording_ = file;
                run_->setGrowing(true);
                follow();
            };
        });
}

void LiveGame::readOn() {
    worker_.start(
        {}, [this, file = recording_](const std::stop_token& /*stop*/, const Worker::Report& /*report*/) {
            return [this, replaced = file->readOn()] {
                run_->noteGrowth(replaced);
                keepUp();
                Q_EMIT changed();
            };
        });
}

void LiveGame::keepUp() {
    const auto ticksIn = [this](double seconds) { return static_cast<Tick>(seconds * run_->tickRate()); };
    if (follows_ && recording_->lastTick() - run_->playhead() > ticksIn(maxLagSeconds)) {
        run_->seek(recording_->lastTick() - ticksIn(minLagSeconds));
    }
}

void LiveGame::end(const Problems& problems) {
    const QString title =
        phase() == Phase::Attached ? tr("The game is no longer attached") : tr("Could not attach");
    // The scratch file's name would mean nothing to the user.
    Problems unnamed = problems;
    for (Problem& problem : unnamed) {
        problem.file.clear();
    }
    detach();
    Q_EMIT ended(title, unnamed);
}

} // namespace muster::editor
