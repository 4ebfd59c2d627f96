#include "editor_ui/debugger/ghost_marks.h"

#include "editor_ui/debugger/agent_mark.h"

#include <QMatrix4x4>

namespace muster::editor {
namespace {

/// Which small squares of the view have something drawn in them.
class ScreenCover {
public:
    explicit ScreenCover(const View& view)
        : view_(&view),
          toClip_(view.camera().worldToClip()),
          columns_(static_cast<int>(view.camera().viewSize().width()) / cellPixels + 1),
          rows_(static_cast<int>(view.camera().viewSize().height()) / cellPixels + 1),
          covered_(static_cast<std::size_t>(columns_) * rows_) {}

    /// Covers the upright box that the agent's figure fills.
    void coverFigure(const AgentPose& agent) {
        const std::optional<QPoint> feet = cellOf(agent.position);
        if (!feet) {
            return;
        }
        const QPoint head = cellOf(agent.position + Vec3d{0, 0, agent.height}).value_or(*feet);
        const float pixel = view_->camera().metresPerPixel(view_->toScene(agent.position));
        const int margin = 1 + static_cast<int>(agent.radius / pixel) / cellPixels;
        const QRect box = QRect::span(*feet, head).adjusted(-margin, -margin, margin, margin) &
                          QRect(0, 0, columns_, rows_);
        for (int row = box.top(); row <= box.bottom(); ++row) {
            std::fill_n(covered_.begin() + offsetOf({box.left(), row}), box.width(), true);
        }
    }

    /// Covers the point's square. Returns false if that was covered already, or is out of view.
    bool claim(Vec3d point) {
        const std::optional<QPoint> cell = cellOf(point);
        if (!cell || covered_[offsetOf(*cell)]) {
            return false;
        }
        covered_[offsetOf(*cell)] = true;
        return true;
    }

private:
    /// It also bounds the ghosts of a far crowd, to one for each square.
    static constexpr int cellPixels = 6;

    std::ptrdiff_t offsetOf(QPoint cell) const {
        return static_cast<std::ptrdiff_t>(cell.y()) * columns_ + cell.x();
    }

    std::optional<QPoint> cellOf(Vec3d point) const {
        const QVector4D clip = toClip_ * QVector4D(view_->toScene(point), 1);
        if (std::max(std::abs(clip.x()), std::abs(clip.y())) >= clip.w()) {
            return std::nullopt;
        }
        const auto along = [&](float coordinate, int cells) {
            return std::min(static_cast<int>((1 + coordinate / clip.w()) / 2 * static_cast<float>(cells)),
                            cells - 1);
        };
        return QPoint(along(clip.x(), columns_), along(clip.y(), rows_));
    }

    const View* view_;
    QMatrix4x4 toClip_;
    int columns_;
    int rows_;
    std::vector<bool> covered_;
};

} // namespace

Legend drawGhosts(const View& view, Sketch& sketch) {
    constexpr double apartMetres = 0.05;
    const Frame& frame = *view.frame();
    ScreenCover cover(view);
    for (const AgentPose& agent : frame.agents) {
        cover.coverFigure(agent);
    }
    std::size_t apart = 0;
    for (const AgentPose& ghost : frame.ghosts) {
        const AgentPose* real = frame.find(ghost.id);
        if (real != nullptr && length(real->position - ghost.position) <= apartMetres) {
            continue;
        }
        ++apart;
        if (real != nullptr && real == frame.selectedAgent()) {
            sketch.line(view.toScene(real->position), view.toScene(ghost.position), {palette::white, 1});
            sketch.ring(view.toScene(ghost.position), ghost.radius, {palette::white});
        } else if (ghost.isStructure() || cover.claim(ghost.position)) {
            markAgent(view, sketch, ghost,
                      {palette::faded(palette::team(frame.teams(), ghost.team).lighter(130), 0.55F), 1});
        }
    }
    return {frame.runs.forked ? View::tr("Fork") : View::tr("Comparison"),
            std::nullopt,
            {{Legend::Mark::Ring, palette::text,
              frame.runs.forked ? View::tr("the original run") : View::tr("the other run")}},
            View::tr("%L1 elsewhere, drawn where they hide nobody").arg(apart)};
}

} // namespace muster::editor
