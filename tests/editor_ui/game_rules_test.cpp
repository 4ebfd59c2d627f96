// What the editor makes of a game's own rules, with no window: live archetypes, effects, notes and teams.
#include "core/authoring/build_site.h"
#include "core/authoring/copied_objects.h"
#include "core/scenario/property.h"
#include "editor_ui/debugger/debug_marks.h"
#include "editor_ui/panels/value_text.h"
#include "editor_ui/viewport/combat_marks.h"
#include "tests/editor_ui/game_fixtures.h"
#include "tests/suite.h"

namespace muster::editor {

class GameRulesTest : public QObject {
    Q_OBJECT

    static constexpr ArchetypeId knight{1};
    static constexpr ArchetypeId tower{2};
    static constexpr TeamId crown{0};
    static constexpr TeamId rebels{1};

    Scratch scratch_;
    std::unique_ptr<Workbench> bench_;

    const Frame& frame() const { return *bench_->run.frame(); }
    const AgentPose& agent(std::uint32_t id) const { return *frame().find(AgentId{id}); }
    ForkController& forks() const { return bench_->debugger.forks; }
    std::vector<Figure> figures() const {
        RenderLevelPicker picker;
        std::vector<Figure> found;
        for (const VisibleAgent& seen : picker.pick(bench_->view)) {
            found.push_back(seen.appearance->figure);
        }
        return found;
    }
    void openPlain() const {
        QVERIFY(opens(*bench_, scratch_.write("warband.json", warband)) && reaches(*bench_, 30));
    }

private Q_SLOTS:
    void init() {
        bench_ = std::make_unique<Workbench>();
        bench_->view.resize({800, 600});
        QVERIFY(opens(*bench_, recordWarband(scratch_)));
    }

    void figuresFollowTheRunsArchetypes() {
        using enum Figure;
        QVERIFY(reaches(*bench_, 119));
        QCOMPARE(figures(), (std::vector{Walker, Walker, Walker, Walker}));
        // Only the rebels' knights have been given a pike, and agent 3 gets one by joining them.
        QVERIFY(reaches(*bench_, 150));
        QCOMPARE(figures(), (std::vector{Walker, Pikeman, Flyer, Walker}));
        QCOMPARE(agent(3).radius, 1.0F);
        QVERIFY(reaches(*bench_, 180));
        QCOMPARE(figures(), (std::vector{Walker, Pikeman, Flyer, Pikeman}));

        bench_->storage.saveTick(frame(), scratch_.path("warband.save"), {});
        QVERIFY(settles(*bench_) && opens(*bench_, scratch_.path("warband.save")));
        QCOMPARE(frame().tick, 180);
        QCOMPARE(figures(), (std::vector{Walker, Pikeman, Flyer, Pikeman}));
    }

    void theGroundIsSampledForTheAgentAsItIsNow() {
        bench_->view.show(OverlayId::Clearance, true);
        bench_->document.select(AgentId{3});
        QVERIFY(reaches(*bench_, 119));
        QCOMPARE(frame().cells->radius, 0.5);
        QVERIFY(reaches(*bench_, 120));
        QCOMPARE(frame().cells->radius, 1.0);
        bench_->document.select(AgentId{2});
        QVERIFY(settles(*bench_));
        QCOMPARE(frame().cells->archetype, "hawk");
    }

    void aBuildIsPlannedAtItsTeamsOwnSize() {
        QVERIFY(reaches(*bench_, 150));
        // 3 m from the map's edge, which is room for half of 2 m, but not for half of 12 m.
        Placement placement;
        placement.archetype = tower;
        placement.position.xy = {27, 20};
        const BuildSite site(frame().archetypes, *frame().world);
        QVERIFY(!site.plan(placement).refusal);
        placement.team = rebels;
        QCOMPARE(site.plan(placement).refusal.value(), "it is off the map");
    }

