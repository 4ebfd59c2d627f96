// A running game that the editor is attached to. What it sends becomes the document, as a recording that
// grows.
#pragma once

#include "core/live/live_client.h"
#include "core/timeline/fork.h"
#include "editor_ui/document/playback.h"

namespace muster::editor {

/// The environment variable that holds a game's token. A command line would show it to other users.
inline constexpr auto tokenVariable = "MUSTER_TOKEN";

class LiveGame : public QObject {
    Q_OBJECT

public:
    enum class Phase : std::uint8_t { Detached, Connecting, Attached };

    LiveGame(Document& document, RunController& run, Playback& playback);
    ~LiveGame() override;

    /// The document is replaced once the game has answered, whatever edits it has.
    void attach(const LiveAddress& address, const std::string& token);
    /// What has been seen stays open.
    void detach();

    Phase phase() const;
    const LiveAddress& address() const { return address_; }
    /// The latest tick received. The game must be attached.
    Tick lastTick() const { return recording_->lastTick(); }
    /// While no game is attached, this says that control is not allowed and that nothing is held.
    LiveStatus status() const { return seen_.status.value_or(LiveStatus()); }

    /// Whether the playhead keeps up with the game. Pausing or scrubbing ends that.
    bool follows() const { return follows_; }
    void follow();

    // These need a game that allows control.
    void hold(bool holds);
    void step();
    /// Throws InputError for a value that the game would refuse.
    void retune(const Retuning& change);

Q_SIGNALS:
    void connecting();
    void changed();
    /// The connection failed or was lost. `detach` does not emit it.
    void ended(const QString& title, const muster::Problems& problems);

private:
    void poll();
    void open();
    void readOn();
    void keepUp();
    void end(const Problems& problems);

    Document* document_;
    RunController* run_;
    Playback* playback_;
    LiveAddress address_;
    /// The recording of the latest game. It stays for as long as the document may read it.
    std::filesystem::path file_;
    int gamesAttached_ = 0;
    std::unique_ptr<LiveClient> client_;
    LiveClient::Progress seen_;
    /// Null until it has become the document.
    std::shared_ptr<RecordingFile> recording_;
    bool follows_ = false;
    QTimer timer_;
    Worker worker_;
};

} // namespace muster::editor
