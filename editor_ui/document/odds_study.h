// The odds of the run on show. They are computed on request, on a worker thread, and dropped as soon as that
// run is another.
#pragma once

#include "core/trials/odds.h"
#include "editor_ui/document/run_controller.h"

namespace muster::editor {

/// The work grows with the product of the two.
struct OddsDetail {
    /// About how many points to spread over the battle. They are at least a second apart.
    int points = 16;
    std::size_t seeds = 20;
};

struct PlottedOdds {
    /// Its last point is the first at which the run is decided.
    Odds odds;
    std::size_t seeds = 0;
    std::vector<TeamSpec> teams;
};

class OddsStudy : public QObject {
    Q_OBJECT

public:
    OddsStudy(const Document& document, const RunController& run);

    void start(OddsDetail detail);
    /// Cancels the work, or forgets its result.
    void drop();

    const std::optional<PlottedOdds>& result() const { return result_; }
    const std::optional<Activity>& activity() const { return worker_.activity(); }
    /// Whether there is a result, or one is on its way.
    bool isOn() const { return result_ || activity(); }

Q_SIGNALS:
    /// The result or the activity.
    void changed();
    void failed(const muster::Problems& problems);

private:
    const RunController* run_;
    /// The fork that the odds are of. Null for the document's own run.
    std::shared_ptr<const Alternative> fork_;
    std::optional<PlottedOdds> result_;
    Worker worker_;
};

} // namespace muster::editor