    void blastsAndStunsAreMarked() {
        QVERIFY(reaches(*bench_, 33));
        QCOMPARE(frame().effects.blasts.size(), 1U);
        QCOMPARE(frame().effects.blasts.front().radius, 5.0);
        QVERIFY(!stunLegend(frame()));

        QVERIFY(reaches(*bench_, 70));
        RenderLevelPicker picker;
        Sketch halo;
        drawStuns(bench_->view, picker.pick(bench_->view), halo);
        QVERIFY(!halo.strokes().empty() && stunLegend(frame()));
        for (const Sketch::Stroke& stroke : halo.strokes()) {
            const Vec3d point = bench_->view.fromScene(stroke.from);
            QVERIFY(length(point.xy() - Vec2d{3, 0}) < 0.6 && point.z > agent(3).height);
        }
        QVERIFY(reaches(*bench_, 100));
        QVERIFY(!stunLegend(frame()));
    }

    void aTrailDoesNotJoinTheEndsOfATeleport() {
        bench_->document.select(AgentId{0});
        bench_->debugger.trail.setShown(true);
        QVERIFY(reaches(*bench_, 100));
        QVERIFY(finishesAllWork(*bench_));
        QCOMPARE_LT(agent(0).position.y, -18.0);
        Sketch sketch;
        std::vector<Legend> legends;
        drawDebugMarks(bench_->debugger, sketch, legends);
        QCOMPARE_GT(sketch.strokes().size(), 200U);
        // It walks 0.1 m in a tick, and the leap is over 25 m.
        for (const Sketch::Stroke& stroke : sketch.strokes()) {
            QCOMPARE_LT(stroke.from.distanceToPoint(stroke.to), 0.5F);
        }
        QVERIFY(legends.back().keys.back().meaning.startsWith("teleported"));
    }

    void aTeamIsDrawnInItsOwnColourOrInThatOfItsNumber() {
        RenderLevelPicker picker;
        const std::span<const VisibleAgent> seen = picker.pick(bench_->view);
        const auto tintOf = [&](std::size_t index) {
            VisibleAgent distant = seen[index];
            distant.level = RenderLevelId{renderLevelCount - 1};
            return std::bit_cast<std::array<std::uint8_t, 4>>(
                arrangeCrowd(bench_->view, {&distant, 1}).quads.at(0).tint);
        };
        QVERIFY((tintOf(0) == std::array<std::uint8_t, 4>{0xcc, 0x33, 0x66, 0}));
        QVERIFY((tintOf(1) == std::array<std::uint8_t, 4>{0xe6, 0x9f, 0x00, 0}));
    }

    void aFloodOfNotesStaysSmallAndHidesNoOtherKind() {
        NoteSpans notes;
        for (Tick tick = 1; tick <= 300; ++tick) {
            std::vector<Command> commands{SteerCommand{.agents = AgentId{0}, .note = Note("ai")}};
            for (int unit = 0; unit < 1'000; ++unit) {
                commands.emplace_back(StopCommand{AgentId{0}, Note(std::to_string(unit))});
            }
            if (tick == 100 || tick == 200) {
                commands.emplace_back(BlastCommand{.position = {}, .note = Note("fireball")});
            }
            notes.add(tick, 30, commands);
        }
        std::vector<NoteSpan> expected{{1, 300, "steer", "ai"},         {1, 300, "stop", "0"},
                                       {1, 300, "stop", "1"},           {1, 300, "stop", "2"},
                                       {1, 300, "stop", "3"},           {1, 300, "stop", ""},
                                       {100, 100, "blast", "fireball"}, {200, 200, "blast", "fireball"}};
        QVERIFY(notes.all() == expected);
        notes.forgetFrom(150);
        QCOMPARE(notes.all().size(), 7U);
        QCOMPARE(notes.all().front().last, 149);
    }

    void pointsThatCommasLeaveInDoubtAreRefused() {
        const Field& path = *schemaOf<RampartSpec>().find("path");
        const Value expected = Polygon{{0, 0.5}, {10, 5}};
        for (const char* text : {"0 0.5; 10 5", "0, 0.5; 10, 5;", "0 0,5; 10 5"}) {
            QVERIFY2(valueFromText(path, text) == expected, text);
        }
        for (const char* text : {"0,0; 10,0; 10,10; 0,10", "0,0 10,0 10,10 0,10"}) {
            QVERIFY_THROWS_EXCEPTION(InputError, valueFromText(path, text));
        }
    }

