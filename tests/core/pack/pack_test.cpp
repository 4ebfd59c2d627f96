// Packs: what they keep, and how they refuse damage.
#include "core/bake/bake.h"
#include "core/base/files.h"
#include "core/pack/archive.h"
#include "core/pack/pack.h"
#include "core/scenario/scenario_file.h"
#include "core/world/world_bytes.h"
#include "tests/core/refusal.h"
#include "tests/scratch_folder.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
namespace fs = std::filesystem;

namespace {} // namespace

class PackTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        folder_.write("a.map", "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n");
        battle_.scenario = parseScenario(R"({"format": "muster.scenario", "version": 1,
            "map": {"grid": {"file": "a.map", "cellSize": 2}}, "archetypes": {"unit": {"attack": {"damage": 7}}},
            "agents": [{"archetype": "unit", "position": [1, 1], "goal": [7, 5]}]})",
                                         folder_.path("a.json"));
        battle_.world = std::make_shared<const World>(bakeWorld(battle_.scenario.map));
        fs::remove(folder_.path("a.map"));
        bytes_ = packBytes(battle_, folder_.path("a.pack"));
        folder_.write("a.pack", bytes_);
    }

    void holdsTheBattleWithoutItsMapFiles() {
        QVERIFY(isPack(folder_.path("a.pack")));
        const Battle loaded = loadPack(folder_.path("a.pack"));
        QVERIFY(loaded.scenario == battle_.scenario);
        QVERIFY(worldToBytes(*loaded.world) == worldToBytes(*battle_.world));
        QVERIFY(packBytes(loaded, folder_.path("b.pack")) == bytes_);
    }

    void spellsOutTheDefaults() {
        QVERIFY(ArchiveReader(packFormat, bytes_).read("scenario", packByteLimit).find("tickRate") !=
                std::string::npos);
    }

    void refusesEveryCutAndEveryChangedByte() {
        for (std::size_t i = 0; i < bytes_.size(); ++i) {
            std::string changed = bytes_;
            changed[i] ^= 1;
            QVERIFY(tests::refusalFrom([&] { parsePack(changed, "x.pack"); }).startsWith("x.pack: "));
            QVERIFY(
                tests::refusalFrom([&] { parsePack(bytes_.substr(0, i), "x.pack"); }).startsWith("x.pack: "));
        }
    }

    void refusesANewerVersionAsSuch() {
        std::string newer = bytes_;
        newer[15] = 2;
        QCOMPARE(tests::refusalFrom([&] { parsePack(newer); }),
                 "pack version 2 needs a newer Muster; this one reads up to version 1");
    }

    void skipsUnknownSectionsAndBoundsKnownOnes() {
        const std::string zeros(std::size_t{2} << 20U, '\0');
        const std::array sections{ArchiveSection{"future", zeros}, ArchiveSection{"known", "text"}};
        const std::string bytes = writeArchive(packFormat, sections);
        const ArchiveReader archive(packFormat, bytes);
        QCOMPARE(archive.read("known", 4), "text");
        QCOMPARE(tests::refusalFrom([&] { archive.read("future", zeros.size() / 2); }),
                 "future: expands past the limit of 1 MiB");
        QVERIFY(tests::refusalFrom([&] { parsePack(bytes); }).contains("it has no scenario section"));
    }

private:
    tests::ScratchFolder folder_;
    Battle battle_;
    std::string bytes_;
};

const tests::Suite packSuite(tests::run<PackTest>);
#include "pack_test.moc"
