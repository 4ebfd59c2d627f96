// Brings map files into the real window.
#include "core/authoring/shapes.h"
#include "core/world/world.h"
#include "editor_ui/panels/import_dialog.h"
#include "tests/editor_ui/window_driver.h"
#include "tests/suite.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QLabel>

namespace muster::editor {

class ImportTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::unique_ptr<WindowDriver> user_;

    const Scenario& scenario() const { return user_->scenario(); }

    void importFile(const std::filesystem::path& file, const std::function<void(ImportDialog&)>& answer) {
        user_->answer<ImportDialog>([&] { user_->dropFile(file); }, answer);
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<WindowDriver>();
        user_->startEmptyField();
    }

    void cleanup() { user_.reset(); }

    void aDroppedGridIsPreviewedAndImported() {
        const std::filesystem::path file =
            scratch_.write("yard.map", "type octile\nheight 3\nwidth 4\nmap\n....\n.@..\n....\n");
        importFile(file, [](ImportDialog& dialog) {
            dialog.findChild<QDoubleSpinBox*>("Cell size")->setValue(5);
            QTRY_VERIFY(dialog.findChild<QLabel*>("importSize")->text().startsWith("20.0 m by 15.0 m"));
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        QVERIFY((user_->bench.view.frame()->battle->world->origin().xy() == Vec2d{10, 7.5}));

        user_->chooseFile("Ctrl+S", scratch_.path("yard.json"));
        QVERIFY(readFile(scratch_.path("yard.json"), limits::scenarioBytes).find(R"("file": "yard.map")") !=
                std::string::npos);

        scratch_.write("yard.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
        user_->takeTheOffer();
        QVERIFY((user_->bench.view.frame()->battle->world->origin().xy() == Vec2d{5, 2.5}));
    }

    void aRawHeightmapIsAskedItsShapeAndRowOrder() {
        // 64 by 16 samples, as many as 32 by 32, that rise along each row and down the file.
        std::string bytes;
        for (int sample = 0; sample < 64 * 16; ++sample) {
            const int height = sample % 64 * 500 + sample / 64 * 2000;
            bytes += {static_cast<char>(height), static_cast<char>(height >> 8)};
        }
        importFile(scratch_.write("unity.raw", bytes), [](ImportDialog& dialog) {
            const auto* size = dialog.findChild<QLabel*>("importSize");
            QTRY_VERIFY(size->text().startsWith("63.0 m by 15.0 m"));
            dialog.findChild<QComboBox*>("firstRow")->setCurrentIndex(1);
            dialog.findChild<QDoubleSpinBox*>("West edge")->setValue(-100);
            dialog.findChild<QDoubleSpinBox*>("columns")->setValue(32);
            QTRY_COMPARE(dialog.findChild<QDoubleSpinBox*>("rows")->value(), 32.0);
            dialog.findChild<QDoubleSpinBox*>("rows")->setValue(16);
            dialog.findChild<QDoubleSpinBox*>("Width")->setValue(126);
            QTest::keyClick(dialog.findChild<QDoubleSpinBox*>("Width"), Qt::Key_Return);
            QTRY_VERIFY(!dialog.isVisible());
        });
        const TerrainSource terrain = scenario().map.terrain.value();
        QVERIFY(terrain.columns == 64 && terrain.rows == 16 && terrain.firstRow == FirstRow::South);
        QVERIFY((user_->bench.view.frame()->battle->world->origin().xy() == Vec2d{-37, 15}));
    }

    void anFbxKeepsItsOwnUnitsUntilOthersAreTyped() {
        const std::string file = scratch_.write("yard.fbx", R"(
            GlobalSettings: { Properties70: { P: "UpAxis","","","",2 P: "UnitScaleFactor","","","",10 } }
            Objects: { Model: 2, "", "Mesh" { } Geometry: 1, "", "Mesh" {
                Vertices: *9 { a: 0,0,0,200,0,0,0,100,0 } PolygonVertexIndex: *3 { a: 0,1,-3 } } }
            Connections: { C: "OO",1,2 C: "OO",2,0 })");
        for (const bool typed : {false, true}) {
            importFile(file, [typed](ImportDialog& dialog) {
                const auto* size = dialog.findChild<QLabel*>("importSize");
                QTRY_VERIFY(size->text().startsWith("20.0 m by 10.0 m"));
                QCOMPARE(dialog.findChild<QComboBox*>("up")->currentText(), "From the file: Z");
                if (typed) {
                    dialog.findChild<QDoubleSpinBox*>("scale")->setValue(1);
                    QTRY_VERIFY(size->text().startsWith("200.0 m by 100.0 m"));
                }
                QTest::keyClick(dialog.findChild<QDoubleSpinBox*>("scale"), Qt::Key_Return);
            });
            QVERIFY(!scenario().map.meshes.back().up);
            QVERIFY(scenario().map.meshes.back().scale == (typed ? std::optional(1.0) : std::nullopt));
        }
        Scenario doubled = scenario();
        transformObjects(doubled, allObjects(doubled, ObjectKind::Mesh), {.scale = 2});
        QCOMPARE(doubled.map.meshes.front().scale.value(), 0.2);
    }

    void aTypedPathStartsAtTheScenariosFolder() {
        const std::string_view header = "type octile\nheight 1\nwidth 2\nmap\n";
        scratch_.write("open.map", std::string(header) + "..\n");
        const std::filesystem::path walled = scratch_.write("walled.map", std::string(header) + ".@\n");
        QVERIFY(opens(user_->bench, scratch_.write("grid.json", R"({"format": "muster.scenario", "version": 1,
            "map": {"grid": {"file": "open.map"}}})")));
        user_->bench.document.select(ObjectId{ObjectKind::Map});
        user_->settle();
        user_->type("grid.file", " walled.map ");
        QVERIFY(scenario().map.grid.value().file.path == walled);
    }

    void cancellingTheChoiceOfAModelChangesNothing() {
        user_->addPreset("pikeman");
        auto& present = *user_->window.findChild<QCheckBox*>("appearance.model");
        user_->answer<QFileDialog>([&] { present.click(); },
                                   [](QFileDialog& dialog) { QTest::keyClick(&dialog, Qt::Key_Escape); });
        QVERIFY(!present.isChecked() && !scenario().archetypes[0].appearance.model);
        QVERIFY(std::ranges::none_of(user_->window.findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().startsWith("Not applied");
        }));
    }
};

const tests::Suite importSuite(tests::run<ImportTest, QApplication>);

} // namespace muster::editor

#include "import_test.moc"