    void everyFieldReadsBackFromItsText() {
        Archetype full;
        full.attack.emplace();
        full.structure.emplace();
        full.navigation.layer = "boats";
        for (const Property& property : propertiesOf(schemaOf<Archetype>())) {
            if (const Value value = property.get(full); value != Value() || property.field().isOptional) {
                QVERIFY2(valueFromText(property.field(), valueText(property.field(), value)) == value,
                         property.path().c_str());
            }
        }
    }

    void aForkChangesOneTeamsFieldAndRecordsIt() {
        openPlain();
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 forks().retune({knight, "navigation.layer", std::string("boats"), rebels}));
        QVERIFY(!forks().isForked());
        forks().retune({knight, "move.speed", 1.0, rebels});
        QVERIFY(reaches(*bench_, 90));
        QVERIFY(std::abs(length(agent(0).velocity) - 3) < 0.05 &&
                std::abs(length(agent(1).velocity) - 1) < 0.05);
        QVERIFY(!forks().hasSomethingToKeep() && !forks().canKeepAll());

        const Hash forked = frame().hash;
        bench_->debugger.recordings.save(scratch_.path("slow.recording"));
        QVERIFY(finishesAllWork(*bench_));
        QVERIFY(opens(*bench_, scratch_.path("slow.recording")) && reaches(*bench_, 90));
        QVERIFY(!forks().isForked() && frame().hash == forked);
    }

    void keepTakesOnlyTheFieldsForAllTeams() {
        openPlain();
        forks().retune({knight, "move.speed", 1.0, rebels});
        forks().retune({knight, "collider.radius", 0.75});
        forks().keep();
        const Archetype& kept = bench_->document.scenario().archetypes[indexOf(knight)];
        QCOMPARE(kept.move.speed, 3.0);
        QCOMPARE(kept.collider.radius, 0.75);
    }

    void aForksEffectsActOnTheNextTick() {
        openPlain();
        const std::vector<AgentId> both{AgentId{0}, AgentId{1}};
        forks().damage(both, 70);
        QVERIFY(settles(*bench_));
        forks().heal({AgentId{1}}, 15);
        QVERIFY(settles(*bench_));
        forks().stun({AgentId{0}}, 2);
        QVERIFY(settles(*bench_));
        forks().changeTeam({AgentId{1}}, crown);
        QVERIFY(settles(*bench_));
        QCOMPARE(frame().tick, 34);
        QCOMPARE(agent(0).hitPoints, 30.0);
        QCOMPARE(agent(1).hitPoints, 45.0);
        QVERIFY(agent(0).stunned && !agent(1).stunned && agent(1).team == crown);
        QCOMPARE(forks().changes().back().text, "Agent 1: changed to <b>Crown</b>");
        QCOMPARE(frame().ghosts.at(0).hitPoints, 100.0);
    }

    void aComparisonNamesTheVariable() {
        openPlain();
        bench_->debugger.recordings.compareWith(recordWarband(
            scratch_, R"({"tick": 45, "command": "set", "agent": 2, "variable": "mana", "values": [12]})"));
        QVERIFY(finishesAllWork(*bench_));
        const Difference first = bench_->debugger.recordings.comparison().value().difference.value();
        QVERIFY(first.tick == 45 && first.agent == AgentId{2});
        QCOMPARE(first.field, "mana");
    }

    void aCopyLeavesTheTagToItsOriginal() {
        Draft draft{bench_->document.scenario(), {}};
        const CopiedObjects copied = copyObjects(draft.scenario, AgentId{3});
        paste(draft, copied);
        QVERIFY(draft.scenario.agents[3].tag == AgentTag{7} &&
                draft.scenario.agents[4].tag == AgentTag::None);
        Draft elsewhere;
        paste(elsewhere, copied);
        QVERIFY(elsewhere.scenario.agents.at(0).tag == AgentTag{7});
    }
};

const tests::Suite gameRulesSuite(tests::run<GameRulesTest>);

} // namespace muster::editor

#include "game_rules_test.moc"
