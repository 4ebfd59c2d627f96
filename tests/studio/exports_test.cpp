// Each export, in its real consumer where there is one. The map is lopsided, so that a mirrored axis shows.
#include "tests/suite.h"
#include "tests/workspace.h"

#include <QRegularExpression>

using namespace muster::tests;

namespace {

/// A wall runs north from the south edge, and leaves a gap from y = 45 to 50. Agent 1 stands on a bridge.
const QString lopsided = MUSTER_SOURCE_DIR "/tests/studio/lopsided.json";

/// What Unreal's importer knows of a header: the type of each property of each struct, and each enum's names.
class UnrealTypes {
public:
    explicit UnrealTypes(const QString& header) {
        static const QRegularExpression block(R"((struct|enum class) (\w+)[^{]*\{(.*?)\n\};)",
                                              QRegularExpression::DotMatchesEverythingOption);
        static const QRegularExpression property(R"(UPROPERTY.*\n\t(\S+) (\w+))");
        static const QRegularExpression choice(R"((\w+),)");
        structs_["FVector"] = {{"X", "float"}, {"Y", "float"}, {"Z", "float"}};
        for (const QRegularExpressionMatch& type : block.globalMatch(header)) {
            for (const QRegularExpressionMatch& member : property.globalMatch(type.captured(3))) {
                structs_[type.captured(2)][member.captured(2)] = member.captured(1);
            }
            for (const QRegularExpressionMatch& name : choice.globalMatch(type.captured(3))) {
                enums_[type.captured(2)].append(name.captured(1));
            }
        }
    }

    /// Empty if they match field for field.
    QString mismatch(const QString& type, const QJsonValue& json) const {
        QString found;
        if (type.startsWith("TArray<") && json.isArray()) {
            for (const QJsonValue item : json.toArray()) {
                found += mismatch(type.sliced(7).chopped(1), item);
            }
        } else if (structs_.contains(type) && json.toObject().keys() == structs_[type].keys()) {
            for (const QString& name : json.toObject().keys()) {
                found += mismatch(structs_[type][name], json[name]);
            }
        } else if (!fits(type, json)) {
            found = type + ' ';
        }
        return found;
    }

private:
    bool fits(const QString& type, const QJsonValue& json) const {
        if (json.isString()) {
            return type == "FString" || type == "FName" || enums_[type].contains(json.toString());
        }
        return json.isBool() ? type == "bool"
                             : json.isDouble() &&
                                   (type == "float" || (type == "int32" && json.toDouble() == json.toInt()));
    }

    QMap<QString, QMap<QString, QString>> structs_;
    QMap<QString, QStringList> enums_;
};

QStringList leavesOf(const QJsonValue& json, const QString& path) {
    QStringList leaves;
    for (const QString& key : json.toObject().keys()) {
        leaves += json[key].isObject() ? leavesOf(json[key], path + key + '.') : QStringList{path + key};
    }
    return leaves;
}

} // namespace

class ExportsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { space_.write("lopsided.json", space_.read(lopsided)); }

    void godotLoadsIt() {
        VERIFY_EXIT(exportTo("godot", "game/muster"), 0);
        space_.write("game/project.godot", "config_version=4\n");
        space_.write("game/print.gd", space_.read(MUSTER_SOURCE_DIR "/tests/studio/godot/print_battle.gd"));
        const Finished godot =
            space_.run(QString(R"(env "HOME=%1" timeout 100 godot3-server --path game -s print.gd)")
                           .arg(space_.path("")));
        VERIFY_EXIT(godot, 0);
        VERIFY_HAS(godot.out + godot.err, "agent 110.00 0.00 -25.00 faces 0.87 -0.50\n"
                                          "agent 145.00 3.00 -40.00 faces -0.50 0.87\n");
        QCOMPARE(godot.out.count("\nagent "), 5);
        VERIFY_HAS(godot.out, "seed 9007199254740991\nname a \"b\"\n*/ ../c\nspeed 3.5\ngoal (120, 0, -47)\n"
                              "corner (128, 0, -20)\n");
    }

    void unitysClassesCompileAndHoldTheJson() {
        VERIFY_EXIT(exportTo("unity", "unity"), 0);
        VERIFY_EXIT(
            space_.run("mcs -warnaserror -r:System.Web.Extensions -out:print.exe unity/MusterBattle.cs "
                       "\"" MUSTER_SOURCE_DIR "/tests/studio/unity/UnityEngine.cs\" "
                       "\"" MUSTER_SOURCE_DIR "/tests/studio/unity/PrintBattle.cs\""),
            0);
        const Finished mono = space_.run("mono print.exe unity/muster_battle.json");
        QCOMPARE(mono.out + mono.err, "agent 110.00 0.00 25.00 faces 0.87 0.50\n"
                                      "agent 145.00 3.00 40.00 faces -0.50 -0.87\n"
                                      "seed 9007199254740991\norder AttackMove 120.00 0.00 47.00\n");
    }

    void unrealsTablesMatchItsHeader() {
        VERIFY_EXIT(exportTo("unreal", "unreal"), 0);
        const QString header = space_.read("unreal/MusterTypes.h");
        const UnrealTypes types(header);
        int tables = 0;
        static const QRegularExpression listed(R"(\| `(\w+\.json)` \| `(\w+)` \|)");
        for (const QRegularExpressionMatch& table :
             listed.globalMatch(QString(space_.read("unreal/MUSTER.md")))) {
            ++tables;
            VERIFY_HAS(header, "struct " + table.captured(2) + " : public FTableRowBase");
            const QJsonArray rows = space_.readJson("unreal/" + table.captured(1)).array();
            QSet<QString> names{"none"};
            for (const QJsonValue value : rows) {
                QJsonObject row = value.toObject();
                names.insert(row.take("Name").toString().toLower());
                QCOMPARE(types.mismatch(table.captured(2), row), "");
            }
            QVERIFY(!rows.empty());
            QCOMPARE(names.size(), rows.size() + 1);
        }
        QCOMPARE(tables, QDir(space_.path("unreal")).entryList({"*.json"}).size());
        QCOMPARE(types.mismatch("FMusterInterval", QJsonObject{{"Low", 1}}), "FMusterInterval ");

        const QJsonValue agent = space_.readJson("unreal/MusterAgents.json")[1];
        QCOMPARE(agent["Position"], (QJsonObject{{"X", 14500}, {"Y", -4000}, {"Z", 300}}));
        QCOMPARE(agent["Yaw"], 120);
        QCOMPARE(agent["Archetype"], "Pike_2");
        QCOMPARE(space_.readJson("unreal/MusterArchetypes.json")[0]["Move"]["Speed"], 350);
        QCOMPARE(space_.readJson("unreal/MusterSpawned.json").array().size(), 3);
    }

    void unrealsModuleLinksTheSdk() {
        VERIFY_EXIT(exportTo("unreal", "module"), 0);
        VERIFY_EXIT(space_.run("mcs -warnaserror -out:rules.exe module/MusterSdk.Build.cs "
                               "\"" MUSTER_SOURCE_DIR "/tests/studio/unreal/UnrealBuildTool.cs\""),
                    0);
        const auto rulesFor = [&](const QString& platform) {
            return space_.run("mono rules.exe module " + platform).out;
        };
        VERIFY_HAS(rulesFor("Mac"), "Muster has no SDK for Mac.");
        VERIFY_HAS(rulesFor("Win64"), "must hold one folder named muster-*-windows-x86_64, and has 0.");
        const QString onWindows = "module/muster-0.2.0-windows-x86_64/";
        const QString onLinux = "module/muster-0.2.0-linux-x86_64/";
        const QString notices = "THIRD-PARTY-NOTICES.txt";
        for (const QString& file :
             QStringList{onWindows + "lib/muster.lib", onWindows + "bin/muster.dll", onWindows + notices,
                         onLinux + "lib/libmuster.so.1", onLinux + notices}) {
            space_.write(file, "");
        }
        VERIFY_HAS(rulesFor("Linux"), "lacks " + onLinux + "lib/libmuster.so.");
        space_.write(onLinux + "lib/libmuster.so", "");

        const QString rules =
            "External\ninclude %1include\nlink %1lib/%2\ncopy %1%3/%4 to $(BinaryOutputDir)/%4\n"
            "copy %1%5 to $(BinaryOutputDir)/Muster-%5\n";
        QCOMPARE(rulesFor("Win64"), rules.arg(onWindows, "muster.lib", "bin", "muster.dll", notices));
        QCOMPARE(rulesFor("Linux"), rules.arg(onLinux, "libmuster.so", "lib", "libmuster.so.1", notices));

        const QString guide = space_.read("module/MUSTER.md");
        space_.write("start.cpp", guide.section("```cpp\n", 1).section("```", 0, 0).toUtf8());
        VERIFY_HAS(space_.read("start.cpp"), "muster_create_sim");
        VERIFY_EXIT(space_.run("c++ -fsyntax-only start.cpp \"-I" MUSTER_SOURCE_DIR "/core/api/include\""),
                    0);
    }

    void massBattleGetsOnlyPathsThatItKnows() {
        const Finished exported = exportTo("massbattle", "units");
        VERIFY_HAS(exported.err, R"(archetypes.Pike: would clash with "pike", so it is exported as Pike_2)");
        QCOMPARE(exported["problems"].toArray().size(), 3);
        QVERIFY(!exported["omitted"].toArray().empty());
        const QStringList files = QDir(space_.path("units")).entryList({"*.json"}, QDir::Files, QDir::Name);
        QCOMPARE(files, (QStringList{"Unit_Pike_2.json", "Unit__None.json", "Unit_a__b________c.json",
                                     "Unit_pike.json"}));
        static const QRegularExpression known(
            R"(^(Move\.(MovementModel|XY\.(MoveSpeed|MoveAcceleration|AcceptanceRadius|bStopActiveMovement)))"
            R"(|Collider\.(Radius|Height|Mass)|Health\.(Current|Maximum)|Damage\.(Damage|DmgRadius))"
            R"(|Attack\.(bEnable|Range|CoolDown|DurationPerRound|TimeOfHit))"
            R"(|LODShared\.RenderLOD\.Data[0-4]\.(ScreenSize|LODIndex|AnimBlendLevel))$)");
        const QJsonValue data =
            space_.readJson("units/Unit_pike.json")["params"]["create_spec"]["unit_data"]["Data"];
        QCOMPARE(leavesOf(data, "").filter(known), leavesOf(data, ""));
        QCOMPARE(data["Move"]["XY"]["MoveSpeed"], 350);
        QCOMPARE(data["Collider"]["Radius"], 50);
        QCOMPARE(data["Attack"]["Range"], 200);
    }

    void massBattleCopiesTheTemplateOfEachMoveModel() {
        space_.write("models.json",
                     R"({"format": "muster.scenario", "version": 1, "map": {"bounds": [0, 0, 9, 9]},
            "archetypes": {"HumanSoldier": {}, "Tank": {"move": {"model": "vehicle"}},
                           "Helicopter": {"move": {"model": "aircraft"}}}})");
        VERIFY_EXIT(space_.muster("export models.json --target massbattle --out models"), 0);
        for (const QString name : {"HumanSoldier", "Tank", "Helicopter"}) {
            QCOMPARE(
                space_.readJson("models/Unit_" + name + ".json")["params"]["create_spec"]["template_unit"],
                QString("/MassBattle/Demo/Agent/%1/AgentConfig_%1_RTS.AgentConfig_%1_RTS").arg(name));
        }
    }

    void oneTargetNeverReplacesAnother() {
        VERIFY_EXIT(exportTo("unreal", "both"), 0);
        const Finished second = exportTo("massbattle", "both");
        VERIFY_EXIT(second, 2);
        VERIFY_HAS(second.err, R"(holds "A Muster battle for Unreal")");
        QVERIFY(!space_.read("both/MusterAgents.json").isEmpty());
    }

    void givesTheSameBytesEachTime() {
        space_.write("elsewhere/copy.json", space_.read(lopsided));
        for (const QString target : {"pack", "unreal", "massbattle", "unity", "godot", "detour"}) {
            const QJsonArray files = exportTo(target, "first." + target)["files"].toArray();
            QDir(space_.path("cache")).removeRecursively();
            VERIFY_EXIT(
                space_.muster(QString("export elsewhere/copy.json --target %1 --out again.%1").arg(target)),
                0);
            QVERIFY(!files.empty());
            for (const QJsonValue file : files) {
                const QByteArray first = space_.read(file.toString());
                QVERIFY2(!first.isEmpty() &&
                             first == space_.read(file.toString().replace("first.", "again.")),
                         qPrintable(file.toString()));
            }
        }
    }

    void replacesItsOwnFilesOrNone() {
        VERIFY_EXIT(exportTo("massbattle", "kept"), 0);
        space_.write("kept/mine.txt", "mine");
        const QByteArray before = space_.read("kept/Unit_pike.json");
        space_.write("changed.json", space_.read(lopsided).replace("3.5", "4").replace("None", "late"));
        const QString again = "export changed.json --target massbattle --out kept";

        QVERIFY(QDir(space_.path("kept")).mkdir("Unit_late.json"));
        VERIFY_EXIT(space_.muster(again), 2);
        QCOMPARE(space_.read("kept/Unit_pike.json"), before);
        QVERIFY(QDir(space_.path("kept")).rmdir("Unit_late.json"));

        VERIFY_EXIT(space_.muster(again), 0);
        QVERIFY(space_.read("kept/Unit_pike.json") != before);
        QCOMPARE(QDir(space_.path("kept"))
                     .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot, QDir::Name),
                 (QStringList{"MUSTER.md", "Unit_Pike_2.json", "Unit_a__b________c.json", "Unit_late.json",
                              "Unit_pike.json", "mine.txt"}));
    }

    void deletesNothingOutsideItsFolder() {
        VERIFY_EXIT(exportTo("massbattle", "listed"), 0);
        // On Windows the last two lead out of the folder too.
        const QStringList names{"../precious.txt", "..\\precious.txt", "C:precious.txt"};
        for (const QString& name : names) {
            space_.write("listed/" + name, "mine");
            space_.write("listed/MUSTER.md", space_.read("listed/MUSTER.md") + "- " + name.toUtf8() + '\n');
        }
        VERIFY_EXIT(exportTo("massbattle", "listed"), 0);
        for (const QString& name : names) {
            QCOMPARE(space_.read("listed/" + name), "mine");
        }
    }

private:
    Finished exportTo(const QString& target, const QString& out) const {
        return space_.muster(QString("export lopsided.json --json --target %1 --out %2").arg(target, out));
    }

    Workspace space_;
};

const Suite exportsSuite(run<ExportsTest>);
#include "exports_test.moc"
