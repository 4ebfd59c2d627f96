// Drives the real window with simulated mouse and key input. Every click goes through the window, so a widget
// that is hidden or covered is missed.
#pragma once

#include "editor_ui/window/main_window.h"
#include "editor_ui/window/theme.h"
#include "tests/editor_ui/fixtures.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QProcess>
#include <QPushButton>
#include <QScrollArea>
#include <QTabBar>
#include <QTimer>

namespace muster::editor {

/// Sets the application up as the editor does, but with Qt's own dialogs, which a test can drive. Later calls
/// do nothing more.
inline Graphics prepareApplication() {
    static const Graphics graphics = [] {
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        const Graphics found = prepareGraphics().value();
        applyTheme();
        return found;
    }();
    return graphics;
}

/// Runs the editor as a program of its own, with `settings` in its environment. Gives its status and its
/// output.
inline std::pair<int, QString> runProgram(const QStringList& arguments, const QStringList& settings = {}) {
    QProcess program;
    program.setProcessChannelMode(QProcess::MergedChannels);
    program.start("env", settings + QStringList{MUSTER_EDITOR} + arguments);
    program.waitForFinished(patienceMilliseconds);
    return {program.exitStatus() == QProcess::NormalExit ? program.exitCode() : -1, program.readAll()};
}

class WindowDriver {
public:
    explicit WindowDriver(Graphics graphics = prepareApplication()) : window(bench, graphics) {
        window.show();
        activate(window);
    }

    Workbench bench;
    MainWindow window;

    const Scenario& scenario() const { return bench.document.scenario(); }
    void settle() const {
        QVERIFY(settles(bench));
        QCoreApplication::processEvents();
    }

    /// The one of that name that is on show. Forms of several kinds have fields of the same name.
    template <typename Widget = QWidget>
    Widget& shown(const QString& name) const {
        for (Widget* widget : window.findChildren<Widget*>(name)) {
            if (widget->isVisible()) {
                return *widget;
            }
        }
        throw std::runtime_error("nothing on show is named " + name.toStdString());
    }

    /// There is no window manager to pass the focus on.
    static void activate(QWidget& top) {
        QVERIFY(QTest::qWaitForWindowExposed(&top));
        // The X server may yet report that a popup took the focus.
        QGuiApplication::sync();
        top.activateWindow();
        QGuiApplication::sync();
        QTRY_COMPARE(QApplication::activeWindow(), &top);
    }

    void press(const char* keys) {
        const QKeyCombination key = QKeySequence(keys)[0];
        QTest::keyClick(window.windowHandle(), key.key(), key.keyboardModifiers());
        settle();
    }
    void click(const QWidget& widget, QPoint where) {
        QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {}, widget.mapTo(&window, where));
        settle();
    }
    void click(const QWidget& widget) { click(widget, widget.rect().center()); }
    void clickRow(const QAbstractItemView& view, const QModelIndex& row) {
        click(*view.viewport(), view.visualRect(row).center());
    }

    void clickTab(const QString& title) {
        for (const QTabBar* bar : window.findChildren<QTabBar*>()) {
            for (int tab = 0; bar->isVisible() && tab < bar->count(); ++tab) {
                if (bar->tabText(tab) == title) {
                    click(*bar, bar->tabRect(tab).center());
                }
            }
        }
    }

    /// Saves a picture for the manual, if MUSTER_PICTURES names a folder for it.
    void illustrate(const QString& name) {
        if (const QString folder = qEnvironmentVariable("MUSTER_PICTURES"); !folder.isEmpty()) {
            QVERIFY(finishesAllWork(bench));
            QTRY_VERIFY_WITH_TIMEOUT(bench.checker.isCurrent(), patienceMilliseconds);
            QVERIFY(window.screenshot().save(folder + '/' + name + ".png"));
        }
    }

    /// Replaces the text of a field or a tool's option, and presses Enter.
    void type(const QString& name, const QString& text) {
        QWidget& editor = shown(name);
        // What was typed last may have moved it.
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        for (QWidget* holder = &editor; holder != nullptr; holder = holder->parentWidget()) {
            if (auto* form = qobject_cast<QScrollArea*>(holder)) {
                form->ensureWidgetVisible(&editor);
            }
        }
        click(editor, {8, editor.height() / 2});
        QTRY_VERIFY2(editor.hasFocus(), qPrintable(name));
        press("Ctrl+A");
        QTest::keyClicks(QApplication::focusWidget(), text);
        press("Return");
    }

