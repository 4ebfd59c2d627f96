#include "editor_ui/viewport/link_models.h"

#include "editor_ui/viewport/palette.h"
#include "editor_ui/viewport/view.h"

namespace muster::editor {
namespace {

/// Pale, so that it shows against stone and against earth.
constexpr QColor ladderWood{0xd9, 0xae, 0x6e};
/// The most rungs or dots of one link. A longer one has them further apart.
constexpr float maxLinkPieces = 200;

class LinkPainter {
public:
    LinkPainter(const View& view, Crowd& crowd) : view_(&view), crowd_(&crowd) {}

    void paint(LinkId id, const LinkCourse& course) const {
        switch (course.kind) {
        case LinkKind::Ladder:
            paintLadder(course);
            break;
        case LinkKind::Jump:
            paintJump(course);
            break;
        case LinkKind::Teleporter:
            // Its colour tells which two pads belong together.
            paintPad(inScene(course.from), palette::nth(indexOf(id)));
            paintPad(inScene(course.to), palette::nth(indexOf(id)));
            break;
        }
    }

private:
    QVector3D inScene(Vec3x point) const {
        return view_->toScene(view_->frame()->battle->world->origin() + as<double>(point));
    }

    static int piecesIn(float metres, float spacing) {
        return static_cast<int>(std::clamp(metres / spacing, 1.0F, maxLinkPieces));
    }

    /// From one point to the other, as far as the view's height cut.
    void add(Shape shape, QVector3D from, QVector3D to, float radius, const QColor& colour) const {
        const float cut = view_->cutHeight();
        if (from.z() >= cut || from == to) {
            return;
        }
        const QVector3D end =
            to.z() > cut ? from + (to - from) * ((cut - from.z()) / (to.z() - from.z())) : to;
        crowd_->addPart(shape, placementBetween(from, end, {radius, radius}),
                        toRgba(palette::faded(colour, 0)), {});
    }

    void paintLadder(const LinkCourse& course) const {
        // Metres.
        constexpr float halfWidth = 0.35F;
        constexpr float railRadius = 0.06F;
        constexpr float rungRadius = 0.035F;
        constexpr float rungSpacing = 0.35F;
        constexpr float handhold = 0.6F;
        // Its foot is this far ahead of a climber's, unless it is steeper than that allows.
        constexpr float toes = 0.4F;
        const QVector3D inward = toQt(unit(as<double>(course.highEnd().xy() - course.lowEnd().xy())));
        const QVector3D side =
            (inward.isNull() ? QVector3D(0, 1, 0) : QVector3D::crossProduct(upward, inward)) * halfWidth;
        const QVector3D top = inScene(course.crest) - inward * railRadius;
        const QVector3D stand = inScene(course.lowEnd());
        const QVector3D foot =
            stand + inward * std::clamp(QVector3D::dotProduct(top - stand, inward) / 4, 0.0F, toes);
        const QVector3D tip = top + (top - foot).normalized() * handhold;
        add(Shape::Box, foot + side, tip + side, railRadius, ladderWood);
        add(Shape::Box, foot - side, tip - side, railRadius, ladderWood);
        const int rungs = piecesIn((top - foot).length(), rungSpacing);
        for (int rung = 1; rung <= rungs; ++rung) {
            const QVector3D middle =
                foot + (top - foot) * (static_cast<float>(rung) / static_cast<float>(rungs));
            add(Shape::Box, middle - side, middle + side, rungRadius, ladderWood);
        }
    }

    void paintJump(const LinkCourse& course) const {
        // Metres.
        constexpr float dotRadius = 0.09F;
        constexpr float dotSpacing = 0.45F;
        constexpr float markRadius = 0.35F;
        constexpr float markHeight = 0.05F;
        const int dots = piecesIn(as<float>(course.length()), dotSpacing);
        for (int dot = 1; dot < dots; ++dot) {
            const QVector3D at = inScene(course.at(Fixed::fromInt(dot) / Fixed::fromInt(dots)));
            add(Shape::Ball, at, at + upward * dotRadius * 2, dotRadius, palette::yellow);
        }
        for (const QVector3D end : {inScene(course.from), inScene(course.to)}) {
            add(Shape::Rod, end, end + upward * markHeight, markRadius, palette::yellow);
        }
    }

    void paintPad(QVector3D centre, const QColor& colour) const {
        // Metres. Low enough for feet to be seen on it.
        constexpr float rimRadius = 1.2F;
        constexpr float faceRadius = 1;
        constexpr float rimHeight = 0.05F;
        constexpr float faceHeight = 0.08F;
        add(Shape::Rod, centre, centre + upward * rimHeight, rimRadius, palette::white);
        add(Shape::Rod, centre, centre + upward * faceHeight, faceRadius, colour);
    }

    const View* view_;
    Crowd* crowd_;
};

} // namespace

void addLinks(const View& view, Crowd& crowd) {
    const LinkPainter painter(view, crowd);
    for (const auto& [id, course] : view.frame()->links) {
        painter.paint(id, course);
    }
}

} // namespace muster::editor
