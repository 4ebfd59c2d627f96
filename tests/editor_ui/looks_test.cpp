// What reaches the screen of a real window: archetypes' own models, and the light and colours of the map.
#include "editor_ui/document/model_store.h"
#include "editor_ui/viewport/palette.h"
#include "editor_ui/viewport/terrain_mesh.h"
#include "tests/editor_ui/window_driver.h"
#include "tests/suite.h"

#include <QPainter>

#include <numbers>

namespace muster::editor {
namespace {

/// A swordsman walks east to an ogre, strikes it, and is killed by its second blow.
constexpr std::string_view lastStand = R"({
  "format": "muster.scenario", "version": 1, "map": {"bounds": [-20, -20, 20, 20]},
  "archetypes": {
    "guard": {"attack": {"damage": 1, "range": 1.5, "cooldown": 1.5}, "perception": {"radius": 20},
              "appearance": {"model": {"file": "guard.glb", "scale": 1, "tint": 1}}},
    "ogre": {"move": {"speed": 0}, "attack": {"damage": 60, "range": 1.6, "cooldown": 3}}},
  "agents": [{"archetype": "guard", "position": [-10, 0], "goal": [5, 0]},
             {"archetype": "ogre", "team": 1, "position": [0, 0], "yaw": 180}]
})";

constexpr AgentId guard{0};

} // namespace

class LooksTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Graphics graphics_{};
    std::unique_ptr<WindowDriver> user_;

    Workbench& bench() const { return user_->bench; }
    const Frame& frame() const { return *bench().run.frame(); }

    void copyModel() const {
        scratch_.write("guard.glb",
                       readFile(MUSTER_SOURCE_DIR "/resources/scenarios/models/swordsman.glb", 1U << 20U));
    }
    bool opensMap(const std::string& map) const {
        return opens(bench(),
                     scratch_.write("map.json",
                                    R"({"format": "muster.scenario", "version": 1, "map": {)" + map + "}}"));
    }
    bool stepsUntil(const std::function<bool()>& holds) const {
        while (!holds() && frame().tick < 450 && reaches(bench(), frame().tick + 1)) {
        }
        return holds();
    }

    /// The box round the guard's colour, from the south, in metres east of its feet and above them.
    QRectF outlineOfGuard() const {
        const AgentPose* living = frame().find(guard);
        const QVector3D feet =
            bench().view.toScene((living != nullptr ? *living : frame().effects.fallen.at(0)).position);
        Camera camera;
        camera.setViewSize(bench().view.camera().viewSize());
        camera.orbit({0, -1000});
        camera.moveBy(feet + upward);
        camera.zoom(0.15F, camera.target());
        bench().view.setCamera(camera);
        const QImage picture = user_->window.viewport().capture();
        QRect box;
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                const QColor pixel = picture.pixelColor(x, y);
                if (std::abs(pixel.hue() - palette::blue.hue()) < 6 && pixel.saturation() > 140) {
                    box |= QRect(x, y, 1, 1);
                }
            }
        }
        const double metres = camera.metresPerPixel(feet);
        return QTransform::fromScale(metres, -metres)
            .mapRect(QRectF(box).translated(-camera.project(feet).value()));
    }

    /// From straight above.
    std::vector<QColor> coloursAt(const std::vector<Vec2d>& points) const {
        Camera camera = bench().view.camera();
        camera.setTopDown(true);
        bench().view.setCamera(camera);
        const QImage picture = user_->window.viewport().capture();
        std::vector<QColor> colours(points.size());
        std::ranges::transform(points, colours.begin(),
                               [&](Vec2d point) { return picture.pixelColor(user_->pixelOf(point)); });
        return colours;
    }

