// The schedule trusts what each processor declares. This holds them to it, in random battles.
#include "core/sim/processors.h"
#include "core/state/state_walk.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/random_battle.h"
#include "tests/scenes/stage.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

std::optional<TickData> dataOfPart(std::string_view name) {
    using enum TickData;
    static const std::map<std::string_view, TickData> owners{
        {"identity", Bodies},        {"body", Bodies},       {"pose", Bodies},
        {"motion", Bodies},          {"crowd", Bodies},      {"wheels", Bodies},
        {"hover", Bodies},           {"launched", Bodies},   {"modifiers", Bodies},
        {"playerInput", Bodies},     {"behavior", Intents},  {"intent", Intents},
        {"maneuver", Intents},       {"goalState", Intents}, {"nav", Routes},
        {"brain", Battle},           {"vitals", Battle},     {"squad", Battle},
        {"updateRate", UpdateRates}, {"structure", Bodies},  {"label", Timers},
        {"variables", Timers}};
    return owners.contains(name) ? std::optional(owners.at(name)) : std::nullopt;
}

/// Each is a sum over entities, so it does not change when rows move.
EnumArray<TickData, std::uint64_t> fingerprintsOf(Run<float>& run) {
    using enum TickData;
    const RunState& state = run.state;
    const auto hashOf = [](const auto& value) { return indexOf(hashState(StateView::of("", value), {})); };
    EnumArray<TickData, std::uint64_t> prints;
    for (const auto chunk : ecs::Query<const Identity>(state.registry)) {
        for (const ecs::Entity entity : chunk.entities()) {
            for (const StateView part : state.registry.fragmentsOf(entity)) {
                prints[Entities] += hashOf(entity) * std::hash<std::string_view>()(part.name);
                prints[dataOfPart(part.name).value_or(Entities)] +=
                    indexOf(hashState(part, Hash{entity.index}));
            }
        }
    }
    prints[Routes] += hashOf(state.routes);
    prints[Battle] += hashOf(state.battle);
    prints[UpdateRates] += hashOf(state.viewers);
    prints[Footprints] = hashOf(state.gates);
    prints[Timers] = hashOf(state.signals) + hashOf(state.spawning) + hashOf(state.modifiers) + state.tick;
    prints[Events] = hashOf(state.events);
    prints[Deferred] = run.deferred.empty() ? 0 : 1;
    prints[Report] = run.arrivals.size() + run.departures.size() + run.report.appeared.size();
    return prints;
}

} // namespace

class ProcessorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aProcessorChangesOnlyWhatItDeclares() {
        const TickSchedule<float> schedule = tickSchedule<float>(ecs::Role::Standalone);
        for (int seed = 0; seed < 12; ++seed) {
            RandomBattle random(seed);
            Scenario scenario = random.scenario();
            scenario.sim = {.tickRate = 30, .math = MathMode::Float};
            const auto battle = battleOf(scenario);
            Run<float> run(battle, Simd::Best);
            run.adoptState();
            schedule.run(TickPhase::Start, run);
            for (int tick = 0; tick < 15; ++tick) {
                const std::vector<Command> commands = random.nextCommands();
                run.startTick(commands);
                run.split = 0;
                for (const auto& processor : schedule.processors()) {
                    const auto before = fingerprintsOf(run);
                    if (processor.phase != TickPhase::Start) {
                        processor.run(run);
                    }
                    const auto after = fingerprintsOf(run);
                    // An agent's fragments come and go with it.
                    const bool sameAgents = before[TickData::Entities] == after[TickData::Entities];
                    QVERIFY2(sameAgents || processor.writes.has(TickData::Entities), processor.name.c_str());
                    for (const TickData data : enumValues<TickData>) {
                        QVERIFY2(!sameAgents || before[data] == after[data] || processor.writes.has(data),
                                 (processor.name + " changed " + std::string(enumName(data))).c_str());
                    }
                }
            }
        }
    }

    void theSnapshotFollowsAllThatItReadsWithoutNamingAny() {
        const TickSchedule<float> schedule = tickSchedule<float>(ecs::Role::Standalone);
        const auto snapshot =
            std::ranges::find(schedule.processors(), "snapshot", &TickSchedule<float>::Entry::name);
        QVERIFY(snapshot->after.empty());
        QCOMPARE(std::next(snapshot)->phase, TickPhase::MoveFirst);
    }

    void aChunkRestsUntilOneOfItsAgentsIsOrderedAway() {
        Scenario scenario = stage({30, 20});
        place(scenario, {-5, 0});
        place(scenario, {5, 0});
        const auto battle = battleOf(scenario);
        const TickSchedule<float> schedule = tickSchedule<float>(ecs::Role::Standalone);
        Run<float> run(battle, Simd::Best);
        run.adoptState();
        schedule.run(TickPhase::Start, run);
        const auto restsAfter = [&](int ticks, const std::vector<Command>& first) {
            for (int tick = 0; tick < ticks; ++tick) {
                run.startTick(tick == 0 ? std::span(first) : std::span<const Command>());
                for (const TickPhase phase : {TickPhase::Prepare, TickPhase::MoveRest, TickPhase::Merge}) {
                    schedule.run(phase, run);
                }
            }
            return run.agent(AgentId{0})->chunkRest->atRest;
        };
        QVERIFY(restsAfter(30, {}));
        QVERIFY(!restsAfter(30, {MoveCommand{AgentId{1}, {{10, 0}}}}));
        QVERIFY(restsAfter(200, {}));
        QCOMPARE_GT(run.agent(AgentId{1})->pose->position.x, 9);
    }
};

const muster::tests::Suite processorsSuite(muster::tests::run<ProcessorsTest>);
#include "processors_test.moc"
