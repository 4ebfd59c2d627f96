// Trying a change from the tick on show, while the document and its own run stay as they are.
#pragma once

#include "editor_ui/document/playback.h"
#include "editor_ui/document/prefetcher.h"

namespace muster::editor {

/// The first change starts the fork. An edit of the document ends it. Changes need a frame.
class ForkController : public QObject {
    Q_OBJECT

public:
    struct Change {
        Tick tick = 0;
        QString text;
    };

    ForkController(Document& document, RunController& run, Playback& playback, Prefetcher& prefetcher);

    bool isForked() const { return fork_.has_value(); }
    /// In the order made, but fields first, since they all take effect where the fork starts.
    std::vector<Change> changes() const;

    /// Throws InputError, and changes nothing, for a value that the field cannot take. The playhead
    /// goes to a tick in which the value holds.
    void retune(const Retuning& change);
    /// With no goal, they stop.
    void order(const std::vector<AgentId>& agents, const std::optional<Vec3d>& goal);
    /// At 45 degrees, fast enough to land there on level ground.
    void launch(const AgentPose& agent, Vec3d target);

    /// Each of these also steps one tick, so that what they did is on show and the next can take it into
    /// account.
    void build(const Placement& structure);
    void remove(const std::vector<AgentId>& agents);
    void setGate(const GateCommand& command);
    void damage(const std::vector<AgentId>& agents, double hitPoints);
    void heal(const std::vector<AgentId>& agents, double hitPoints);
    void stun(const std::vector<AgentId>& agents, double seconds);
    void changeTeam(const std::vector<AgentId>& agents, TeamId team);

    /// The run goes on in real time, until `endDriving` or until the playhead is moved.
    void beginDriving(AgentId agent);
    /// The input applies on every tick until the next call.
    void steer(Vec2d input) { input_ = input; }
    void endDriving();
    bool isDriving() const { return driven_.has_value(); }

    /// A scenario can hold orders and the fields that are for all teams, but nothing else.
    bool hasSomethingToKeep() const;
    bool canKeepAll() const;
    bool hasTeamFields() const;
    /// One undoable edit. Fields then hold from tick 0.
    void keep();
    void drop();

Q_SIGNALS:
    void changed();

private:
    Fork& forkHere();
    void give(const Command& command, const QString& text);
    void giveAndStep(const Command& command, const QString& text);
    void publish();
    void driveOn();
    void forget();
    std::vector<Order> orders() const;

    Document* document_;
    RunController* run_;
    Playback* playback_;
    Prefetcher* prefetcher_;
    std::optional<Fork> fork_;
    std::vector<Change> commandsGiven_;
    std::optional<AgentId> driven_;
    Tick drivenTo_ = 0;
    Vec2d input_;
    QTimer clock_;
};

} // namespace muster::editor
