// What a game asks about routes, the ground and building. The map is that of `yard`.
#include "tests/core/api/game.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::tests;

namespace {

/// Along y = 0.
muster_route_def journey(double fromX, double toX, int archetype = 0, int team = 0) {
    muster_route_def def = muster_default_route_def();
    def.archetype = archetype;
    def.team = team;
    def.from = {fromX, 0, MUSTER_GROUND};
    def.to = {toX, 0, MUSTER_GROUND};
    return def;
}

muster_path pathOf(const Game& game, const muster_route_def& def) {
    muster_path path = muster_default_path();
    must(muster_find_path(game, &def, &path));
    return path;
}

bool canReach(const Game& game, const muster_route_def& def) {
    muster_bool reachable = 0;
    must(muster_can_reach(game, &def, &reachable));
    return reachable != 0;
}

} // namespace

class QueriesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLinkOpensAWayToItsUsersUntilItIsRemoved() {
        const Game game(yard_.pack);
        const char* const user = "archer";
        muster_link_def link = muster_default_link_def();
        link.kind = MUSTER_LINK_TELEPORTER;
        link.from = {1010, 0, MUSTER_GROUND};
        link.to = {1030, 0, MUSTER_GROUND};
        link.users = &user;
        link.user_count = 1;
        QCOMPARE(muster_add_link(game, 1024, &link), MUSTER_ERROR_ARGUMENT);
        VERIFY_OK(muster_add_link(game, 12, &link));

        const std::string bytes = game.takeCommands();
        std::size_t count = 0;
        muster_command_info info = muster_default_command_info();
        VERIFY_OK(muster_list_commands(game, bytes.data(), bytes.size(), &count));
        VERIFY_OK(muster_get_listed_command(game, 0, &info));
        QVERIFY(info.kind == MUSTER_COMMAND_ADD_LINK && info.link == 12);
        VERIFY_OK(muster_add_commands(game, bytes.data(), bytes.size()));
        game.step();
        QVERIFY(!canReach(game, journey(1005, 1035)));
        QCOMPARE(pathOf(game, journey(1005, 1035, archerType)).length, 10.0);

