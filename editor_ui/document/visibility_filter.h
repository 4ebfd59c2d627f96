// Fits a frame to the document's cosmetic fields, which change without a new run: it takes hidden objects
// out, and gives archetypes the appearance that they have now.
#pragma once

#include "editor_ui/document/document.h"
#include "editor_ui/document/frame.h"

namespace muster::editor {

class VisibilityFilter : public QObject {
    Q_OBJECT

public:
    explicit VisibilityFilter(const Document& document);

    /// The same frame, if nothing in it is hidden or looks different.
    std::shared_ptr<const Frame> apply(const std::shared_ptr<const Frame>& frame);
    bool isSettled() const { return !worker_.activity(); }

Q_SIGNALS:
    void changed();

private:
    /// A run's battle or tuned scenario, and what is shown in its place. That is the same one if nothing
    /// differs.
    template <typename Shared>
    struct Substitute {
        std::shared_ptr<const Shared> real;
        std::shared_ptr<const Shared> shown;
    };

    void bakeWithoutHidden();
    void dropSubstitutes();
    std::shared_ptr<const Battle> shownBattleOf(const Frame& frame);
    std::shared_ptr<const Scenario> shownArchetypesOf(const Frame& frame);

    const Document* document_;
    /// What `world_` was baked for.
    std::pair<std::shared_ptr<const World>, ObjectSet> key_;
    /// The map without its hidden shapes. Null if there are none.
    std::shared_ptr<const World> world_;
    Substitute<Battle> battle_;
    Substitute<Scenario> tuned_;
    std::shared_ptr<Baker> baker_;
    Worker worker_;
};

} // namespace muster::editor
