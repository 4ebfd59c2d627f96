// Takes hidden objects out of what the viewport is shown. The run keeps them: hiding changes no result.
#pragma once

#include "editor_ui/document/document.h"
#include "editor_ui/document/frame.h"

namespace muster::editor {

class VisibilityFilter : public QObject {
    Q_OBJECT

public:
    explicit VisibilityFilter(const Document& document);

    /// The same frame, if nothing is hidden.
    std::shared_ptr<const Frame> apply(const std::shared_ptr<const Frame>& frame);
    bool isSettled() const { return !worker_.activity(); }

Q_SIGNALS:
    void changed();

private:
    void bakeWithoutHidden();

    const Document* document_;
    /// What `world_` was baked for.
    std::pair<std::shared_ptr<const World>, ObjectSet> key_;
    /// The map without its hidden shapes. Null if there are none.
    std::shared_ptr<const World> world_;
    /// The last frame's battle, and its copy with `world_`.
    std::shared_ptr<const Battle> realBattle_;
    std::shared_ptr<const Battle> shownBattle_;
    std::shared_ptr<Baker> baker_;
    Worker worker_;
};

} // namespace muster::editor
