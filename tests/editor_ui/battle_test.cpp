// How a battle is drawn and reported: levels of detail, poses, the marks of fighting and the results panel.
#include "editor_ui/panels/results_panel.h"
#include "editor_ui/panels/strength_plot.h"
#include "editor_ui/viewport/animation.h"
#include "editor_ui/viewport/combat_marks.h"
#include "editor_ui/viewport/crowd_overlays.h"
#include "editor_ui/viewport/structures.h"
#include "editor_ui/viewport/viewport.h"
#include "tests/editor_ui/fixtures.h"
#include "tests/suite.h"

#include <QLabel>
#include <QTreeWidget>

namespace muster::editor {
namespace {

/// A swordsman kills a straw man in four blows. An archer shoots at a butt. A ram breaks into a pen.
constexpr std::string_view tourney = R"({
  "format": "muster.scenario", "version": 1,
  "map": {"bounds": [-60, -60, 60, 60],
          "obstacles": [{"polygon": [[-60, 50], [-2, 50], [-2, 51], [-60, 51]]},
                        {"polygon": [[2, 50], [60, 50], [60, 51], [2, 51]]}],
          "gates": {"door": {"polygon": [[-2, 50], [2, 50], [2, 51], [-2, 51]], "height": 4, "health": 100}}},
  "archetypes": {
    "<b>sword</b>": {"attack": {"damage": 25, "range": 1, "cooldown": 1}},
    "straw": {"health": {"maximum": 100}},
    "bow": {"attack": {"damage": 1, "range": 12, "cooldown": 2, "projectile": {"speed": 10}}},
    "ram": {"move": {"model": "vehicle"}, "collider": {"radius": 1}, "attack": {"damage": 50, "range": 1}}},
  "agents": [{"archetype": "<b>sword</b>", "position": [0, 0]},
             {"archetype": "straw", "team": 1, "position": [1.5, 0]},
             {"archetype": "bow", "position": [0, -50]},
             {"archetype": "straw", "team": 1, "position": [8, -50]},
             {"archetype": "ram", "position": [0, 46], "yaw": 90, "squad": "rams"}],
  "orders": [{"kind": "attack", "squad": "rams", "gate": "door"}],
  "victory": [{"team": 0, "when": {"time": 15}}]
})";

constexpr AgentId swordsman{0};
constexpr AgentId strawMan{1};

QVector3D middleOf(const Crowd::Part& part) {
    return part.placement[3] + part.placement[2] / 2;
}

int pixelsOf(const QImage& picture, const QColor& colour) {
    int count = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            const QColor pixel = picture.pixelColor(x, y);
            if (std::abs(pixel.hue() - colour.hue()) < 6 && pixel.saturation() > 120 && pixel.value() > 90) {
                ++count;
            }
        }
    }
    return count;
}

} // namespace

class BattleTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Graphics graphics_{};
    std::unique_ptr<Workbench> bench_;

    View& view() { return bench_->view; }
    const Frame& frame() const { return *bench_->run.frame(); }

    /// Centres the view on the swordsman, who then fills that share of its height.
    void showAt(float screenSize) {
        Camera camera = view().camera();
        const QVector3D feet = view().toScene(frame().find(swordsman)->position);
        camera.moveBy(feet - camera.target());
        const float now = 1.8F / camera.metresPerPixel(feet) / static_cast<float>(camera.viewSize().height());
        camera.zoom(now / screenSize, feet);
        view().setCamera(camera);
    }
    VisibleAgent swordsmanIn(RenderLevelPicker& picker) { return picker.pick(view()).front(); }

    bool stepsUntil(const std::function<bool()>& holds) {
        while (!holds() && frame().tick < 450 && reaches(*bench_, frame().tick + 1)) {
        }
        return holds();
    }

