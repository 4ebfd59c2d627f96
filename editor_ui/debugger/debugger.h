// The debugger's state, with no widgets. Its panels and its marks in the viewport all read it.
#pragma once

#include "editor_ui/debugger/fork_controller.h"
#include "editor_ui/debugger/highlight.h"
#include "editor_ui/debugger/live_game.h"
#include "editor_ui/debugger/recordings.h"
#include "editor_ui/debugger/trail.h"
#include "editor_ui/viewport/view.h"

namespace muster::editor {

struct HeatPicture {
    HeatKind kind{};
    TickRange range;
    double cellSize = 1;
    std::vector<HeatCell> cells;
};

class Debugger : public QObject {
    Q_OBJECT

public:
    /// A click on the map that something waits for.
    struct PickRequest {
        QString prompt;
        std::function<void(Vec3d)> onPick;
        /// Shows what a click at that place would do. May be empty.
        std::function<void(Vec3d, Sketch&, Legend&)> preview{};
        /// Empty until the pointer has been over the map.
        std::optional<Vec3d> pointer{};
    };

    Debugger(Document& openDocument, RunController& runController, Playback& playbackController,
             View& shownView);

    /// Pauses there, selects the agent, and brings it into view once the frame has come.
    void goTo(Tick tick, std::optional<AgentId> agent);

    void setFollowing(bool follows);
    /// Over the loop or, without one, over all that is computed.
    void showHeat(std::optional<HeatKind> kind);
    const std::optional<HeatPicture>& heat() const { return heat_; }
    void setFound(std::vector<AgentId> agents);
    const std::vector<AgentId>& found() const { return found_; }
    void setPickRequest(std::optional<PickRequest> pickRequest);
    const std::optional<PickRequest>& pickRequest() const { return pickRequest_; }

    Document& document;
    RunController& run;
    Playback& playback;
    View& view;
    Prefetcher prefetcher{run};
    ForkController forks{document, run, playback, prefetcher};
    Recordings recordings{document, run};
    LiveGame live{document, run, playback};
    Trail trail{run};
    Highlight highlight;

private:
    void moveCamera();
    void makeHeat();

    /// The frame that the camera was last moved for.
    std::weak_ptr<const Frame> seen_;
    bool framesNext_ = false;
    bool follows_ = false;
    std::optional<HeatPicture> heat_;
    std::vector<AgentId> found_;
    std::optional<PickRequest> pickRequest_;
};

} // namespace muster::editor
