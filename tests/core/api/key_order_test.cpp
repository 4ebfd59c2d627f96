// The order of a file's keys gives archetypes and gates their numbers, and changes nothing else. The code of
// release 0.1 made the pack and the recording in compatibility/unsorted.
#include "core/authoring/draft.h"
#include "core/authoring/field_edits.h"
#include "core/base/files.h"
#include "core/sim/file_order.h"
#include "core/timeline/blocks.h"
#include "core/timeline/command_json.h"
#include "core/timeline/recording.h"
#include "core/timeline/recording_writer.h"
#include "core/world/world_bytes.h"
#include "tests/core/api/game.h"
#include "tests/scenes/battle.h"
#include "tests/scratch_folder.h"
#include "tests/suite.h"

#include <nlohmann/json.hpp>

#include <random>

using namespace muster;
using namespace muster::tests;

namespace {

using Names = std::vector<std::string>;
using OrderedJson = nlohmann::ordered_json;

const std::filesystem::path unsorted = MUSTER_SOURCE_DIR "/tests/compatibility/unsorted";
const Names archetypesInFile{"pikeman", "wolf", "archer", "cart"};
const Names gatesInFile{"south", "middle", "north"};

OrderedJson withKeysShuffled(const OrderedJson& json, std::mt19937& random) {
    if (!json.is_structured()) {
        return json;
    }
    std::vector<std::pair<std::string, OrderedJson>> members;
    for (const auto& [key, value] : json.items()) {
        members.emplace_back(key, withKeysShuffled(value, random));
    }
    OrderedJson shuffled = json.is_object() ? OrderedJson::object() : OrderedJson::array();
    if (json.is_object()) {
        std::ranges::shuffle(members, random);
    }
    for (const auto& [key, value] : members) {
        json.is_object() ? static_cast<void>(shuffled[key] = value) : shuffled.push_back(value);
    }
    return shuffled;
}

/// By then a gate has fallen and arrows have flown.
Hash hashAfterFight(const Battle& battle) {
    const auto simulation = Simulation::create(std::make_shared<Battle>(battle), {.threads = 1});
    while (simulation->tick() < 150) {
        simulation->step();
    }
    return simulation->hash();
}

/// By number, as a game sees them. Each must be found at its number again.
Names namesIn(muster_pack pack, const auto& getName, const auto& find) {
    Names names;
    const char* name = nullptr;
    for (int number = 0, found = -1; getName(pack, number, &name) == MUSTER_OK; ++number) {
        names.emplace_back(find(pack, name, &found) == MUSTER_OK && found == number ? name : "lost");
    }
    return names;
}

std::pair<Names, Names> numberedNames(const Battle& battle) {
    const muster_pack pack = packOf(battle);
    std::pair names(namesIn(pack, muster_get_archetype_name, muster_find_archetype),
                    namesIn(pack, muster_get_gate_name, muster_find_gate));
    must(muster_destroy_pack(pack));
    return names;
}

std::string blockText(const std::filesystem::path& recording, std::string_view label) {
    const BlockFile file(std::make_unique<std::ifstream>(openFile(recording)), recording);
    std::string text;
    for (auto block = file.blockAt(0); block; block = file.blockAt(block->end)) {
        text += block->label == label ? file.expand(*block, block->expandedSize).value() : "";
    }
    return text;
}

} // namespace

class KeyOrderTest : public QObject {
    Q_OBJECT

    tests::ScratchFolder folder_;

private Q_SLOTS:
    void anyOrderOfKeysGivesOneRun() {
        OrderedJson json = OrderedJson::parse(readFile(unsorted / "scenario.json", limits::scenarioBytes));
        std::mt19937 random(
            1); // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed): repeatable
        for (const char* math : {"float", "fixed"}) {
            json["sim"]["math"] = math;
            const Battle original = *scenes::battleOf(parseScenario(json.dump()));
            const Hash wanted = hashAfterFight(original);
            for (int round = 0; round < 4; ++round) {
                const Battle battle = *scenes::battleOf(parseScenario(withKeysShuffled(json, random).dump()));
                const Battle packed = parsePack(packBytes(battle, {}));
                QCOMPARE(hashAfterFight(battle), wanted);
                QCOMPARE(hashAfterFight(packed), wanted);
                QVERIFY(worldToBytes(*packed.world) == worldToBytes(*original.world));
            }
        }
    }

    void numbersAreTheFilesOrderInEveryKindOfFile() {
        for (const Battle& battle :
             {*scenes::battleOf(loadScenario(unsorted / "scenario.json")), loadPack(unsorted / "battle.pack"),
              loadRecording(unsorted / "run.rec").battle}) {
            QVERIFY(numberedNames(battle) == std::pair(archetypesInFile, gatesInFile));
            QVERIFY(parseScenario(formatScenario(battle.scenario)) == battle.scenario);
            const Battle exported = inFileOrder(battle);
            QCOMPARE(exported.scenario.archetypes[1].name, "wolf");
            QCOMPARE(exported.scenario.archetypes[2].parent, ArchetypeId{0});
            QCOMPARE(exported.scenario.archetypeOf(exported.scenario.agents[2]).name, "cart");
            QCOMPARE(exported.world->data().gates[0].name, "south");
        }
    }

