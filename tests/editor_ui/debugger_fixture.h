// The blocked gate, open in the real window, for the debugger's tests.
#pragma once

#include "editor_ui/debugger/row_list.h"
#include "editor_ui/document/folders.h"
#include "editor_ui/panels/time_ruler.h"
#include "tests/editor_ui/window_driver.h"

#include <QLabel>
#include <QSettings>
#include <QToolButton>

namespace muster::editor {

struct DebuggerFixture {
    static constexpr AgentId ogre{0};

    Scratch scratch;
    std::unique_ptr<WindowDriver> user;

    Workbench& bench() const { return user->bench; }
    const Frame& frame() const { return *bench().run.frame(); }
    RowList& list(const QString& name) const { return user->shown<RowList>(name); }
    QString label(const QString& name) const { return user->shown<QLabel>(name).text(); }
    TimeRuler& ruler() const { return static_cast<TimeRuler&>(user->shown("timeRuler")); }
    void clickButton(const QString& name) const { user->click(user->shown<QToolButton>(name)); }

    void goToTick(Tick tick) const {
        QVERIFY(reaches(bench(), tick));
        user->window.viewport().setFocus();
    }
    void openTheStockade() const {
        QVERIFY(opens(bench(), scratch.write("stockade.json", stockade)));
        QVERIFY(finishesAllWork(bench()));
        goToTick(30);
        user->press("T");
    }

    void openTheBlockedGate() {
        QSettings().clear();
        user = std::make_unique<WindowDriver>();
        bench().storage.open({samplesFolder() / "blocked_gate.json", false});
        QVERIFY(finishesAllWork(bench()));
    }
};

} // namespace muster::editor
