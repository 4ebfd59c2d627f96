// Commands that pass between peers, through muster.h.
#include "tests/core/api/game.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::tests;

class LockstepTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aClientFollowsAServerUntilItDiverges() {
        muster_sim_def def = muster_default_sim_def();
        def.role = MUSTER_ROLE_SERVER;
        def.no_interpolation = 1;
        const Game server(yard_.pack, def);
        def.role = MUSTER_ROLE_CLIENT;
        const Game client(yard_.pack, def);
        must(muster_move_agent(server, 0, {1000.1, -20.0 / 3, 0}));
        server.spawn(archerType, 2, {1030, 0, MUSTER_GROUND});
        std::vector<int> diverged;
        for (int tick = 1; tick <= 70; ++tick) {
            const std::string commands = server.takeCommands();
            VERIFY_OK(muster_add_commands(server, commands.data(), commands.size()));
            VERIFY_OK(muster_add_commands(client, commands.data(), commands.size()));
            if (tick == 40) {
                QCOMPARE(client.hash(), server.hash());
                must(muster_stop_agent(client, 0));
            }
            server.step();
            client.step();
            if (std::ranges::count(client.read<muster_event>(muster_read_events), MUSTER_EVENT_DIVERGED,
                                   &muster_event::kind) > 0) {
                diverged.push_back(tick);
            }
        }
        QCOMPARE(diverged, std::vector{61});
    }

    void aServerListsWhatAPeerAsksForWithoutQueueingIt() {
        const Game peer(yard_.pack);
        const Game server(yard_.pack);
        const std::array<muster_agent, 2> agents{2, 0};
        must(muster_stop_agents(peer, agents.data(), 2));
        peer.spawn(archerType, 3, {990, 0, 0});
        must(muster_set_gate(peer, 0, 1));
        const void* bytes = nullptr;
        std::size_t size = 0;
        must(muster_take_commands_binary(peer, &bytes, &size));

        std::size_t count = 0;
        VERIFY_OK(muster_list_commands(server, bytes, size, &count));
        QCOMPARE(count, 3U);
        muster_command_info info = muster_default_command_info();
        VERIFY_OK(muster_get_listed_command(server, 0, &info));
        QCOMPARE(info.kind, MUSTER_COMMAND_STOP);
        QVERIFY(std::ranges::equal(std::span(info.agents, info.agent_count), agents));
        VERIFY_OK(muster_get_listed_command(server, 1, &info));
        QCOMPARE((QList{info.kind, info.archetype, info.team, info.gate}),
                 (QList<int>{MUSTER_COMMAND_SPAWN_AGENT, archerType, 3, -1}));
        VERIFY_OK(muster_get_listed_command(server, 2, &info));
        QCOMPARE(info.gate, 0);
        QCOMPARE(server.takeCommands(), "");
    }

private:
    const YardPack yard_;
};

const Suite lockstepSuite(run<LockstepTest>);
#include "lockstep_test.moc"
