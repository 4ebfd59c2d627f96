#include "editor_ui/window/launch.h"

#include "core/base/files.h"
#include "editor_ui/document/folders.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/window/features.h"
#include "editor_ui/window/main_window.h"
#include "editor_ui/window/recent_files.h"
#include "editor_ui/window/start_guard.h"
#include "editor_ui/window/theme.h"

#include <QApplication>
#include <QBuffer>
#include <QEventLoop>
#include <QMessageBox>
#include <QTimer>

namespace muster::editor {
namespace {

/// Lets the window live until no work is left, or the window is closed.
void waitUntilIdle(Workbench& bench, const QWidget& window) {
    while (!bench.isSettled() && window.isVisible()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

/// Returns once it is attached, or has failed to.
void attachAtStart(Workbench& bench, const QWidget& window, const Launch& launch) {
    LiveGame& live = bench.debugger.live;
    live.attach(launch.game.value(), qEnvironmentVariable(tokenVariable).toStdString());
    while (live.phase() == LiveGame::Phase::Connecting && window.isVisible()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    // Each of these needs a tick that stands still.
    if (live.phase() == LiveGame::Phase::Attached &&
        (launch.tick || launch.agent || !launch.screenshot.empty())) {
        bench.playback.jumpTo(launch.tick.value_or(bench.run.lastTick()));
    }
}

Origin siegeSample() {
    return {samplesFolder() / "siege.json", false};
}

void openAtStart(Workbench& bench, const QWidget& window, const Launch& launch) {
    const Origin origin = startingFileOf(launch);
    bench.storage.open(origin);
    waitUntilIdle(bench, window);
    // The last file may have been damaged since, and nobody asked for it.
    if (launch.file.empty() && origin.writable && !bench.document.isOpen()) {
        bench.storage.open(siegeSample());
    }
}

/// Returns the errors that stopped it.
Problems reachStart(Workbench& bench, const QWidget& window, const Launch& launch) {
    Problems errors;
    const QObject scope;
    QObject::connect(&bench.storage, &Storage::failed, &scope,
                     [&](const QString& /*title*/, const Problems& problems) { errors = problems; });
    QObject::connect(&bench.run, &RunController::failed, &scope,
                     [&](const Problems& problems) { errors = problems; });
    QObject::connect(
        &bench.storage, &Storage::opened, &scope, [&] { bench.run.seek(launch.tick.value_or(0)); },
        Qt::SingleShotConnection);
    for (const OverlayId overlay : launch.overlays) {
        bench.view.show(overlay, true);
    }
    QObject::connect(&bench.debugger.live, &LiveGame::ended, &scope,
                     [&](const QString& /*title*/, const Problems& problems) { errors = problems; });
    if (launch.game) {
        attachAtStart(bench, window, launch);
    } else {
        openAtStart(bench, window, launch);
    }
    // A game that is followed never settles.
    if (!bench.debugger.live.follows()) {
        waitUntilIdle(bench, window);
    }
    if (hasErrors(bench.document.bakeProblems())) {
        return inFile(bench.document.origin().file, bench.document.bakeProblems());
    }
    if (const Tick first = bench.run.firstTick(); launch.tick && *launch.tick < first) {
        const QString cause = QString("the %1 starts at tick %2, so tick %3 cannot be reached")
                                  .arg(bench.run.replay() ? "recording" : "save")
                                  .arg(first)
                                  .arg(*launch.tick);
        return {{bench.document.origin().file, "--tick", cause.toStdString()}};
    }
    if (!launch.agent || !bench.run.frame()) {
        return errors;
    }
    if (const std::size_t agents = bench.run.frame()->agentsMade; indexOf(*launch.agent) >= agents) {
        const QString cause = QString("there is no agent %1; there are %2, and ids count from 0")
                                  .arg(indexOf(*launch.agent))
                                  .arg(agents);
        return {{bench.document.origin().file, "--select", cause.toStdString()}};
    }
    bench.document.select(*launch.agent);
    bench.view.frameSelection(*launch.agent);
    return errors;
}

void saveScreenshot(MainWindow& window, const std::filesystem::path& file) {
    QBuffer png;
    window.screenshot().save(&png, "PNG");
    writeFile(file, std::string_view(png.data().constData(), png.data().size()));
}

Graphics requireGraphics(const Launch& launch) {
    constexpr const char* cause = "the editor needs OpenGL 3.3, which this display does not offer";
    const StartGuard guard(cause);
    if (const std::optional<Graphics> graphics = prepareGraphics()) {
        return *graphics;
    }
    // Whoever started it from an icon sees no terminal. Nobody is watching a script, so the box times out.
    if (launch.screenshot.empty()) {
        QMessageBox box(QMessageBox::Critical, "Muster", QObject::tr("Muster cannot start: %1.").arg(cause));
        QTimer::singleShot(std::chrono::seconds(8), &box, &QDialog::reject);
        box.exec();
    }
    throw InputError({}, {}, cause);
}

} // namespace

Origin startingFileOf(const Launch& launch) {
    if (!launch.file.empty()) {
        return {std::filesystem::absolute(launch.file)};
    }
    const QStringList recent = launch.screenshot.empty() ? recentFiles() : QStringList();
    return recent.isEmpty() ? siegeSample() : Origin{toPath(recent.front())};
}

void runEditor(const Launch& launch) {
    const Graphics graphics = requireGraphics(launch);
    applyTheme();
    Workbench bench;
    MainWindow window(bench, graphics);
    window.show();
    const Problems errors = reachStart(bench, window, launch);
    if (!launch.screenshot.empty()) {
        if (!errors.empty()) {
            throw InputError(errors);
        }
        bench.document.guard().claim(launch.screenshot);
        // The first capture waits for the window to appear, which fixes the ground that overlays sample.
        window.viewport().capture();
        waitUntilIdle(bench, window);
        saveScreenshot(window, launch.screenshot);
    } else if (window.isVisible()) {
        // Edits that were lost matter more than a last file that no longer opens.
        const bool failedAsAsked =
            !errors.empty() && (!launch.file.empty() || launch.game || launch.agent || launch.tick);
        if (failedAsAsked || (!offerRecovery(window.shell()) && !errors.empty())) {
            window.notice().report(QObject::tr("Could not start as asked"), errors);
        }
        QApplication::exec();
    }
}

} // namespace muster::editor
