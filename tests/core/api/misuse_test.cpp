// What muster.h refuses.
#include "core/base/files.h"
#include "tests/core/api/game.h"
#include "tests/core/api/misuse.h"
#include "tests/scratch_folder.h"
#include "tests/suite.h"

#include <cstring>

using namespace muster;
using namespace muster::tests;

class MisuseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void takesANewerCallersStructsUnlessTheyAskForMore() {
        struct Newer {
            muster_sim_def def = muster_default_sim_def();
            std::uint64_t novelty = 0;
        } newer;
        newer.def.size = sizeof newer;
        muster_sim sim{};
        VERIFY_OK(muster_create_sim(yard_.pack, &newer.def, &sim));
        VERIFY_OK(muster_destroy_sim(sim));
        newer.novelty = 1;
        QCOMPARE(muster_create_sim(yard_.pack, &newer.def, &sim), MUSTER_ERROR_ARGUMENT);
    }

    void refusesDamagedPacksAndCommands() {
        const Game game(yard_.pack);
        muster_pack pack{};
        for (std::size_t at = 0; at < yard_.bytes.size(); at += 37) {
            std::string changed = yard_.bytes;
            changed[at] ^= 4;
            QCOMPARE(muster_load_pack_from_memory(changed.data(), changed.size(), &pack), MUSTER_ERROR_DATA);
            QCOMPARE(muster_load_pack_from_memory(yard_.bytes.data(), at, &pack), MUSTER_ERROR_DATA);
        }
        QCOMPARE(muster_load_pack(folder_.path("none.pack").string().c_str(), &pack), MUSTER_ERROR_DATA);
        QCOMPARE(pack.id, 0U);

        must(muster_slow_agent(game, 0, 0.5, 2));
        const QByteArray good = QByteArray::fromStdString(game.takeCommands());
        for (const QByteArray& bad :
             {QByteArray(good).replace("0.5", "null"), QByteArray(good).replace("slow", "fly"),
              QByteArray("\xFF\n"), QByteArray("[]\n"), good.chopped(3)}) {
            const QByteArray both = good + bad;
            QCOMPARE(muster_add_commands(game, both.data(), both.size()), MUSTER_ERROR_DATA);
        }
        QCOMPARE(game.takeCommands(), "");
    }

    void refusesBadDefinitions() {
        const Game game(yard_.pack);
        Misuse misuse;
        muster_sim sim{};
        const muster_render_lod* lods = nullptr;
        std::size_t count = 0;
#define SPOIL(good, field, value, function, ...)                                                             \
    if (auto def = (good); true) {                                                                           \
        def.field = (value);                                                                                 \
        misuse.expectRefusal(#function, function(__VA_ARGS__), #field);                                      \
    }
#define SPOIL_SIM(field, value)                                                                              \
    SPOIL(muster_default_sim_def(), field, value, muster_create_sim, yard_.pack, &def, &sim)
#define SPOIL_AGENT(field, value) SPOIL(agent, field, value, muster_spawn_agent, game, &def, nullptr)
#define SPOIL_ORDER(field, value) SPOIL(order, field, value, muster_give_order, game, &def)
#define SPOIL_CAMERA(field, value)                                                                           \
    SPOIL(muster_default_camera_def(), field, value, muster_read_render_lods, game, &def, &lods, &count)
        muster_agent_def agent = muster_default_agent_def();
        agent.has_goal = 1;
        muster_order_def order = muster_default_order_def();
        const muster_agent first = 0;
        const muster_agent never = 77;
        const muster_vec3 via{1000, 0, 0};
        const muster_vec3 nowhere{NAN, 0, 0};
        order.agents = &first;
        order.via = &via;
        order.agent_count = order.via_count = order.has_yaw = order.formation = 1;
        muster_blast_def blast = muster_default_blast_def();
        blast.radius = blast.has_instigator = blast.spares_team = 1;
        const double number = 1;
        const double nan = NAN;
        const muster_vec2 velocity{1, 0};
        muster_steer_def steer = muster_default_steer_def();
        steer.agents = &first;
        steer.agent_count = 1;
        steer.goals = &via;
        steer.speeds = steer.yaws = &number;
        std::array<float, 12> rotations{};
        muster_transform_buffer buffer = muster_default_transform_buffer();
        buffer.rotations = rotations.data();
        buffer.capacity = 3;
#define SPOIL_BLAST(field, value) SPOIL(blast, field, value, muster_set_off_blast, game, &def)
#define SPOIL_STEER(field, value) SPOIL(steer, field, value, muster_steer_agents, game, &def)
#define SPOIL_BUFFER(field, value) SPOIL(buffer, field, value, muster_write_transforms, game, 1, &def, &count)
#define SPOIL_MODIFIER(field, value)                                                                         \
    SPOIL(muster_default_modifier_def(), field, value, muster_modify_agents, game, &first, 1, &def)
        // clang-format off
        SPOIL_BLAST(radius, 0) SPOIL_BLAST(damage, NAN) SPOIL_BLAST(falloff, 2) SPOIL_BLAST(knockback, INFINITY)
        SPOIL_BLAST(position.z, NAN) SPOIL_BLAST(instigator, never) SPOIL_BLAST(team, 256) SPOIL_BLAST(reserved, 1)
        SPOIL_STEER(agents, &never) SPOIL_STEER(agent_count, SIZE_MAX) SPOIL_STEER(goals, nullptr)
        SPOIL_STEER(goals, &nowhere) SPOIL_STEER(velocities, &velocity) SPOIL_STEER(speeds, &nan) SPOIL_STEER(yaws, &nan)
        SPOIL_BUFFER(axes, 4) SPOIL_BUFFER(capacity, 2) SPOIL_BUFFER(stride, 15) SPOIL_BUFFER(stride, SIZE_MAX)
        SPOIL_BUFFER(origin.x, NAN) SPOIL_MODIFIER(seconds, -1) SPOIL_MODIFIER(speed_bonus, -2)
        SPOIL_MODIFIER(damage_bonus, NAN) SPOIL_MODIFIER(armor_bonus, INFINITY)
        SPOIL_AGENT(tag, MUSTER_MAX_TAG + 1) SPOIL_AGENT(scale, NAN) SPOIL_SIM(end_zone, [](void*) {})
        SPOIL_SIM(size, 0) SPOIL_SIM(math, 3) SPOIL_SIM(role, -1) SPOIL_SIM(threads, -1)
        SPOIL_AGENT(archetype, 4) SPOIL_AGENT(team, 256) SPOIL_AGENT(control, 3) SPOIL_AGENT(yaw, NAN)
        SPOIL_AGENT(position.z, NAN) SPOIL_AGENT(goal.x, NAN) SPOIL_AGENT(squad, "\xFF") SPOIL_AGENT(reserved, 1)
        SPOIL_ORDER(kind, 7) SPOIL_ORDER(agents, nullptr) SPOIL_ORDER(agents, &never) SPOIL_ORDER(agent_count, 0)
        SPOIL_ORDER(via, nullptr) SPOIL_ORDER(via, &nowhere) SPOIL_ORDER(goal.y, NAN) SPOIL_ORDER(formation, 5)
        SPOIL_ORDER(spacing, NAN) SPOIL_ORDER(yaw, INFINITY) SPOIL_ORDER(squad, "")
        SPOIL_CAMERA(view, 16) SPOIL_CAMERA(position.x, NAN) SPOIL_CAMERA(field_of_view, NAN)
        SPOIL_CAMERA(ortho_height, NAN)
            // clang-format on
            QCOMPARE(misuse.faults.join('\n'), "");
        QCOMPARE(game.takeCommands(), "");
        VERIFY_OK(muster_spawn_agent(game, &agent, nullptr));
        VERIFY_OK(muster_give_order(game, &order));
    }

    void everyFunctionRefusesEveryBadArgument() {
        const Game game(yard_.pack);
        const Game untouched(yard_.pack);
        Misuse misuse{};
        misuse.staleAgent = 1;
        misuse.staleSim = Game(yard_.pack);
        must(muster_load_pack_from_memory(yard_.bytes.data(), yard_.bytes.size(), &misuse.stalePack));
        must(muster_destroy_pack(misuse.stalePack));
        must(muster_save_state(game, &misuse.staleState));
        must(muster_destroy_state(misuse.staleState));
        for (const Game* each : {&game, &untouched}) {
            must(muster_despawn_agent(*each, 1));
            each->step();
        }
        Outputs outputs{};
        const Outputs before = outputs;
        misuseEverything(misuse, game, outputs);
        misuseRouteQueries(misuse, game, outputs);
        misuseRules(misuse, game, outputs);
        misuseBatchesAndSaves(misuse, game, outputs);
        QCOMPARE(misuse.faults.join('\n'), "");
        QCOMPARE(misuse.untried(), QStringList());
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): no byte may have been written
        QVERIFY(std::memcmp(&outputs, &before, sizeof outputs) == 0);
        game.step(5);
        untouched.step(5);
        QCOMPARE(game.hash(), untouched.hash());
    }

