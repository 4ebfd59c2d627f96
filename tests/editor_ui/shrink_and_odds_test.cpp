// Shrinks a jam and plots a fight's odds in the real window. With MUSTER_PICTURES set to a folder, it also
// takes the picture of docs/shrink-and-odds.md.
#include "core/scenario/scenario_file.h"
#include "editor_ui/debugger/row_list.h"
#include "editor_ui/document/folders.h"
#include "editor_ui/panels/time_ruler.h"
#include "tests/editor_ui/window_driver.h"
#include "tests/suite.h"

#include <QDockWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QToolButton>

namespace muster::editor {

class ShrinkAndOddsTest : public QObject {
    Q_OBJECT

    /// Six against six, who often miss. It takes longer than the timeline's first minute.
    static constexpr std::string_view evenFight = R"({
      "format": "muster.scenario", "version": 1, "map": {"bounds": [-20, -15, 20, 15]},
      "teams": [{"team": 0, "name": "Guards"}, {"team": 1, "name": "Raiders"}],
      "archetypes": {"sword": {"attack": {"damage": 17, "accuracy": 0.12, "failedAimCooldown": 1}}},
      "spawners": [
        {"team": 0, "count": 6, "goal": [0, 0], "archetypes": [{"archetype": "sword"}],
         "generators": [{"position": [-10, 0]}]},
        {"team": 1, "count": 6, "goal": [0, 0], "archetypes": [{"archetype": "sword"}],
         "generators": [{"position": [10, 0], "yaw": 180}]}]})";

    Scratch scratch_;
    std::unique_ptr<WindowDriver> user_;

    Workbench& bench() const { return user_->bench; }
    TimeRuler& ruler() const { return static_cast<TimeRuler&>(user_->shown("timeRuler")); }
    TrackKey& key() const { return static_cast<TrackKey&>(user_->shown("trackKey")); }
    QString noticeText() const { return user_->shown("notice").findChild<QPlainTextEdit*>()->toPlainText(); }

    QToolButton& buttonOf(const QString& action) const {
        for (QToolButton* button : user_->window.findChildren<QToolButton*>()) {
            if (button->isVisible() && button->defaultAction() != nullptr &&
                button->defaultAction()->objectName() == action) {
                return *button;
            }
        }
        throw std::runtime_error("no button on show is for " + action.toStdString());
    }
    /// It runs no events afterwards, so work that the click starts is still under way.
    void clickAtOnce(QWidget& button) const { QTest::mouseClick(&button, Qt::LeftButton); }

    void chooseTheJam() const {
        bench().storage.open({samplesFolder() / "blocked_gate.json", false});
        QVERIFY(finishesAllWork(bench()));
        const auto& list = user_->shown<RowList>("incidentList");
        QVERIFY(!buttonOf("shrink").isEnabled());
        user_->clickRow(list, list.model()->index(0, 0));
    }
    void editTheSeed() const {
        bench().document.edit("Seed", [](Draft& draft) { ++draft.scenario.sim.seed; });
    }
    void plotTheFight() const {
        QVERIFY(opens(bench(), scratch_.write("fight.json", evenFight)));
        user_->click(buttonOf("odds"));
        QVERIFY(finishesAllWork(bench()));
        QVERIFY(bench().odds.result());
    }
    QStringList keyOf(const QString& title) const {
        QStringList names;
        for (const TrackKey::Group& group : key().groups()) {
            for (const KeyEntry& entry : group.entries) {
                names += group.title == title ? QStringList(entry.name) : QStringList();
            }
        }
        return names;
    }