    void choose(const QString& name, const QString& choice) {
        auto& box = shown<QComboBox>(name);
        click(box);
        // By the arrows, since Qt joins letters that are typed soon after those of the last choice.
        QTest::keyClick(box.view(), Qt::Key_Home);
        for (int row = 0; row < box.findText(choice); ++row) {
            QTest::keyClick(box.view(), Qt::Key_Down);
        }
        QTest::keyClick(box.view(), Qt::Key_Return);
        QCOMPARE(box.currentText(), choice);
        activate(window);
        settle();
    }

    /// Does `cause`, and answers the dialog or the menu that it opens.
    template <typename Popup>
    void answer(const std::function<void()>& cause, const std::function<void(Popup&)>& reply) {
        bool answered = false;
        QTimer watch;
        watch.callOnTimeout([&] {
            constexpr bool isMenu = std::is_same_v<Popup, QMenu>;
            if (auto* popup = dynamic_cast<Popup*>(isMenu ? QApplication::activePopupWidget()
                                                          : QApplication::activeModalWidget())) {
                watch.stop();
                if (!isMenu) {
                    activate(*popup);
                }
                reply(*popup);
                answered = !popup->isVisible();
                popup->close();
            }
        });
        watch.start(10);
        cause();
        QVERIFY(answered);
        activate(window);
        settle();
    }

    void chooseFile(const char* keys, const std::filesystem::path& file) {
        answer<QFileDialog>([&] { press(keys); },
                            [&](QFileDialog& dialog) {
                                auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
                                // Its list of completions would take the keys that follow.
                                name->setCompleter(nullptr);
                                name->selectAll();
                                QTest::keyClicks(name, fromPath(file));
                                QTest::keyClick(name, Qt::Key_Return);
                            });
    }

    QString noticeText() const { return window.notice().findChild<QPlainTextEdit*>()->toPlainText(); }
    /// Waits for a notice, and clicks its first button.
    void takeTheOffer() {
        QTRY_VERIFY_WITH_TIMEOUT(window.notice().isVisible(), patienceMilliseconds);
        settle();
        click(*window.notice().findChild<QPushButton*>());
    }

    /// On the viewport.
    void dropFile(const std::filesystem::path& file) const {
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(fromPath(file))});
        QDropEvent event({50, 50}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&window.viewport().surface(), &event);
        QCoreApplication::processEvents();
    }

    /// A new scenario, seen from above.
    void startEmptyField() {
        press("Ctrl+N");
        press("T");
        QVERIFY(bench.document.isOpen());
    }

    void addPreset(const QString& name) {
        answer<QMenu>(
            [&] { click(shown("add button")); },
            [&](QMenu& menu) {
                const QList<QAction*> entries = menu.actions();
                QTest::mouseClick(
                    &menu, Qt::LeftButton, {},
                    menu.actionGeometry(*std::ranges::find(entries, name, &QAction::text)).center());
            });
    }

    /// Through the command search.
    void command(const QString& words) {
        answer<QDialog>([&] { press("Ctrl+K"); },
                        [&](QDialog& search) {
                            QTest::keyClicks(search.focusWidget(), words);
                            QTest::keyClick(search.focusWidget(), Qt::Key_Return);
                        });
    }

    /// Of a point on level ground.
    QPoint pixelOf(Vec2d point) const {
        return bench.view.camera().project(bench.view.toScene(withHeight(point, 0))).value().toPoint();
    }

    void clickMap(Vec2d point, Qt::MouseButton button = Qt::LeftButton,
                  Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mouseClick(&window.viewport().surface(), button, modifiers, pixelOf(point));
        settle();
    }
    void doubleClickMap(Vec2d point) const {
        QTest::mouseDClick(&window.viewport().surface(), Qt::LeftButton, {}, pixelOf(point));
        settle();
    }
    void dragPixels(QPoint from, QPoint to) const {
        QWindow* surface = &window.viewport().surface();
        QTest::mousePress(surface, Qt::LeftButton, {}, from);
        QTest::mouseMove(surface, (from + to) / 2);
        QTest::mouseMove(surface, to);
        QTest::mouseRelease(surface, Qt::LeftButton, {}, to);
        settle();
    }
    void dragMap(Vec2d from, Vec2d to) const { dragPixels(pixelOf(from), pixelOf(to)); }
};

} // namespace muster::editor