        VERIFY_OK(muster_remove_link(game, 12));
        game.step();
        QVERIFY(!canReach(game, journey(1005, 1035, archerType)));
    }

    void aPathGoesRoundAStructureAndNamesWhatShutsItOut() {
        const Game game(yard_.pack);
        QCOMPARE(pathOf(game, journey(990, 1000)).length, 10.0);
        const muster_agent built = game.spawn(hutType, 0, {995, 0, 0});
        game.step();
        const std::uint64_t hash = game.hash();
        const muster_path round = pathOf(game, journey(990, 1000));
        // By two corners, 0.5 m and the margin of 0.25 m out from the hut's.
        QVERIFY2(round.reached && std::abs(round.length - 13.2) < 0.5,
                 qPrintable(QString::number(round.length)));
        QVERIFY(isNear(round.points[0], {990, 0, 0}) &&
                isNear(round.points[round.point_count - 1], {1000, 0, 0}));

        const muster_path barred = pathOf(game, journey(1000, 1030));
        QVERIFY(!barred.reached && barred.gate == 0 && barred.structure == MUSTER_NO_AGENT);
        muster_route_def attack = journey(985, 995, archerType, 1);
        attack.breaches = 1;
        QCOMPARE(pathOf(game, attack).structure, built);
        QCOMPARE(game.hash(), hash);
    }

    void whatCanBeReachedFollowsTheGateAndTheTeam() {
        const Game game(yard_.pack);
        QVERIFY(!canReach(game, journey(1000, 1030)));
        VERIFY_OK(muster_open_gate_for(game, 0, 3));
        // Until the tick is over, a query answers for the one before.
        VERIFY_OK(muster_step_subtick(game));
        QVERIFY(!canReach(game, journey(1000, 1030, 0, 3)));
        game.step();
        QVERIFY(canReach(game, journey(1000, 1030, 0, 3)) && !canReach(game, journey(1000, 1030)));
        muster_bool admits = 0;
        VERIFY_OK(muster_gate_admits(game, 0, 3, &admits));
        QCOMPARE(admits, 1);
        VERIFY_OK(muster_gate_admits(game, 0, 0, &admits));
        QCOMPARE(admits, 0);
    }

    void theGroundAndTheNearestWalkablePlace() {
        const Game game(yard_.pack);
        double height = 0;
        VERIFY_OK(muster_get_ground_height(game, {1008, 20, 5}, &height));
        QVERIFY(std::abs(height - 2) < 0.02);
        QCOMPARE(muster_get_ground_height(game, {0, 0, MUSTER_GROUND}, &height), MUSTER_ERROR_NOT_FOUND);
        muster_vec3 nearest{};
        VERIFY_OK(muster_find_walkable(game, 0, 0, {1020.2, 10, MUSTER_GROUND}, &nearest));
        QVERIFY(isNear(nearest, {1019.5, 10, 0}));
    }

    void aSiteFitsFlushButOverlapsNothing() {
        const Game game(yard_.pack);
        const muster_agent built = game.spawn(hutType, 0, {995, 0, 0});
        game.step();
        const auto fitAt = [&](double x, double y, double yaw = 0) {
            const muster_site site{{x, y, MUSTER_GROUND}, yaw, hutType, 0};
            muster_fit fit{};
            must(muster_check_site(game, &site, &fit));
            return std::pair(fit.kind, fit.id);
        };
        const auto is = [](muster_fit_kind kind, std::uint32_t id = 0) { return std::pair(kind, id); };
        QCOMPARE(fitAt(997, 0), is(MUSTER_FIT_OK));
        QCOMPARE(fitAt(1019, 10), is(MUSTER_FIT_OK));
        QCOMPARE(fitAt(995, 0), is(MUSTER_FIT_STRUCTURE, built));
        QCOMPARE(fitAt(998, 0, 90), is(MUSTER_FIT_STRUCTURE, built));
        QCOMPARE(fitAt(1019.2, 10), is(MUSTER_FIT_WALL));
        QCOMPARE(fitAt(1020, 0, 90), is(MUSTER_FIT_GATE));
        QCOMPARE(fitAt(980.5, 0), is(MUSTER_FIT_OFF_MAP));
        QCOMPARE(fitAt(1010, 22), is(MUSTER_FIT_BAD_GROUND));
    }

    void aSiteThatWouldSealTheGatewayCutsOff() {
        const Game game(yard_.pack);
        VERIFY_OK(muster_set_gate(game, 0, 1));
        game.step();
        const auto cutsOff = [&](std::vector<muster_site> sites) {
            const muster_route_def def = journey(1000, 1030);
            muster_bool cut = 0;
            must(muster_would_cut_off(game, sites.data(), sites.size(), &def, &cut));
            return cut != 0;
        };
        const auto siteAt = [](double y) { return muster_site{{1019, y, 0}, 0, hutType, 0}; };
        QVERIFY(cutsOff({siteAt(0)}) && !cutsOff({siteAt(3)}) && cutsOff({siteAt(3), siteAt(-3)}));
        QVERIFY(canReach(game, journey(1000, 1030)));
    }

    void raysAndAreasMeetAStructuresBox() {
        const Game game(yard_.pack);
        const muster_agent built = game.spawn(hutType, 0, {990, 0, 0});
        game.step();
        muster_hit hit{};
        VERIFY_OK(muster_cast_ray(game, {985, 2.9, 1}, {995, 2.9, 1}, MUSTER_HIT_ANY, &hit));
        QVERIFY(hit.kind == MUSTER_HIT_AGENT && hit.id == built && isNear(hit.position, {989, 2.9, 1}));
        QCOMPARE(game.read<muster_agent>(muster_query_cylinder, muster_vec3{988, 0, 0}, 1.1, 1.0),
                 std::vector{built});
        QVERIFY(game.read<muster_agent>(muster_query_cylinder, muster_vec3{988, 0, 0}, 0.9, 1.0).empty());
        QCOMPARE(game.read<muster_agent>(muster_query_box, muster_vec3{980, 2, 0}, muster_vec3{989.5, 9, 1}),
                 std::vector{built});
        muster_archetype_info info = muster_default_archetype_info();
        VERIFY_OK(muster_get_archetype_info(yard_.pack, hutType, &info));
        QVERIFY(info.is_structure && info.size_x == 2 && info.size_y == 6 && info.height == 3 &&
                info.speed == 0);
    }

private:
    const YardPack yard_;
};

const muster::tests::Suite queriesSuite(muster::tests::run<QueriesTest>);
#include "queries_test.moc"
