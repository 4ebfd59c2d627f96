// The camera, picking, the overlays and the tools, with no window.
#include "editor_ui/viewport/move_diagram.h"
#include "editor_ui/viewport/wall_model.h"
#include "tests/editor_ui/fixtures.h"
#include "tests/scenes/maps.h"
#include "tests/suite.h"

#include <numbers>

namespace muster::editor {

class ViewportTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::unique_ptr<Workbench> bench_;

    View& view() { return bench_->view; }
    QPointF pixelOf(Vec3d point) { return view().camera().project(view().toScene(point)).value(); }
    static bool close(QPointF a, QPointF b) { return (a - b).manhattanLength() < 0.5; }

    void lookDown(bool topDown) {
        Camera camera = view().camera();
        camera.setTopDown(topDown);
        view().setCamera(camera);
    }
    void drag(Qt::MouseButton button, QPointF from, QPointF to) {
        bench_->tools.press({from, button});
        bench_->tools.move(to);
        bench_->tools.release(button);
    }
    static double areaOf(QVector3D a, QVector3D b, QVector3D c) {
        return QVector3D::crossProduct(b - a, c - a).z() / 2;
    }

private Q_SLOTS:
    void anOpenGateBetweenTwoTowersIsOnlyASill() {
        MapSpec map = scenes::square(20);
        map.boxes = {{{0, 5, 0}, {6, 6.2, 9}}, {{0, -5, 0}, {6, 6.2, 9}}};
        map.gates.push_back(
            {.name = "gate", .polygon = scenes::rectangle(-1, -2, 1, 2), .height = 7, .base = 0});
        const World world = bakeWorld(map);
        const auto topOf = [&](const GateSet& open) {
            const LitMesh mesh = wallsOf(world, open, {}, {}, 100);
            return std::ranges::max(mesh.vertices, {}, [](const auto& vertex) { return vertex.position.z(); })
                .position.z();
        };
        QCOMPARE(topOf({}), 7.0F);
        GateSet open;
        open.set(GateId{0}, true);
        QCOMPARE_LT(topOf(open), 0.1F);
    }

    void init() {
        bench_ = std::make_unique<Workbench>();
        view().resize({800, 600});
        QVERIFY(opens(*bench_, scratch_.write("skirmish.json", skirmish)));
    }

    void theWholeMapIsFramedWithNorthUp() {
        for (const bool topDown : {false, true}) {
            lookDown(topDown);
            const QPointF southWest = pixelOf({80, -15, 0});
            const QPointF northEast = pixelOf({120, 15, 0});
            QVERIFY(QRectF(0, 0, 800, 600).contains(QRectF(southWest, northEast).normalized()));
            QVERIFY(northEast.x() > southWest.x() + 500 && northEast.y() < southWest.y());
        }
    }

    void theGroundStaysUnderThePointer() {
        for (const bool topDown : {false, true}) {
            lookDown(topDown);
            view().frameAll();
            const Vec3d spot{90, -10, 0};
            drag(Qt::LeftButton, pixelOf(spot), {500, 250});
            QVERIFY(close(pixelOf(spot), {500, 250}));

            const float before = view().camera().metresPerPixel(view().toScene(spot));
            bench_->tools.scroll({{500, 250}}, 3);
            QVERIFY(close(pixelOf(spot), {500, 250}));
            QVERIFY(view().camera().metresPerPixel(view().toScene(spot)) < 0.7F * before);
        }
    }

    void aRightDragOrbitsTheTarget() {
        const Camera before = view().camera();
        drag(Qt::RightButton, {100, 300}, {700, 300});
        QCOMPARE(view().camera().target(), before.target());
        QVERIFY(before.towardViewer().y() < 0 && view().camera().towardViewer().y() > 0);
    }

    void aClickSelectsAndADragDoesNot() {
        const QPointF chest = pixelOf({115, -5.2, 1.2});
        drag(Qt::LeftButton, chest, chest + QPointF(2, 1));
        QVERIFY(bench_->document.selection() == Selection(AgentId{1}));
        drag(Qt::LeftButton, {400, 500}, {420, 500});
        QVERIFY(bench_->document.selection() == Selection(AgentId{1}));
        drag(Qt::LeftButton, {400, 500}, {400, 500});
        QVERIFY(bench_->document.selection().empty());
    }

    void aWallHidesAnAgentUntilItIsCut() {
        const QPointF cart = pixelOf({100, 6.5, 0.7});
        QVERIFY(!view().agentUnder(cart));
        view().setCutHeight(1);
        QVERIFY(view().agentUnder(cart) == AgentId{2});
    }

