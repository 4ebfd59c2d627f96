// An archetype's model goes wherever the archetype does, and changes no run.
#include "tests/suite.h"
#include "tests/workspace.h"

#include <QDirIterator>

using muster::tests::Finished;

class ModelsTest : public QObject {
    Q_OBJECT

    muster::tests::Workspace space_;

    void writeDuel(const QString& name, const QByteArray& appearance) const {
        space_.write(name, R"({"format": "muster.scenario", "version": 1, "map": {"bounds": [0, 0, 20, 20]},
          "archetypes": {"guard": {"attack": {"damage": 30}, "appearance": )" +
                               appearance + R"(}, "heir": {"inherits": "guard"}},
          "agents": [{"archetype": "guard", "position": [5, 5], "goal": [9, 5]},
                     {"archetype": "heir", "team": 1, "position": [8, 5]}]})");
    }
    QString hashOf(const QString& arguments) const {
        return space_.muster(arguments + " --json")["hash"].toString();
    }

private Q_SLOTS:
    void init() {
        QFile model(MUSTER_SOURCE_DIR "/resources/scenarios/models/swordsman.glb");
        QVERIFY(model.open(QFile::ReadOnly));
        space_.write("game/art/guard.glb", model.readAll());
        writeDuel("game/plain.json", "{}");
        writeDuel("game/dressed.json",
                  R"({"figure": "rider", "model": {"file": "art/guard.glb", "walkClip": "walk"}})");
    }

    void everyKindOfFileRunsTheSameWithItsModelGone() {
        const QString hash = hashOf("run game/plain.json --ticks 60");
        QVERIFY(!hash.isEmpty());
        QCOMPARE(hashOf("run game/dressed.json --ticks 60 --record a.rec"), hash);
        VERIFY_EXIT(space_.muster("run game/dressed.json --ticks 20 --save a.save"), 0);
        VERIFY_EXIT(space_.muster("export game/dressed.json --target pack --out a.pack"), 0);
        QCOMPARE(space_.muster("validate a.pack --json")["problems"].toArray().size(), 0);
        QVERIFY(QFile::remove(space_.path("game/art/guard.glb")));
        for (const char* arguments : {"run game/dressed.json --ticks 60", "run a.pack --ticks 60",
                                      "run a.save --ticks 40", "replay a.rec"}) {
            QCOMPARE(hashOf(arguments), hash);
        }
    }

    void validateWarnsOfAMissingOrDamagedModel() {
        QCOMPARE(space_.muster("validate game/dressed.json --json")["problems"].toArray().size(), 0);
        space_.write("game/art/guard.glb", space_.read("game/art/guard.glb").first(5000));
        const Finished damaged = space_.muster("validate game/dressed.json");
        VERIFY_EXIT(damaged, 0);
        VERIFY_HAS(damaged.err, "archetypes.guard.appearance.model.file");
        VERIFY_HAS(damaged.err, "guard.glb: is cut short");
        QVERIFY(QFile::remove(space_.path("game/art/guard.glb")));
        QCOMPARE(space_.muster("validate game/dressed.json --json")["problems"].toArray().size(), 1);
    }

    void aTableNamesAModelAsItsScenarioDoes() {
        const Finished table = space_.muster("table game/dressed.json");
        QCOMPARE(table.out.count(",art/guard.glb,"), 2);
        const QJsonValue row = space_.muster("table game/dressed.json --json")["archetypes"][0];
        QCOMPARE(row["appearance.model.file"].toString(), "art/guard.glb");
        space_.write("all.csv", table.out.toUtf8());
        QCOMPARE(space_.muster("table game/dressed.json --apply all.csv --out same.json --json")["changed"],
                 0);
        VERIFY_EXIT(space_.muster("table game/plain.json --apply all.csv --out new.json"), 0);
        QCOMPARE(space_.read("new.json"), space_.read("same.json"));
        QCOMPARE(space_.read("new.json").count(R"("game/art/guard.glb")"), 1);
    }

    void everyEngineIsToldOfIt() {
        for (const QString target : {"unreal", "unity", "godot"}) {
            VERIFY_EXIT(space_.muster(QString("export game/dressed.json --target %1 --out %1").arg(target)),
                        0);
            bool isNamed = false;
            for (QDirIterator files(space_.path(target), QDir::Files, QDirIterator::Subdirectories);
                 files.hasNext();) {
                isNamed = space_.read(files.next()).contains("art/guard.glb") || isNamed;
            }
            QVERIFY2(isNamed, qPrintable(target));
        }
    }
};

const muster::tests::Suite modelsSuite(muster::tests::run<ModelsTest>);
#include "models_test.moc"
