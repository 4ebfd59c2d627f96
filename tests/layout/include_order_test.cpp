// Holds the product's folders to their include order.
#include "tests/suite.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

namespace {

/// A folder includes only from itself and those before it.
const QStringList folderOrder{"core/platform",      "core/base",        "core/math",
                              "core/jobs",          "core/state",       "core/ecs",
                              "core/scenario",      "core/world",       "core/bake",
                              "core/model",         "core/navigation",  "core/agents",
                              "core/movement",      "core/behavior",    "core/lod",
                              "core/sim",           "core/timeline",    "core/live",
                              "core/analysis",      "core/pack",        "core/save",
                              "core/export",        "core/open",        "core/authoring",
                              "core/trials",        "core/api",         "editor_ui/document",
                              "editor_ui/viewport", "editor_ui/tools",  "editor_ui/panels",
                              "editor_ui/debugger", "editor_ui/window", "app"};

/// A game is handed a finished world, so neither these nor anything that they use may include the baker.
const QStringList linkedByGames{"core/sim", "core/timeline", "core/api"};

/// Each file's text, by its path from the root.
using Sources = QMap<QString, QString>;

struct Include {
    QString file;
    QString header;
    bool isOurs = false;
};

QString folderOf(const QString& path) {
    return path.startsWith("app/") ? "app" : path.section('/', 0, 1);
}

QList<Include> includesIn(const Sources& sources) {
    static const QRegularExpression directive(R"(^\s*#\s*include\s*(["<])(.+?)[">])",
                                              QRegularExpression::MultilineOption);
    static const QRegularExpression ourFolders("^(core|editor_ui|app|tests)/");
    QList<Include> includes;
    for (const auto& [file, text] : sources.asKeyValueRange()) {
        for (const QRegularExpressionMatch& match : directive.globalMatch(text)) {
            const QString header = match.captured(2);
            const bool isQuoted = match.captured(1) == '"' && !header.endsWith(".moc");
            includes.append({file, header, isQuoted || header.contains(ourFolders)});
        }
    }
    return includes;
}

QStringList foldersInGames(const QList<Include>& includes) {
    QStringList folders = linkedByGames;
    for (qsizetype next = 0; next < folders.size(); ++next) {
        for (const Include& include : includes) {
            const QString used = folderOf(include.header);
            if (include.isOurs && folderOf(include.file) == folders[next] && !folders.contains(used) &&
                used != "core/bake") {
                folders.append(used);
            }
        }
    }
    return folders;
}

/// Empty if the include is allowed.
QString faultOf(const Include& include, const QStringList& inGames) {
    const QString user = folderOf(include.file);
    const QString used = folderOf(include.header);
    if (!include.isOurs) {
        return user.startsWith("core/") && include.header.startsWith('Q') ? "core has no Qt" : "";
    }
    if (!folderOrder.contains(used) || include.header.contains("..")) {
        return "not a product folder's path from the root";
    }
    if (folderOrder.indexOf(used) > folderOrder.indexOf(user)) {
        return "against the order";
    }
    return used == "core/bake" && inGames.contains(user) ? "a game would link the baker" : "";
}

QStringList faultsIn(const Sources& sources) {
    QStringList faults;
    for (const QString& file : sources.keys()) {
        if (!folderOrder.contains(folderOf(file))) {
            faults.append(file + ": its folder has no place in the order");
        }
    }
    const QList<Include> includes = includesIn(sources);
    const QStringList inGames = foldersInGames(includes);
    for (const Include& include : includes) {
        if (const QString fault = faultOf(include, inGames); !fault.isEmpty()) {
            faults.append(include.file + " includes " + include.header + ": " + fault);
        }
    }
    return faults;
}