private:
    struct Outputs {
        std::int32_t* noPort = nullptr;
        muster_pack pack;
        muster_sim sim;
        muster_state state;
        muster_pack_info info = muster_default_pack_info();
        muster_status status = muster_default_status();
        muster_command_info command = muster_default_command_info();
        muster_agent_info agent;
        muster_hit hit;
        muster_archetype_info archetype = muster_default_archetype_info();
        muster_path path = muster_default_path();
        muster_fit fit;
        muster_vec3 point;
        double height;
        std::int32_t index;
        muster_agent id;
        std::uint64_t hash;
        std::size_t count;
        const char* name;
        const void* bytes;
        const muster_transform* transforms;
        const muster_agent_info* agents;
        const muster_event* events;
        const muster_team_info* teams;
        const muster_gate_info* gates;
        const muster_projectile* projectiles;
        const muster_render_lod* lods;
        const muster_agent* ids;
        muster_team_style style = muster_default_team_style();
        muster_agent_details details;
        const muster_agent_details* allDetails;
        const muster_tagged_event* taggedEvents;
        const double* values;
        std::array<float, 9> positions;
    };

    void misuseEverything(Misuse& misuse, const Game& game, Outputs& out) const {
        const muster_sim sim = game;
        const muster_vec3 point{1000, 0, 0};
        const std::string path = folder_.path("yard.pack").string();
        writeFile(path, yard_.bytes);
        muster_state state{};
        must(muster_save_state(sim, &state));
        must(muster_stop_agent(sim, 0));
        const std::string commands = game.takeCommands();
        const auto simDef = muster_default_sim_def();
        const auto agentDef = muster_default_agent_def();
        const auto camera = muster_default_camera_def();
        auto order = muster_default_order_def();
        order.has_team = 1;
        const muster_bool yes = 1;
        const muster_agent anyone = 0;
        muster_agent* const optional = &out.id;
#define TRY(function, ...) misuse.tryAll(#function, function, __VA_ARGS__)
        TRY(muster_load_pack, path.c_str(), &out.pack);
        TRY(muster_load_pack_from_memory, yard_.bytes.data(), yard_.bytes.size(), &out.pack);
        TRY(muster_destroy_pack, yard_.pack);
        TRY(muster_get_pack_info, yard_.pack, &out.info);
        TRY(muster_find_archetype, yard_.pack, "walker", &out.index);
        TRY(muster_find_gate, yard_.pack, "door", &out.index);
        TRY(muster_get_archetype_name, yard_.pack, 0, &out.name);
        TRY(muster_get_gate_name, yard_.pack, 0, &out.name);
        TRY(muster_create_sim, yard_.pack, &simDef, &out.sim);
        TRY(muster_destroy_sim, sim);
        TRY(muster_step, sim);
        TRY(muster_step_subtick, sim);
        TRY(muster_get_status, sim, &out.status);
        TRY(muster_spawn_agent, sim, &agentDef, std::cref(optional));
        TRY(muster_despawn_agent, sim, 0U);
        TRY(muster_spawn_wave, sim, 0);
        TRY(muster_despawn_waves, sim, 0);
        TRY(muster_move_agent, sim, 0U, point);
        TRY(muster_stop_agent, sim, 0U);
        TRY(muster_return_agent, sim, 0U);
        TRY(muster_give_order, sim, &order);
        TRY(muster_launch_agent, sim, 0U, point, std::cref(anyone));
        TRY(muster_slow_agent, sim, 0U, 0.5, 1.0);
        TRY(muster_possess_agent, sim, 0U, std::cref(yes));
        TRY(muster_give_input, sim, 0U, 1.0, 0.0);
        TRY(muster_drive_agent, sim, 0U, point, 0.0);
        TRY(muster_set_gate, sim, 0, std::cref(yes));
        TRY(muster_set_viewer, sim, 0, point, 0.0, 90.0);
        TRY(muster_remove_viewer, sim, 0);
        TRY(muster_take_commands, sim, &out.bytes, &out.count);
        TRY(muster_add_commands, sim, commands.data(), commands.size());
        TRY(muster_get_hash, sim, &out.hash);
        TRY(muster_save_state, sim, &out.state);
        TRY(muster_restore_state, sim, state);
        TRY(muster_destroy_state, state);
        TRY(muster_start_recording, sim, path.c_str());
        TRY(muster_start_recording_commands, sim, path.c_str());
        TRY(muster_finish_recording, sim);
        TRY(muster_keep_recent, sim, 1.0);
        TRY(muster_write_recent, sim, path.c_str());
        TRY(muster_finish_writing_recent, sim);
        const muster_listen_def listening{.size = sizeof listening, .token = "a long secret"};
        // A null port is allowed.
        TRY(muster_listen, sim, &listening, std::ref(out.noPort));
        TRY(muster_stop_listening, sim);
        TRY(muster_poll_editor, sim, &out.index);
        TRY(muster_read_transforms, sim, 1.0, &out.transforms, &out.count);
        TRY(muster_read_agents, sim, &out.agents, &out.count);
        TRY(muster_get_agent, sim, 0U, &out.agent);
        TRY(muster_read_events, sim, &out.events, &out.count);
        TRY(muster_read_teams, sim, &out.teams, &out.count);
        TRY(muster_read_gates, sim, &out.gates, &out.count);
        TRY(muster_read_projectiles, sim, &out.projectiles, &out.count);
        TRY(muster_read_render_lods, sim, &camera, &out.lods, &out.count);
        TRY(muster_query_cylinder, sim, point, 1.0, 1.0, &out.ids, &out.count);
        TRY(muster_query_box, sim, point, point, &out.ids, &out.count);
        TRY(muster_cast_ray, sim, point, point, std::int32_t{MUSTER_HIT_ANY}, &out.hit);
    }

    void misuseRouteQueries(Misuse& misuse, const Game& game, Outputs& out) const {
        const muster_sim sim = game;
        const muster_vec3 point{1000, 0, 0};
        const auto route = muster_default_route_def();
        const muster_site site{point, 0, 3, 0};
        const std::size_t one = 1;
        TRY(muster_get_archetype_info, yard_.pack, 0, &out.archetype);
        TRY(muster_open_gate_for, sim, 0, 0);
        const auto link = muster_default_link_def();
        const std::int32_t number = 0;
        TRY(muster_add_link, sim, std::cref(number), &link);
        TRY(muster_remove_link, sim, std::cref(number));
        for (const std::int32_t bad : {-1, 1024}) {
            misuse.expectRefusal("muster_add_link", muster_add_link(sim, bad, &link), "link");
            misuse.expectRefusal("muster_remove_link", muster_remove_link(sim, bad), "link");
        }
        TRY(muster_gate_admits, sim, 0, 0, &out.index);
        TRY(muster_find_path, sim, &route, &out.path);
        TRY(muster_can_reach, sim, &route, &out.index);
        TRY(muster_get_ground_height, sim, point, &out.height);
        TRY(muster_find_walkable, sim, 0, 0, point, &out.point);
        TRY(muster_check_site, sim, &site, &out.fit);
        TRY(muster_would_cut_off, sim, &site, std::cref(one), &route, &out.index);
    }

    void misuseRules(Misuse& misuse, const Game& game, Outputs& out) const {
        const muster_sim sim = game;
        const muster_vec3 point{1000, 0, 0};
        const muster_vec2 velocity{1, 0};
        const muster_agent anyone = 0;
        const std::size_t one = 1;
        const double number = 1;
        const double* const noYaws = nullptr;
        const muster_bool yes = 1;
        const std::int32_t team = 0;
        void* const user = nullptr;
        auto blast = muster_default_blast_def();
        blast.radius = 1;
        const auto modifier = muster_default_modifier_def();
        auto steer = muster_default_steer_def();
        steer.velocities = &velocity;
        auto buffer = muster_default_transform_buffer();
        buffer.positions = out.positions.data();
        buffer.capacity = 3;
        TRY(
            muster_set_allocator, +[](size_t, size_t, void*) -> void* { return nullptr; },
            +[](void*, size_t, void*) {}, std::cref(user));
        TRY(muster_find_variable, yard_.pack, "mana", &out.index);
        TRY(muster_get_variable_name, yard_.pack, 0, &out.name);
        TRY(muster_get_team_style, yard_.pack, 0, &out.style);
        TRY(muster_add_note, sim, "note");
        TRY(muster_damage_agents, sim, &anyone, std::cref(one), 1.0, std::cref(anyone));
        TRY(muster_heal_agents, sim, &anyone, std::cref(one), 1.0);
        TRY(muster_set_off_blast, sim, &blast);
        TRY(muster_stun_agents, sim, &anyone, std::cref(one), 1.0);
        TRY(muster_modify_agents, sim, &anyone, std::cref(one), &modifier);
        TRY(muster_teleport_agents, sim, &anyone, std::cref(one), &point, std::cref(noYaws), one);
        TRY(muster_scale_agents, sim, &anyone, std::cref(one), 1.0);
        TRY(muster_set_stance, sim, &anyone, std::cref(one), 0);
        TRY(muster_change_team, sim, &anyone, std::cref(one), 0);
        TRY(muster_change_archetype, sim, &anyone, std::cref(one), 0);
        TRY(muster_set_puppets, sim, &anyone, std::cref(one), std::cref(yes));
        TRY(muster_set_field, sim, 0, std::cref(team), "move.speed", "1");
        TRY(muster_set_number_field, sim, 0, std::cref(team), "move.speed", 1.0);
        TRY(muster_get_field, sim, 0, std::cref(team), "move.speed", &out.name);
        TRY(muster_get_number_field, sim, 0, std::cref(team), "move.speed", &out.height);
        TRY(muster_load_archetypes, sim, yard_.pack);
        TRY(muster_set_alliance, sim, 0, 1, std::cref(yes));
        TRY(muster_are_allied, sim, 0, 1, &out.index);
        TRY(muster_steer_agents, sim, &steer);
        TRY(muster_set_targets, sim, &anyone, std::cref(one), &anyone, one);
        TRY(muster_set_variable, sim, 0, &anyone, std::cref(one), &number, one);
        TRY(muster_add_to_variable, sim, 0, &anyone, std::cref(one), &number, one);
        TRY(muster_write_transforms, sim, 1.0, &buffer, &out.count);
        TRY(muster_read_details, sim, &out.allDetails, &out.count);
        TRY(muster_get_details, sim, 0U, &out.details);
        TRY(muster_read_variable, sim, 0, &out.values, &out.count);
        TRY(muster_get_variable, sim, 0, 0U, &out.height);
        TRY(muster_read_tagged_events, sim, &out.taggedEvents, &out.count);
        TRY(muster_get_gate_hit_points, sim, 0, &out.height, &out.height);
    }
    void misuseBatchesAndSaves(Misuse& misuse, const Game& game, Outputs& out) const {
        const muster_sim sim = game;
        const muster_vec3 point{1000, 0, 0};
        const muster_agent anyone = 0;
        const std::size_t one = 1;
        const std::size_t first = 0;
        TRY(muster_move_agents, sim, &anyone, std::cref(one), &point, one);
        TRY(muster_stop_agents, sim, &anyone, std::cref(one));
        TRY(muster_return_agents, sim, &anyone, std::cref(one));
        TRY(muster_despawn_agents, sim, &anyone, std::cref(one));
        TRY(muster_launch_agents, sim, &anyone, std::cref(one), point, std::cref(anyone));
        TRY(muster_slow_agents, sim, &anyone, std::cref(one), 0.5, 1.0);
        TRY(muster_take_commands_binary, sim, &out.bytes, &out.count);

        must(muster_stop_agent(sim, 0));
        const std::string commands = game.takeCommands();
        TRY(muster_list_commands, sim, commands.data(), commands.size(), &out.count);
        std::size_t listed = 0;
        must(muster_list_commands(sim, commands.data(), commands.size(), &listed));
        TRY(muster_get_listed_command, sim, first, &out.command);

        muster_state state{};
        must(muster_save_state(sim, &state));
        const std::string saved = bytesOfState(state);
        const auto simDef = muster_default_sim_def();
        TRY(muster_state_to_bytes, state, std::int32_t{MUSTER_SAVE_STATE_ONLY}, &out.bytes, &out.count);
        TRY(muster_state_from_bytes, yard_.pack, saved.data(), saved.size(), &out.state);
        TRY(muster_create_sim_from_state, state, &simDef, &out.sim);
    }

    const YardPack yard_;
    tests::ScratchFolder folder_;
};

const Suite misuseSuite(run<MisuseTest>);
#include "misuse_test.moc"
