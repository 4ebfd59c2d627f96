// Where the selected agent is in the ticks around the one on show. It is read from the stored frames, so it
// comes far sooner than by computing those ticks again, and is always that of the recorded battle.
#pragma once

#include "editor_ui/document/run_controller.h"

namespace muster::editor {

class Trail : public QObject {
    Q_OBJECT

public:
    /// Either side of the tick on show.
    static constexpr int seconds = 10;

    /// By tick. A place is empty where the agent did not exist.
    using Places = std::map<Tick, std::optional<Vec3d>>;

    explicit Trail(const RunController& run);

    bool isShown() const { return isShown_; }
    void setShown(bool shown);
    /// It lacks the ticks that have no frame, or that have not been read yet.
    const Places& places() const { return places_; }
    bool isIdle() const { return !worker_.activity(); }

    /// Reads what is missing, of a run that has been computed further.
    void refresh();

Q_SIGNALS:
    void changed();

private:
    struct Subject {
        RunPair runs;
        RunHistory::Revision revision{};
        AgentId agent{};

        bool operator==(const Subject&) const = default;
    };

    const RunController* run_;
    bool isShown_ = false;
    std::optional<Subject> subject_;
    Places places_;
    Worker worker_;
};

} // namespace muster::editor
