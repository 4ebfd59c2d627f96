// The C# binding, its safe layer and the Unity package, under Mono and against the real library.
#include "tests/suite.h"
#include "tests/workspace.h"

#include <QRegularExpression>

using namespace muster::tests;

namespace {

/// Quoted for a command line.
QString inSource(const QString& path) {
    return "\"" MUSTER_SOURCE_DIR "/" + path + "\" ";
}

} // namespace

class CSharpTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        if (MUSTER_SANITIZED != 0) {
            QSKIP("Mono cannot load a library that needs ASan");
        }
        qputenv("LD_LIBRARY_PATH", MUSTER_LIBRARY_DIR);
        VERIFY_EXIT(
            space_.muster("export " + inSource("tests/csharp/yard.json") + "--target pack --out yard.pack"),
            0);
        // As an assembly of its own, so that the programs below reach only what is public.
        VERIFY_EXIT(space_.run("mcs -warnaserror -unsafe -target:library -out:Muster.Runtime.dll " +
                               inSource("csharp/Muster/*.cs")),
                    0);
    }

    void theBindingIsUpToDate() { VERIFY_EXIT(space_.run(generator_ + "--check"), 0); }

    void aChangeToTheHeaderMakesItStale() {
        space_.write("grown.h",
                     header().replace("    int32_t variable_count;\n",
                                      "    int32_t variable_count;\n    float tide; /* A < B. */\n"));
        const Finished check = space_.run(generator_ + "--header grown.h --check");
        VERIFY_EXIT(check, 1);
        VERIFY_HAS(check.err, "Native.g.cs is stale");
        VERIFY_EXIT(space_.run(generator_ + "--header grown.h --out Grown.cs"), 0);
        VERIFY_HAS(space_.read("Grown.cs"), "/// <summary>A &lt; B.</summary>\n        public float Tide;\n");
    }

    void whatCannotBeBoundIsRefused() {
        // The size of a long differs between systems.
        space_.write("odd.h", "long muster_odd(void);\n" + header());
        const Finished refused = space_.run(generator_ + "--header odd.h --out Odd.cs");
        VERIFY_EXIT(refused, 2);
        VERIFY_HAS(refused.err, "odd.h: line 1: long has no C# type");
    }

    void theCCompilerAgreesWithEveryLayoutAndConstant() {
        VERIFY_EXIT(compile("layout.exe", inSource("tests/csharp/PrintLayout.cs")), 0);
        const Finished layout = space_.run("mono layout.exe " + inSource(headerPath_));
        VERIFY_EXIT(layout, 0);
        QCOMPARE(layout.out.count("CHECK_STRUCT(muster_"), header().count("typedef struct "));
        VERIFY_HAS(layout.out, "CHECK_FIELD(muster_event, amount, 24, 4, 1)");
        space_.write("layout.c", layout.out.toUtf8());
        VERIFY_EXIT(space_.run("cc -std=c11 -fsyntax-only layout.c -I" + inSource("core/api/include")), 0);
    }

    void theSafeLayerPassesItsChecks() {
        // Without -unsafe, which a game that keeps to this layer does not need.
        VERIFY_EXIT(compile("safe.exe", checks_ + inSource("tests/csharp/SafeLayerChecks.cs")), 0);
        VERIFY_EXIT(space_.run("mono --debug safe.exe yard.pack"), 0);
        QCOMPARE(space_.muster("replay --json \"bataille é 戦.rec\"")["tick"], 12);
        QCOMPARE(space_.muster("replay --json recent.rec")["tick"], 12);
    }

    void theExamplePlaysToTheHashThatCGives() {
        VERIFY_EXIT(space_.muster("export " + inSource("examples/base_defence/base_defence.json") +
                                  "--target pack --out base_defence.pack"),
                    0);
        const Finished both =
            space_.run(inSource("tests/csharp/play_both") + inSource("csharp") +
                       inSource("core/api/include") + "\"" MUSTER_LIBRARY_DIR "\" base_defence.pack");
        VERIFY_EXIT(both, 0);
        QVERIFY2(both.out.contains(
                     QRegularExpression(R"(built 9 walls\n(.*\n)*.* [1-9]\d* hits, [1-9]\d* deaths)")),
                 qPrintable(both.out));
    }

    void theManualsProgramRuns() {
        const QString page = space_.read(MUSTER_SOURCE_DIR "/docs/csharp.md");
        space_.write("Manual.cs", page.section("```csharp\n", 1, 1).section("```", 0, 0).toUtf8());
        VERIFY_EXIT(compile("manual.exe", "Manual.cs"), 0);
        const Finished manual = space_.run("mono manual.exe yard.pack");
        VERIFY_EXIT(manual, 0);
        VERIFY_HAS(manual.out, "agent 0 is at 10, 0");
    }

    void theUnityPackageStepsAndDrawsAgainstStandIns() {
        VERIFY_EXIT(packageForUnity("unity.tgz"), 0);
        VERIFY_EXIT(space_.run("tar -xzf unity.tgz"), 0);
        VERIFY_EXIT(space_.run("mcs -warnaserror -unsafe -debug -r:System.Web.Extensions -out:unity.exe "
                               "-recurse:package/*.cs " +
                               checks_ + inSource("tests/csharp/UnityChecks.cs") +
                               inSource("tests/studio/unity/Unity*.cs")),
                    0);
        VERIFY_EXIT(space_.run("mono --debug unity.exe yard.pack"), 0);
    }

    void theUnityPackageDescribesEveryFile() {
        VERIFY_EXIT(packageForUnity("first.tgz"), 0);
        VERIFY_EXIT(packageForUnity("second.tgz"), 0);
        QCOMPARE(space_.read("first.tgz"), space_.read("second.tgz"));
        VERIFY_EXIT(space_.run("tar -xzf first.tgz"), 0);
        QCOMPARE(space_.readJson("package/package.json")["version"], MUSTER_VERSION);
        QCOMPARE(space_.readJson("package/Runtime/Muster.Runtime.asmdef")["allowUnsafeCode"], true);
        QCOMPARE(space_.readJson("package/Editor/Muster.Editor.asmdef")["includePlatforms"],
                 QJsonArray{"Editor"});
        QCOMPARE(space_.read("package/Third Party Notices.md"), "notices");

        // Unity passes over whatever has no .meta in a package that it cannot write to.
        QStringList assets = space_.run("find package -mindepth 1 -not -name *.meta").out.split('\n');
        assets.removeLast();
        QSet<QString> guids;
        for (const QString& asset : assets) {
            const QString guid = guidOf(asset);
            QVERIFY2(guid.size() == 32 && !guids.contains(guid), qPrintable(asset));
            guids.insert(guid);
        }
        // Games' scenes and packs refer to scripts by these, so they must never change.
        QCOMPARE(guidOf("package/Runtime/MusterRunner.cs"), "6f3673876cb47dfa09452765ceddf9dd");
        QCOMPARE(guidOf("package/Runtime/MusterPack.cs"), "e1863ad3992d5a17c81783cd9dfe4232");
        QCOMPARE(guidOf("package/Editor/MusterPackImporter.cs"), "a1ff62e78b1d6b97e4625c87368a9bdc");
    }

    void eachPlugInIsForItsOwnSystem() {
        VERIFY_EXIT(packageForUnity("plugins.tgz"), 0);
        VERIFY_EXIT(space_.run("tar -xzf plugins.tgz"), 0);
        static const QRegularExpression enabled(R"( +(\w+: \w*)\n +second:\n +enabled: 1\n)");
        for (const auto& [file, system, player] :
             {std::tuple{"libmuster.so", "Linux", "Linux64"}, std::tuple{"muster.dll", "Windows", "Win64"}}) {
            const QString path = QString("package/Plugins/%1/%2").arg(system, file);
            QCOMPARE(space_.read(path), file);
            const QString meta = space_.read(path + ".meta");
            QStringList platforms;
            for (const QRegularExpressionMatch& match : enabled.globalMatch(meta)) {
                platforms.append(match.captured(1));
            }
            QCOMPARE(platforms, (QStringList{"Editor: Editor", QString("Standalone: ") + player}));
            VERIFY_HAS(meta, QString("OS: %1\n").arg(system));
        }
    }

private:
    QByteArray header() const { return space_.read(MUSTER_SOURCE_DIR "/" + headerPath_); }

    Finished compile(const QString& program, const QString& sources) const {
        return space_.run(
            QString("mcs -warnaserror -debug -r:Muster.Runtime.dll -out:%1 %2").arg(program, sources));
    }

    /// Each library holds its own name, so that a swap shows.
    Finished packageForUnity(const QString& out) const {
        space_.write("given/linux", "libmuster.so");
        space_.write("given/windows", "muster.dll");
        space_.write("given/notices", "notices");
        return space_.run(inSource("packaging/unity_package") + "given/linux given/windows " + out +
                          " given/notices");
    }

    QString guidOf(const QString& asset) const {
        return QString(space_.read(asset + ".meta")).section("\nguid: ", 1).section('\n', 0, 0);
    }

    const QString headerPath_ = "core/api/include/muster/muster.h";
    const QString generator_ = inSource("tools/make_csharp.py");
    const QString checks_ = inSource("tests/csharp/Checks.cs");
    Workspace space_;
};

const Suite cSharpSuite(run<CSharpTest>);
#include "csharp_test.moc"