private Q_SLOTS:
    void initTestCase() { graphics_ = prepareGraphics().value(); }
    void init() {
        copyModel();
        user_ = std::make_unique<WindowDriver>(graphics_);
        QVERIFY(opens(bench(), scratch_.write("stand.json", lastStand)));
    }
    void cleanup() { user_.reset(); }

    void aModelWalksStrikesAndDies() {
        QVERIFY(reaches(bench(), 1));
        const QRectF standing = outlineOfGuard();
        // To its plume. A figure would be as tall as the collider, 1.8 m.
        QVERIFY(std::abs(standing.bottom() - 1.92) < 0.07);

        double furthestBack = 0;
        double leastBack = -1;
        for (Tick tick = 30; tick < 40; tick += 2) {
            QVERIFY(reaches(bench(), tick));
            furthestBack = std::min(furthestBack, outlineOfGuard().left());
            leastBack = std::max(leastBack, outlineOfGuard().left());
        }
        QCOMPARE_GT(leastBack - furthestBack, 0.25);

        QVERIFY(stepsUntil([&] { return frame().find(guard)->phase == AttackPhase::Swing; }));
        QCOMPARE_GT(outlineOfGuard().bottom(), 2.1);
        QVERIFY(stepsUntil([&] { return frame().find(guard)->phase == AttackPhase::FollowThrough; }));
        QCOMPARE_GT(outlineOfGuard().right(), standing.right() + 0.4);

        QVERIFY(stepsUntil([&] { return !frame().effects.fallen.empty(); }));
        RenderLevelPicker picker;
        outlineOfGuard();
        const Crowd crowd = arrangeCrowd(bench().view, picker.pick(bench().view));
        const auto& [model, meshes] = *crowd.models.begin();
        const auto last = static_cast<std::size_t>(meshes[0].at(0).mix.frames[0]);
        for (std::size_t vertex = 0; vertex < model->baked->vertices.size(); ++vertex) {
            QCOMPARE_LT(model->baked->texelOf(last, vertex).position.z, 0.7F);
        }
        // On the screen, nothing is left where its chest was: that is the ground, as beside it.
        const QImage picture = user_->window.viewport().capture();
        const auto colourAt = [&](QVector3D offset) {
            return picture.pixelColor(
                bench().view.camera().project(meshes[0][0].feet + offset).value().toPoint());
        };
        const auto isGrass = [](const QColor& colour) { return colour.hue() > 60 && colour.hue() < 140; };
        QVERIFY(isGrass(colourAt({0, 0, 1.2F})) && !isGrass(colourAt({-0.75F, -0.1F, 0.2F})));
    }

    void eachLevelDrawsItsMeshAndMixesItsClips() {
        bench().document.edit("Swap the levels", [](Draft& draft) {
            Lod& lod = draft.scenario.archetypes.front().lod;
            lod.level0.representation = Representation::Instanced;
            lod.level0.mesh = 2;
            lod.level0.blend = 1;
        });
        // As it sets off it is part idle and part walking.
        QVERIFY(stepsUntil([&] { return frame().find(guard)->velocity.x > 0; }));
        const Tick settingOff = frame().tick;
        const auto drawn = [&] {
            outlineOfGuard();
            RenderLevelPicker picker;
            return arrangeCrowd(bench().view, picker.pick(bench().view)).models.begin()->second;
        };
        QCOMPARE(drawn()[2].at(0).mix.weights[0], 1.0F);
        bench().document.history().undo();
        QVERIFY(reaches(bench(), settingOff));
        QCOMPARE_GT(drawn()[0].at(0).mix.weights[1], 0.0F);
    }

    void aMissingModelIsAProblemAndAFigureUntilItsFileAppears() {
        std::filesystem::remove(scratch_.path("guard.glb"));
        bench().document.edit("Choose a figure", [](Draft& draft) {
            Appearance& appearance = draft.scenario.archetypes.front().appearance;
            appearance.figure = Figure::Beast;
            appearance.model.value().rotation = 1;
        });
        const auto isListed = [&] {
            return std::ranges::any_of(bench().checker.review().findings, [](const Finding& finding) {
                return finding.problem.place == "archetypes.guard.appearance.model.file";
            });
        };
        const auto look = [&] {
            outlineOfGuard();
            RenderLevelPicker picker;
            return *picker.pick(bench().view).front().appearance;
        };
        QTRY_VERIFY_WITH_TIMEOUT(isListed(), patienceMilliseconds);
        QVERIFY(!look().model && look().figure == Figure::Beast && outlineOfGuard().isValid());
        copyModel();
        QTRY_VERIFY_WITH_TIMEOUT(!isListed(), patienceMilliseconds);
        QVERIFY(look().model);
    }

    void aModelIsChosenInThePanelAndMovesInThePreview() {
        bench().document.select(ObjectId{ObjectKind::Archetype, 1});
        user_->type("findField", "appearance");
        user_->answer<QFileDialog>([&] { user_->click(user_->shown("appearance.model"), {6, 8}); },
                                   [&](QFileDialog& dialog) {
                                       auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
                                       name->setCompleter(nullptr);
                                       QTest::keyClicks(name, fromPath(scratch_.path("guard.glb")));
                                       QTest::keyClick(name, Qt::Key_Return);
                                   });
        const ModelSpec spec = user_->scenario().archetypes[1].appearance.model.value();
        QVERIFY(spec.file == FilePath{scratch_.path("guard.glb")});
        QTRY_VERIFY_WITH_TIMEOUT(bench().document.models().find(spec), patienceMilliseconds);
        // Below its caption.
        const auto portrait = [&] { return user_->shown("preview").grab({8, 24, 116, 90}).toImage(); };
        const QImage first = portrait();
        QTRY_VERIFY_WITH_TIMEOUT(portrait() != first, patienceMilliseconds);
    }

    void aWallCastsAShadowAndEachKindOfGroundHasItsOwnColour() {
        QVERIFY(opensMap(R"("bounds": [-30, -20, 30, 20],
          "obstacles": [{"polygon": [[-20, -10], [-19, -10], [-19, 10], [-20, 10]], "height": 8}],
          "bridges": [{"from": [3, 15, 1], "to": [17, 15, 1], "width": 4}],
          "areas": [{"kind": "water", "polygon": [[5, -20], [15, -20], [15, 20], [5, 20]]}])"));
        // The shadow reaches 10 m to the east-north-east, which is 8.9 m east.
        const std::vector<QColor> seen = coloursAt({{-23, 3}, {-11.5, 3}, {-8.5, 3}, {11, 3}, {11, 15}});
        QCOMPARE_LT(seen[1].value(), 0.75 * seen[0].value());
        QCOMPARE_GT(seen[2].value(), 0.85 * seen[0].value());
        QVERIFY(seen[0].hue() > 60 && seen[0].hue() < 140);
        QVERIFY(seen[3].hue() > 185 && seen[3].hue() < 220);
        QVERIFY(seen[4].hue() > 20 && seen[4].hue() < 40);
    }

    void aLowHillShowsFromAbove() {
        std::string samples;
        for (int index = 0; index < 101 * 101; ++index) {
            const auto [row, column] = std::div(index, 101);
            const double share = saturate(std::hypot(row - 50, column - 50) / 40);
            const auto sample = static_cast<unsigned>(32767 * (1 + std::cos(std::numbers::pi * share)));
            samples += {static_cast<char>(sample & 255U), static_cast<char>(sample >> 8U)};
        }
        scratch_.write("hill.r16", samples);
        QVERIFY(opensMap(R"("terrain": {"file": "hill.r16", "size": [100, 100], "heightRange": [0, 7]})"));
        const std::vector<QColor> seen = coloursAt({{32, 41}, {68, 59}, {51, 51}, {95, 5}});
        QCOMPARE_GT(seen[0].value(), 1.3 * seen[1].value());
        QCOMPARE_GT(seen[2].red(), 1.3 * seen[3].red());

        // From far away it takes few triangles, which still cover every square metre once.
        const TerrainMesh& terrain = *bench().view.map().terrain;
        const std::vector<std::uint32_t> indices =
            terrain.indicesFor(terrain.stridesFor(bench().view.camera()));
        QCOMPARE_LT(indices.size(), std::size_t{6} * 100 * 100 / 8);
        double area = 0;
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            const auto corner = [&](int offset) { return terrain.vertices()[indices[first + offset]]; };
            area += std::abs(QVector3D::crossProduct(corner(1) - corner(0), corner(2) - corner(0)).z()) / 2;
        }
        QCOMPARE(area, 100.0 * 100);
    }

    void aLevelHasItsOwnColoursAndTextures() {
        QImage halves(16, 16, QImage::Format_RGB32);
        halves.fill(Qt::blue);
        QPainter(&halves).fillRect(0, 0, 16, 8, Qt::yellow);
        QVERIFY(halves.save(fromPath(scratch_.path("halves.png"))));
        scratch_.write("yard.mtl", "newmtl rug\nmap_Kd halves.png\nnewmtl tiles\nKd 0.8 0 0\n");
        scratch_.write(
            "yard.obj",
            "mtllib yard.mtl\nv 0 0 0\nv 10 0 0\nv 10 0 -10\nv 0 0 -10\nv 20 0 0\nv 20 0 -10\n"
            "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl rug\nf 1/1 2/2 3/3 4/4\nusemtl tiles\nf 2 5 6 3\n");
        QVERIFY(opensMap(R"("meshes": [{"file": "yard.obj"}])"));
        const std::vector<QColor> seen = coloursAt({{5, 7.5}, {5, 2.5}, {15, 5}});
        QVERIFY(std::abs(seen[0].hue() - 60) < 8);
        QCOMPARE(seen[1].hue(), 240);
        QCOMPARE(seen[2].hue(), 0);
    }
};

const tests::Suite looksSuite(tests::run<LooksTest, QApplication>);

} // namespace muster::editor

#include "looks_test.moc"