    void aGameUsesTheNumbersOfAnOldPack() {
        muster_pack pack{};
        VERIFY_OK(muster_load_pack((unsorted / "battle.pack").string().c_str(), &pack));
        const Game game(pack);
        const auto gateAt = [&](double y) {
            muster_hit hit{};
            must(muster_cast_ray(game, {-1, y, 1}, {2, y, 1}, MUSTER_HIT_GATE, &hit));
            return hit.kind == MUSTER_HIT_GATE ? static_cast<int>(hit.id) : -1;
        };
        QCOMPARE((std::vector{gateAt(-6), gateAt(0), gateAt(6)}), (std::vector{0, -1, 2}));

        const muster_agent wolf = game.spawn(1, 0, {-10, -7, 0});
        VERIFY_OK(muster_set_gate(game, 2, 1));
        const std::string bytes = game.takeCommands();
        QVERIFY(bytes.find(R"("archetype":1,)") != std::string::npos);
        QVERIFY(bytes.find(R"("gate":2,)") != std::string::npos);
        VERIFY_OK(muster_add_commands(game, bytes.data(), bytes.size()));
        game.step();
        QCOMPARE(game.agent(wolf).radius, 0.3F);
        QCOMPARE(game.agent(wolf).archetype, 1);
        QCOMPARE(game.read<muster_agent_info>(muster_read_agents).at(2).archetype, 3);
        QCOMPARE((std::vector{gateAt(-6), gateAt(6)}), (std::vector{0, -1}));
        const std::vector gates = game.read<muster_gate_info>(muster_read_gates);
        QCOMPARE((std::vector{gates.at(0).open, gates.at(1).open, gates.at(2).open}), (std::vector{0, 1, 1}));

        QCOMPARE(game.awaitEvent(MUSTER_EVENT_HIT_GATE).amount, 20.0F);
        QCOMPARE(game.read<muster_gate_info>(muster_read_gates).at(0).health, 0.5F);
        std::vector<muster_projectile> arrows;
        for (int tick = 0; tick < 300 && arrows.empty(); ++tick) {
            game.step();
            arrows = game.read<muster_projectile>(muster_read_projectiles);
        }
        QCOMPARE(arrows.at(0).archetype, 2);
        VERIFY_OK(muster_destroy_pack(pack));
    }

    /// In its second tick it places archetype 1 and opens gate 2.
    void anOldRecordingKeepsItsCommandsWhenRecordedAgain() {
        const std::filesystem::path again = folder_.path("again.rec");
        const Recording old = loadRecording(unsorted / "run.rec");
        const auto simulation = Simulation::create(std::make_shared<Battle>(old.battle));
        RecordingWriter writer(again, *simulation);
        for (Tick tick = 1; tick <= old.replay.lastTick(); ++tick) {
            simulation->step(old.replay.commands.at(tick));
            writer.addTick(*simulation, old.replay.commands.at(tick));
        }
        writer.finish();
        const AgentPose placed = simulation->pose(AgentId{15}).value();
        QCOMPARE(old.battle.scenario.archetypes[indexOf(placed.archetype)].name, "wolf");
        for (std::uint8_t id = 0; const Gate& gate : old.battle.world->data().gates) {
            QCOMPARE(simulation->openGates().has(GateId{id++}), gate.name != "south");
        }
        std::string lines;
        for (const Command& command : loadRecording(again).replay.commands.at(2)) {
            lines += commandToJson(2, command, old.battle.scenario.numbers);
        }
        QVERIFY(lines.find(R"("archetype":1,)") != std::string::npos);
        QVERIFY(lines.find(R"("gate":2,)") != std::string::npos);
        const std::string world = blockText(again, "world");
        QCOMPARE(worldFromBytes(std::as_bytes(std::span(world)), "").data().gates[2].name, "north");
        QVERIFY(numberedNames(loadRecording(again).battle) == std::pair(archetypesInFile, gatesInFile));
    }

    void editsKeepTheOtherNumbersAndTheSelection() {
        Draft draft{loadScenario(unsorted / "scenario.json"), {}};
        const auto selected = [&] { return titleOf(draft.scenario, draft.selected.only().value()); };
        addObject(draft, ObjectKind::Archetype, draft.scenario.archetypes, {}).name = "ant";
        sortByName(draft);
        QCOMPARE(selected(), "ant");
        const ObjectId north = objectAt(draft.scenario, "map.gates.north");
        draft.selected = north;
        renameObject(draft, north, "arch");
        sortByName(draft);
        QCOMPARE(selected(), "arch");
        removeObjects(draft, ObjectSet({objectAt(draft.scenario, "archetypes.wolf"),
                                        objectAt(draft.scenario, "archetypes.cart"),
                                        objectAt(draft.scenario, "map.gates.middle")}));
        sortByName(draft);
        QVERIFY(parseScenario(formatScenario(draft.scenario)) == draft.scenario);
        QVERIFY(numberedNames(*scenes::battleOf(draft.scenario)) ==
                std::pair(Names{"pikeman", "archer", "ant"}, Names{"south", "arch"}));
    }
};

const Suite keyOrderSuite(run<KeyOrderTest>);
#include "key_order_test.moc"
