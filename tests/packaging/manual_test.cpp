// The manual's links, in the repository and as it is installed.
#include "tests/suite.h"
#include "tests/workspace.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QUrl>

using namespace muster::tests;

namespace {

QStringList filesUnder(const QString& folder, const QString& pattern) {
    QStringList files;
    for (QDirIterator walk(folder, {pattern}, QDir::Files, QDirIterator::Subdirectories); walk.hasNext();) {
        files.append(QDir::cleanPath(walk.next()));
    }
    return files;
}

QString contentOf(const QString& path) {
    QFile file(path);
    return file.open(QFile::ReadOnly | QFile::Text) ? QString::fromUtf8(file.readAll()) : QString();
}

/// Without its blocks of code, whose brackets and comments look like links and headings.
QString proseOf(const QString& page) {
    static const QRegularExpression codeBlock("(?s)```.*?```");
    return contentOf(page).remove(codeBlock);
}

/// As GitHub makes them, except that a repeated heading gets no number: a link to one would be fragile.
QStringList anchorsOf(const QString& page) {
    static const QRegularExpression heading("(?m)^#+ (.*)$");
    static const QRegularExpression punctuation(R"([^\p{L}\p{N}_ -])");
    const QString prose = proseOf(page);
    QStringList anchors;
    for (const QRegularExpressionMatch& match : heading.globalMatch(prose)) {
        anchors.append(match.captured(1).toLower().remove(punctuation).replace(' ', '-'));
    }
    return anchors;
}

struct PageLink {
    /// Absolute.
    QString file;
    QString anchor;
    QString asWritten;
};

/// Pictures too, but nothing on the web.
QList<PageLink> localLinksOf(const QString& page) {
    static const QRegularExpression inlineCode("`[^`]*`");
    static const QRegularExpression target(R"(\]\(([^)\s]+))");
    const QString prose = proseOf(page).remove(inlineCode);
    QList<PageLink> links;
    for (const QRegularExpressionMatch& match : target.globalMatch(prose)) {
        const QUrl url = QUrl::fromLocalFile(page).resolved(QUrl(match.captured(1)));
        if (url.isLocalFile()) {
            links.append({url.toLocalFile(), url.fragment(), match.captured(1)});
        }
    }
    return links;
}

/// A line for each, or nothing.
QString brokenLinksOf(const QStringList& pages) {
    QStringList broken;
    for (const QString& page : pages) {
        for (const PageLink& link : localLinksOf(page)) {
            if (!QFileInfo::exists(link.file) ||
                (!link.anchor.isEmpty() && !anchorsOf(link.file).contains(link.anchor))) {
                broken.append(QFileInfo(page).fileName() + ": " + link.asWritten);
            }
        }
    }
    return broken.join('\n');
}

/// Those of `files` that none of `pages` links to.
QStringList unlinkedAmong(QStringList files, const QStringList& pages) {
    for (const QString& page : pages) {
        for (const PageLink& link : localLinksOf(page)) {
            files.removeAll(link.file);
        }
    }
    return files;
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        VERIFY_EXIT(space_.run("cmake --install \"" MUSTER_BUILD_DIR "\" --component runtime --prefix sdk"),
                    0);
        QVERIFY(QFileInfo::exists(installed_ + "/docs/README.md"));
    }

    void findsABrokenLinkPictureOrAnchor() {
        space_.write("sample/b.md", "# A game's `rules`\n```sh\n# comment\n```\n");
        space_.write("sample/a.md", "## Top\n[up](#top), [two\nlines](b.md#a-games-rules), `f[0](x)`,\n"
                                    "[web](https://example.org), [`page`](c.md), ![picture](c.png),\n"
                                    "[own](#end), [code](b.md#comment)\n");
        QCOMPARE(brokenLinksOf({space_.path("sample/a.md")}),
                 "a.md: c.md\na.md: c.png\na.md: #end\na.md: b.md#comment");
    }

    void theRepositorysLinksWork() {
        const QStringList pages =
            QStringList{MUSTER_SOURCE_DIR "/README.md", MUSTER_SOURCE_DIR "/CHANGELOG.md",
                        MUSTER_SOURCE_DIR "/CONTRIBUTING.md"} +
            filesUnder(MUSTER_SOURCE_DIR "/docs", "*.md") + filesUnder(MUSTER_SOURCE_DIR "/examples", "*.md");
        const QString broken = brokenLinksOf(pages);
        QVERIFY2(broken.isEmpty(), qPrintable(broken));
        const QStringList unused = unlinkedAmong(filesUnder(MUSTER_SOURCE_DIR "/docs/images", "*"), pages);
        QVERIFY2(unused.isEmpty(), qPrintable(unused.join('\n')));
    }

    void theInstalledLinksWork() {
        const QString broken = brokenLinksOf(filesUnder(space_.path("sdk"), "*.md"));
        QVERIFY2(broken.isEmpty(), qPrintable(broken));
    }

    void theFrontPageListsEveryInstalledPage() {
        const QString front = installed_ + "/docs/README.md";
        QStringList unlisted = unlinkedAmong(filesUnder(installed_ + "/docs", "*.md"), {front});
        unlisted.removeAll(front);
        QVERIFY2(unlisted.isEmpty(), qPrintable(unlisted.join('\n')));
    }

    void nothingInstalledAsksForTheDevScript() {
        QStringList asking;
        for (const QString& file : filesUnder(installed_, "*")) {
            if (!file.endsWith(".png") && contentOf(file).contains("./dev")) {
                asking.append(QDir(installed_).relativeFilePath(file));
            }
        }
        QVERIFY2(asking.isEmpty(), qPrintable(asking.join('\n')));
    }

private:
    Workspace space_;
    const QString installed_ = space_.path("sdk/share/doc/muster");
};

const Suite manualSuite(run<ManualTest>);
#include "manual_test.moc"