private Q_SLOTS:
    void init() {
        QSettings().clear();
        user_ = std::make_unique<WindowDriver>();
    }

    void cleanup() { user_.reset(); }

    void shrinksAJamToAnUnsavedTest() {
        chooseTheJam();
        user_->click(buttonOf("shrink"));
        QVERIFY(finishesAllWork(bench()));
        // The ogre, one whom it stops, and the wall on either side.
        QCOMPARE(user_->scenario().agents.size(), 2U);
        QCOMPARE(user_->scenario().map.obstacles.size(), 2U);
        QCOMPARE(user_->scenario().expect.at(0).incident, IncidentKind::Stuck);
        QVERIFY(user_->window.isWindowModified());
        QCOMPARE(user_->window.windowTitle(), "blocked_gate_stuck.json[*] - Muster");
        const Incident& left = bench().debugger.prefetcher.stats().incidents.at(0);
        QCOMPARE(bench().run.frame()->tick, left.tick);
        QCOMPARE(bench().run.agent(), left.agent);

        user_->chooseFile("Ctrl+S", scratch_.path("jam.json"));
        QVERIFY(loadScenario(scratch_.path("jam.json")) == user_->scenario());
    }

    void asksAboutEditsAndKeepsTheResultForLater() {
        chooseTheJam();
        editTheSeed();
        QVERIFY(finishesAllWork(bench()));
        const auto& list = user_->shown<RowList>("incidentList");
        user_->clickRow(list, list.model()->index(0, 0));
        const auto reply = [](QMessageBox::StandardButton button) {
            return [button](QMessageBox& box) { QTest::mouseClick(box.button(button), Qt::LeftButton); };
        };
        user_->answer<QMessageBox>(
            [&] {
                user_->click(buttonOf("shrink"));
                QVERIFY(finishesAllWork(bench()));
            },
            reply(QMessageBox::Cancel));
        QCOMPARE(user_->scenario().spawners.size(), 1U);
        QVERIFY(noticeText().contains("from 97"));

        user_->answer<QMessageBox>([&] { user_->click(*user_->shown("notice").findChild<QPushButton*>()); },
                                   reply(QMessageBox::Discard));
        QVERIFY(user_->scenario().spawners.empty());
    }

    void bothCanBeCancelled() {
        chooseTheJam();
        clickAtOnce(buttonOf("shrink"));
        QVERIFY(bench().shrinker.worker().activity());
        clickAtOnce(*user_->shown<QDockWidget>("incidents").findChild<QToolButton*>("cancel"));
        QVERIFY(!bench().shrinker.worker().activity());

        clickAtOnce(buttonOf("odds"));
        QCOMPARE(buttonOf("odds").text(), "Cancel");
        clickAtOnce(buttonOf("odds"));
        QVERIFY(finishesAllWork(bench()));
        QVERIFY(!bench().odds.isOn() && !buttonOf("odds").isChecked());
        QCOMPARE(user_->scenario().spawners.size(), 1U);
    }

    void plotsTheOddsToTheEndOfTheFight() {
        plotTheFight();
        const Odds& odds = bench().odds.result()->odds;
        const Tick end = odds.points.back().tick;
        QVERIFY(end > 60 * 30 && ruler().positionOf(end) < ruler().width());
        QCOMPARE(keyOf("Odds"), (QStringList{"Guards", "Raiders", "turning point"}));
        const int y = 50;
        const QString atEnd = ruler().tipAt({qRound(ruler().positionOf(end)), y});
        if (const QString folder = qEnvironmentVariable("MUSTER_PICTURES"); !folder.isEmpty()) {
            bench().debugger.goTo(10 * 30, AgentId{7});
            QVERIFY(finishesAllWork(bench()));
            QVERIFY(ruler().parentWidget()->grab().save(folder + "/odds.png"));
        }

        QVERIFY(reaches(bench(), end));
        const TeamId winner = bench().run.frame()->agents.back().team;
        const QString name = winner == TeamId{0} ? "Guards" : "Raiders";
        // Wilson's lower end for 20 of 20 is 20 / (20 + 1.96²).
        QVERIFY2(atEnd.contains(name + ": 100% (84 to 100%)"), qPrintable(atEnd));
        QCOMPARE(odds.turningPoint.value().team, winner);
    }

    void anEditOrAForkDropsTheOdds() {
        user_->window.findChild<QAction*>("odds_rough")->trigger();
        plotTheFight();
        QCOMPARE(bench().odds.result()->seeds, 10U);
        const int heightWithOdds = ruler().height();
        editTheSeed();
        QVERIFY(!bench().odds.isOn() && !buttonOf("odds").isChecked());
        QVERIFY(ruler().height() < heightWithOdds);

        user_->press("Ctrl+Shift+O");
        QVERIFY(finishesAllWork(bench()));
        QVERIFY(bench().odds.result());
        bench().debugger.forks.remove({AgentId{6}, AgentId{7}, AgentId{8}, AgentId{9}, AgentId{10}});
        QVERIFY(finishesAllWork(bench()));
        QVERIFY(!bench().odds.isOn());

        // The fork leaves six against one.
        user_->press("Ctrl+Shift+O");
        QVERIFY(finishesAllWork(bench()));
        QCOMPARE(bench().odds.result().value().odds.points.at(1).teams.at(0).winRate, 1.0);
    }

    void saysWhyAPeacefulSceneHasNoOdds() {
        QVERIFY(opens(bench(), scratch_.write("walk.json", skirmish)));
        user_->click(buttonOf("odds"));
        QVERIFY(finishesAllWork(bench()));
        QVERIFY(noticeText().startsWith("nobody wins this battle within 10 minutes"));
        QVERIFY(!buttonOf("odds").isChecked());
    }

    void theKeyNamesWhatTheTracksShow() {
        chooseTheJam();
        QVERIFY(finishesAllWork(bench()));
        QCOMPARE(keyOf("Incidents"), QStringList{"stuck"});
        QVERIFY(keyOf("Move state").contains("held up"));
        QTest::mouseMove(user_->window.windowHandle(),
                         ruler().mapTo(&user_->window, QPoint(200, ruler().height() - 8)));
        QTRY_COMPARE(key().groups().front().title, "Move state");

        const int low = ruler().height();
        user_->window.showNormal();
        user_->window.resize(user_->window.width(), 1080);
        QTRY_VERIFY(ruler().height() > low);
    }
};

const tests::Suite shrinkAndOddsSuite(tests::run<ShrinkAndOddsTest, QApplication>);

} // namespace muster::editor

#include "shrink_and_odds_test.moc"