Sources productSources() {
    const QDir root(MUSTER_SOURCE_DIR);
    Sources sources;
    for (const char* top : {"core", "editor_ui", "app"}) {
        QDirIterator files(root.filePath(top), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext()) {
            if (QFile file(files.next()); file.open(QFile::ReadOnly)) {
                sources[root.relativeFilePath(file.fileName())] = file.readAll();
            }
        }
    }
    return sources;
}

} // namespace

class IncludeOrderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theProductKeepsIt() {
        const Sources sources = productSources();
        QVERIFY(sources.contains("core/math/vec.h"));
        const QStringList faults = faultsIn(sources);
        QVERIFY2(faults.isEmpty(), qPrintable('\n' + faults.join('\n')));
    }

    // The order of folders keeps the types out. This keeps out flags and comments that stand in for them.
    void movementKnowsOnlyIntents() {
        const QRegularExpression word(R"(behaviou?r|brain|melee|attack|fight|\bshoot|weapon|enem(y|ies))",
                                      QRegularExpression::CaseInsensitiveOption);
        const Sources sources = productSources();
        QVERIFY(sources.value("core/behavior/behavior.h").contains(word));
        for (const auto& [file, text] : sources.asKeyValueRange()) {
            const QRegularExpressionMatch match = word.match(text);
            QVERIFY2(folderOf(file) != "core/movement" || !match.hasMatch(),
                     qPrintable(file + " speaks of " + match.captured()));
        }
    }

    // muster.h must stand alone, so it has its own lines for that.
    void onlyOneFolderKnowsTheSystemOrTheCompiler() {
        const QRegularExpression word(
            R"(#include <(sys/|unistd|fcntl|pthread|dlfcn|malloc|windows|io\.h)|\b(_WIN32|__linux__|__GNUC__|_MSC_VER)\b)"
            R"(|\bQ_OS_|gnu::|__attribute__|__builtin_|__int128|__declspec|\bM_PI\b|\x22/(dev|proc|tmp)/)");
        const Sources sources = productSources();
        QVERIFY(sources.value("core/platform/compiler.h").contains(word));
        for (const auto& [file, text] : sources.asKeyValueRange()) {
            const QRegularExpressionMatch match = word.match(text);
            QVERIFY2(folderOf(file) == "core/platform" || file.endsWith("/muster.h") || !match.hasMatch(),
                     qPrintable(file + " has " + match.captured()));
        }
    }

    void findsABreach_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("fault");
        QTest::newRow("upwards") << "core/math/a.h" << R"(#include "core/ecs/b.h")" << "against the order";
        QTest::newRow("brackets") << "core/sim/a.h" << "#include <app/b.h>" << "against the order";
        QTest::newRow("editor") << "editor_ui/tools/a.h" << R"(#include "editor_ui/panels/b.h")"
                                << "the order";
        QTest::newRow("relative") << "core/math/a.h" << R"(#include "../ecs/b.h")" << "from the root";
        QTest::newRow("qt") << "core/export/a.cpp" << "#include <QString>" << "core has no Qt";
        QTest::newRow("baker") << "core/sim/a.cpp" << R"(#include "core/bake/b.h")" << "link the baker";
        QTest::newRow("indirect") << "core/agents/a.cpp" << R"(#include "core/bake/b.h")" << "link the baker";
        QTest::newRow("new folder") << "core/weather/a.h" << "" << "no place in the order";
    }

    void findsABreach() {
        QFETCH(const QString, file);
        QFETCH(const QString, text);
        QFETCH(const QString, fault);
        const QStringList faults = faultsIn({{"core/sim/sound.h", R"(#include "core/agents/a.h")"},
                                             {"core/open/sound.h", R"(#include "core/bake/b.h")"},
                                             {file, text}});
        QCOMPARE(faults.size(), 1);
        QVERIFY2(faults[0].startsWith(file) && faults[0].endsWith(fault), qPrintable(faults[0]));
    }
};

const muster::tests::Suite includeOrderSuite(muster::tests::run<IncludeOrderTest>);
#include "include_order_test.moc"