private Q_SLOTS:
    void initTestCase() { graphics_ = prepareGraphics().value(); }

    void init() {
        bench_ = std::make_unique<Workbench>();
        view().resize({800, 600});
        QVERIFY(opens(*bench_, scratch_.write("tourney.json", tourney)));
    }

    void aStructureIsGreyUnderEveryOverlayThatColoursTheCrowd() {
        QVERIFY(opens(*bench_, scratch_.write("stockade.json", stockade)));
        const auto tint = [&] {
            Crowd crowd;
            addStructures(view(), crowd);
            const Rgba colour = crowd.parts.at(indexOf(Shape::Box)).at(0).tint;
            return QColor(colour.red, colour.green, colour.blue);
        };
        QCOMPARE(tint(), palette::blue);
        for (const OverlayId overlay : {OverlayId::Pressure, OverlayId::Lod, OverlayId::LogicLod}) {
            view().show(overlay, true);
            QCOMPARE(tint(), palette::grey);
        }
    }

    void aStructureIsABoxThatDarkensAndCollapses() {
        QVERIFY(opens(*bench_, scratch_.write("stockade.json", stockade)));
        bench_->document.edit("Arm the raider", [](Draft& draft) {
            draft.scenario.archetypes.back().attack = Attack{.damage = 40};
            draft.scenario.agents.back().position.xy = {-3, 0};
            draft.scenario.agents.back().goal.reset();
        });
        QVERIFY(settles(*bench_));
        const auto box = [&] {
            Crowd crowd;
            addStructures(view(), crowd);
            return crowd.parts.at(indexOf(Shape::Box)).at(0);
        };
        const auto hasBar = [&] {
            Sketch bars;
            drawHealthBars(view(), {}, bars);
            return !bars.strokes().empty();
        };
        const Crowd::Part whole = box();
        QCOMPARE_LT(whole.placement[0].distanceToPoint({0, 4, 0}), 0.01F);
        QCOMPARE_LT(whole.placement[1].distanceToPoint({-0.5, 0, 0}), 0.01F);
        QCOMPARE_LT(whole.placement[2].distanceToPoint({0, 0, 2}), 0.01F);
        QVERIFY(!hasBar());
        RenderLevelPicker picker;
        QCOMPARE(picker.pick(view()).size(), 1U);

        QVERIFY(stepsUntil([&] { return frame().agents.front().health < 1; }));
        QCOMPARE_LT(box().paint.alpha, whole.paint.alpha);
        QVERIFY(hasBar());
        QVERIFY(stepsUntil([&] { return !frame().dying.empty(); }));
        QCOMPARE_GT(box().placement[2].z(), 1.5F);
        QVERIFY(stepsUntil([&] { return frame().dying.empty(); }));
        QCOMPARE_LT(box().placement[2].z(), 0.2F);
    }

    void eachLevelDrawsWhatItSays() {
        const std::array sizes{0.1F, 0.04F, 0.02F, 0.01F, 0.003F};
        for (std::size_t level = 0; level < sizes.size(); ++level) {
            showAt(sizes.at(level));
            RenderLevelPicker picker;
            const VisibleAgent seen = swordsmanIn(picker);
            QCOMPARE(indexOf(seen.level), level);
            const Crowd crowd = arrangeCrowd(view(), {&seen, 1});
            QCOMPARE(!crowd.parts[indexOf(Shape::Rod)].empty(), level == 0);
            for (std::size_t mesh = 1; mesh < riggedMeshes; ++mesh) {
                QCOMPARE(crowd.figures[indexOf(Figure::Swordsman)].at(mesh).size() == 1, mesh == level);
            }
            QCOMPARE(crowd.quads.size() == 1, level == 4);
        }
    }

    void meshesThinAndFaceOutward() {
        for (int mesh = 0; mesh < riggedMeshes; ++mesh) {
            for (const Shape shape : enumValues<Shape>) {
                const LitMesh solid = meshOf(shape, mesh);
                for (auto index = solid.indices.begin(); index != solid.indices.end(); index += 3) {
                    const auto corner = [&](int offset) { return solid.vertices[index[offset]].position; };
                    const QVector3D normal = QVector3D::normal(corner(0), corner(1), corner(2));
                    QVERIFY(QVector3D::dotProduct(normal, corner(0) - upward * 0.3F) > 0);
                }
            }
            for (std::size_t figure = 0; figure < enumCount<Figure>; ++figure) {
                const Rig& rig = rigOf(static_cast<Figure>(figure));
                const std::size_t corners = bakePoses(rig, mesh).indices.size();
                QVERIFY(corners > 0 && (mesh == 0 || corners < bakePoses(rig, mesh - 1).indices.size()));
            }
        }
    }

    void aLevelIsKeptUntilTheAgentHasShrunkClearly() {
        RenderLevelPicker picker;
        // Level 0 begins at 0.06, and with a hysteresis of a tenth ends at 0.054.
        for (const auto& [size, level] :
             {std::pair{0.058F, 1U}, {0.061F, 0U}, {0.055F, 0U}, {0.053F, 1U}, {0.058F, 1U}}) {
            showAt(size);
            QCOMPARE(indexOf(swordsmanIn(picker).level), level);
        }
    }

    void anArchetypeSetsItsOwnLevels() {
        const QString own = QString::fromUtf8(tourney).replace(
            R"("<b>sword</b>": {)",
            R"("<b>sword</b>": {"lod": {"level3": {"representation": "actor"}, "level4": {"screenSize": 0.004}},)");
        QVERIFY(opens(*bench_, scratch_.write("own.json", own.toStdString())));
        RenderLevelPicker picker;
        showAt(0.01F);
        QVERIFY(swordsmanIn(picker).settings().representation == Representation::Actor);
        showAt(0.003F);
        QVERIFY(swordsmanIn(picker).agent->id == strawMan);
    }

    void aCrowdOverTheBudgetIsThinned() {
        showAt(0.1F);
        RenderLevelPicker picker;
        std::size_t triangles = 0;
        for (const VisibleAgent& seen : picker.pick(view(), 100)) {
            triangles += bakePoses(rigOf(seen.appearance->figure), seen.settings().mesh).indices.size() / 3;
        }
        QVERIFY(triangles > 0 && triangles <= 100);
    }

    void theBlendLevelIsHowManyPosesAreMixed() {
        // Half raised, and at 0.6 of its pace: attack 0.5, walk 0.3 and idle 0.2.
        AgentPose agent;
        agent.velocity = {0, 1.2F, 0};
        agent.phase = AttackPhase::WindUp;
        agent.progress = 0.5F;
        const auto mixes = [&](int blend, float walk, float attack) {
            const PoseMix mix = poseMixOf(agent, {.fullSpeed = 2, .cycles = 0.25F}, blend);
            return std::abs(mix[indexOf(KeyPose::LeftStride)] - walk) +
                       std::abs(mix[indexOf(KeyPose::Raised)] - attack) <
                   1e-5F;
        };
        QVERIFY(mixes(3, 0.3F, 0.5F));
        QVERIFY(mixes(2, 0.375F, 0.625F));
        QVERIFY(mixes(1, 0, 1));
    }

    void anActorRaisesItsSwordAndStrikes() {
        const auto tip = [&] {
            showAt(0.2F);
            RenderLevelPicker picker;
            const VisibleAgent seen = swordsmanIn(picker);
            const Crowd::Part blade = arrangeCrowd(view(), {&seen, 1}).parts[indexOf(Shape::Spike)].at(0);
            return blade.placement[3] + blade.placement[2] - seen.feet;
        };
        QVERIFY(stepsUntil([&] { return frame().find(swordsman)->phase == AttackPhase::Swing; }));
        QVERIFY(tip().z() > 1.8F && tip().x() < 0.3F);
        QVERIFY(stepsUntil([&] { return frame().find(strawMan)->health < 1; }));
        QVERIFY(tip().z() < 1.5F && tip().x() > 1.1F);
    }

    void aHealthBarShowsWhatIsLeft() {
        showAt(0.2F);
        const auto bars = [&] {
            RenderLevelPicker picker;
            Sketch sketch;
            drawHealthBars(view(), picker.pick(view()), sketch);
            return sketch.strokes();
        };
        QVERIFY(bars().empty());
        QVERIFY(stepsUntil([&] { return frame().find(strawMan)->health < 1; }));
        const auto widthOf = [&](std::size_t stroke) {
            return (bars().at(stroke).to - bars().at(stroke).from).length();
        };
        QVERIFY(std::abs(widthOf(1) / (widthOf(0) + widthOf(1)) - 0.75F) < 0.001F);
    }

    void anArrowIsSeenInFlight() {
        QVERIFY(stepsUntil([&] { return !frame().report.projectiles.empty(); }));
        QVERIFY(reaches(*bench_, frame().tick + 9));
        Sketch sketch;
        Crowd crowd;
        drawShots(view(), sketch, crowd);
        // 0.3 s at 10 m/s.
        const QVector3D tip = sketch.strokes().back().to;
        QVERIFY(std::abs(tip.x() - 3) < 0.8F && std::abs(tip.y() + 50) < 0.2F && tip.z() > 0.5F);
    }

    void theDeadToppleAndLieForAWhile() {
        const auto body = [&]() -> std::optional<QVector3D> {
            showAt(0.04F);
            RenderLevelPicker picker;
            const auto seen = picker.pick(view());
            const auto found =
                std::ranges::find(seen, strawMan, [](const VisibleAgent& s) { return s.agent->id; });
            return found == seen.end() ? std::nullopt : std::optional(uprightOf(*found->agent));
        };
        QVERIFY(stepsUntil([&] { return frame().find(strawMan) == nullptr; }));
        const Tick death = frame().tick;
        QVERIFY(body().value().z() > 0.9F);
        QVERIFY(reaches(*bench_, death + 30 * 25) && !body());
        QVERIFY(reaches(*bench_, death + 30 * 10) && body().value().z() < 0.1F);
        QVERIFY(reaches(*bench_, death - 1) && frame().effects.fallen.empty());
    }

    void aBodyKilledInTheAirFallsToTheGround() {
        showAt(0.04F);
        AgentPose body = *frame().find(strawMan);
        body.behavior = Behavior::Die;
        body.position.z = 8;
        for (const auto& [progress, height] : {std::pair{0.0F, 8.0F}, {0.5F, 6.0F}, {1.0F, 0.0F}}) {
            body.progress = progress;
            const auto shown = std::make_shared<Frame>(frame());
            shown->dying = {body};
            view().setFrame(shown);
            QCOMPARE(RenderLevelPicker().pick(view()).back().feet.z(), height);
        }
    }

    void aBrokenGateFallsAwayFromTheRam() {
        const auto planks = [&] {
            Crowd crowd;
            addWreckage(view(), crowd);
            return crowd.parts[indexOf(Shape::Box)];
        };
        QVERIFY(stepsUntil([&] { return !planks().empty(); }));
        QVERIFY(frame().openGates.has(GateId{0}));
        QVERIFY(middleOf(planks().front()).distanceToPoint({-1.6F, 50.5F, 2}) < 0.01F ||
                middleOf(planks().front()).distanceToPoint({1.6F, 50.5F, 2}) < 0.01F);
        QVERIFY(reaches(*bench_, frame().tick + 45));
        for (const Crowd::Part& plank : planks()) {
            QVERIFY(middleOf(plank).z() < 0.2F && middleOf(plank).y() > 52);
        }
    }

    void everyLevelReachesTheScreenInItsColour() {
        Viewport viewport(view(), graphics_);
        viewport.resize(800, 600);
        viewport.show();
        QVERIFY(QTest::qWaitForWindowExposed(&viewport));
        view().show(OverlayId::Lod, true);
        const std::array sizes{0.1F, 0.04F, 0.02F, 0.01F, 0.005F};
        for (std::size_t level = 0; level < sizes.size(); ++level) {
            showAt(sizes.at(level));
            const QImage middle = viewport.capture().copy(350, 230, 100, 100);
            QVERIFY2(pixelsOf(middle, levelColour(static_cast<RenderLevelId>(level))) > 0,
                     qPrintable(QString::number(level)));
            QCOMPARE(pixelsOf(middle, levelColour(static_cast<RenderLevelId>(level == 0 ? 4 : 0))), 0);
        }
    }

    void theResultsAddUpAndThePlotSeeks() {
        ResultsPanel panel(bench_->run);
        panel.resize(400, 500);
        panel.show();
        QVERIFY(QTest::qWaitForWindowExposed(&panel));
        const auto* verdict = panel.findChild<QLabel*>("verdict");
        QCOMPARE(verdict->text(), "No blow has landed yet");
        QVERIFY(reaches(*bench_, 600));
        QCOMPARE(verdict->text(), "Team 0 won at 15.0 s");

        const auto* table = panel.findChild<QTreeWidget*>();
        const auto rowOf = [&](const QString& name) {
            const QTreeWidgetItem* row = table->findItems(name, Qt::MatchRecursive).value(0);
            QStringList cells;
            for (int column = 1; row != nullptr && column < table->columnCount(); ++column) {
                cells << row->text(column);
            }
            return cells.join(' ');
        };
        QCOMPARE(rowOf("<b>sword</b>"), "1 0 1 100 0");
        QVERIFY(rowOf("Team 1").startsWith("1 1 0 0 10"));

        auto* plot = panel.findChild<StrengthPlot*>();
        const QImage picture = plot->grab().toImage();
        const auto isDrawn = [&](Tick tick, int alive) {
            const QRect around(plot->pointOf(tick, alive).toPoint() - QPoint(1, 1), QSize(3, 3));
            return pixelsOf(picture.copy(around), palette::team({}, TeamId{1})) > 0;
        };
        QVERIFY(isDrawn(30, 2) && !isDrawn(30, 1) && isDrawn(300, 1) && !isDrawn(300, 2));

        QTest::mouseClick(plot, Qt::LeftButton, {}, plot->pointOf(60, 1).toPoint());
        QVERIFY(settles(*bench_) && std::abs(frame().tick - 60) <= 2);
        QVERIFY(rowOf("Team 1").startsWith("2 0 0 0 "));
    }
};

const tests::Suite battleSuite(tests::run<BattleTest, QApplication>);

} // namespace muster::editor

#include "battle_test.moc"
