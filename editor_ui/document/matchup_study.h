// The editor's matchup matrix, which is played on a worker thread and fills in as its battles end.
#pragma once

#include "core/trials/matchups.h"
#include "editor_ui/document/document.h"

#include <mutex>

namespace muster::editor {

class MatchupStudy : public QObject {
    Q_OBJECT

public:
    explicit MatchupStudy(Document& document);

    /// The battles so far. Null before the first start.
    const std::shared_ptr<const Matchups>& matchups() const { return matchups_; }
    /// Whether the open scenario's archetypes are no longer those that were played.
    bool isOutOfDate() const;
    const std::optional<Activity>& activity() const { return worker_.activity(); }

    /// With the open scenario's archetypes. Throws InputError.
    void start(const MatchupSettings& settings);
    /// Keeps the battles that have ended.
    void stop() { worker_.cancel(); }

    /// Opens the first battle of the two, with `contender` in the west, as an unsaved document, if
    /// `mayReplace` allows it once the battle is ready.
    void openBattle(std::size_t contender, std::size_t enemy, std::function<bool()> mayReplace);

Q_SIGNALS:
    /// The matchups or the activity.
    void changed();
    void battleOpened();
    void failed(const muster::Problems& problems);

private:
    struct PartialMatchups {
        std::mutex mutex;
        Matchups matchups;
    };

    Document* document_;
    /// The scenario that was played, less its agents.
    std::shared_ptr<const Scenario> base_;
    std::shared_ptr<PartialMatchups> partial_;
    std::shared_ptr<const Matchups> matchups_;
    Worker worker_;
    Worker opener_;
};

} // namespace muster::editor