    void framingAnAgentLooksOverWhatHidesIt() {
        view().frameSelection(AgentId{2});
        QVERIFY(view().agentUnder(pixelOf({100, 6.5, 0.7})) == AgentId{2});
        QCOMPARE(view().cutHeight(), farAway);
    }

    void pickingFindsTheStoreyThatIsInView() {
        QVERIFY(opens(*bench_, scratch_.write("bridge.json", R"({"format": "muster.scenario", "version": 1,
            "map": {"bounds": [0, 0, 20, 20], "bridges": [{"from": [2, 10, 5], "to": [18, 10, 5]}]},
            "archetypes": {"a": {}},
            "agents": [{"archetype": "a", "position": [10, 10, 0]}, {"archetype": "a", "position": [10, 10, 5]}]})")));
        lookDown(true);
        QVERIFY(view().agentUnder(pixelOf({10, 10, 0})) == AgentId{1});
        QVERIFY(std::abs(view().pointUnder(pixelOf({5, 10, 0})).z() - 5) < 0.01);
        view().setCutHeight(3);
        QVERIFY(view().agentUnder(pixelOf({10, 10, 0})) == AgentId{0});
        QVERIFY(std::abs(view().pointUnder(pixelOf({5, 10, 0})).z()) < 0.01);
    }

    void aConcaveWallGetsALidOfItsOwnArea() {
        QVERIFY(
            opens(*bench_, scratch_.write("u.json", R"({"format": "muster.scenario", "version": 1, "map": {
            "bounds": [0, 0, 20, 20],
            "obstacles": [{"polygon": [[2, 2], [2, 8], [4, 8], [4, 4], [6, 4], [8, 8], [8, 2]]}]}})")));
        const LitMesh& mesh = *view().walls();
        double area = 0;
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            const auto corner = [&](int offset) {
                return mesh.vertices[mesh.indices[first + offset]].position;
            };
            area += areaOf(corner(0), corner(1), corner(2));
        }
        QCOMPARE(area, 6 * 2 + 2 * 4 + 2 * 4 / 2);
    }

    void aHalfPlaneShadesTheSideThatItForbids() {
        bench_->document.select(AgentId{0});
        QVERIFY(reaches(*bench_, 30));
        Sketch sketch;
        MoveDiagram diagram(view(), sketch);
        diagram.forbid({.agent = {}, .normal = {0, 1}, .offset = 0, .optimum = {}}, Qt::red);

        const QVector3D centre = view().toScene(diagram.move().position);
        const double radius = centre.distanceToPoint(sketch.strokes().front().from);
        double area = 0;
        for (auto corner = sketch.triangles().begin(); corner != sketch.triangles().end(); corner += 3) {
            QVERIFY(corner[1].position.y() < centre.y());
            area += std::abs(areaOf(corner[0].position, corner[1].position, corner[2].position));
        }
        QVERIFY(std::abs(area / (std::numbers::pi * radius * radius) - 0.5) < 0.01);
    }

    void theFlowLeadsToTheSelectedAgentsGoal() {
        view().show(OverlayId::Flow, true);
        bench_->document.select(AgentId{1});
        QVERIFY(reaches(*bench_, 30));
        int inTheOpen = 0;
        for (const FlowArrow& arrow : bench_->run.frame()->flow->arrows) {
            const Vec2d toGoal = Vec2d{85, -5.2} - arrow.position.xy();
            if (std::abs(toGoal.y) < 5 && toGoal.x < -5) {
                QVERIFY(dot(arrow.direction, unit(toGoal)) > 0.95);
                ++inTheOpen;
            }
        }
        QVERIFY(inTheOpen > 20);
    }

    void everyOverlayHasALegendInEveryState() {
        for (const Overlay& overlay : overlays()) {
            view().show(overlay.id, true);
            for (const Selection& selection : {Selection(), Selection(AgentId{0}), Selection(AgentId{2})}) {
                bench_->document.select(selection);
                for (const Tick tick : {0, 140}) {
                    QVERIFY(reaches(*bench_, tick));
                    Sketch sketch;
                    QVERIFY2(overlay.draw(view(), sketch) != Legend(), overlay.name);
                }
            }
        }
    }
};

const tests::Suite viewportSuite(tests::run<ViewportTest>);

} // namespace muster::editor

#include "viewport_test.moc"
