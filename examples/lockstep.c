/* Three players play one battle in lockstep. Only commands pass between them, with a hash to check by.
 *
 *     lockstep PACK TICKS [TICK_OF_DESYNC]
 *
 * They share nothing but the bytes that a game would send over its network. Player 0 is the host. Player 2 joins
 * half way, from the host's state.
 *
 * The first two record their runs as player0.rec and player1.rec. With the last argument, player 1 makes the
 * classic mistake of acting on its own simulation alone; then `muster diff player0.rec player1.rec` says where. */
#include <muster/muster.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { HOST = 0, LATECOMER = 2, PLAYERS = 3 };

/* What one player's machine holds. */
typedef struct peer {
    muster_pack pack;
    muster_pack_info map;
    muster_sim sim;
} peer;

/* What a player sends to the others in each tick. */
typedef struct turn {
    uint64_t hash;        /* Before this tick. */
    const void* commands; /* Valid until that player takes the next. */
    size_t size;
} turn;

/* An example has nothing better to do about an error than to show it. */
static void fail(const char* cause) {
    fprintf(stderr, "%s\n", cause);
    exit(2);
}

static void check(muster_result result) {
    if (result != MUSTER_OK) {
        fail(muster_last_error());
    }
}

/* Once a second, sends an agent of the player's team, and a recruit, toward the middle of the map. */
static void play(muster_sim sim, const muster_pack_info* map, int player, int tick) {
    const muster_agent_info* agents;
    size_t count;
    if (tick % map->tick_rate != player) {
        return;
    }
    check(muster_read_agents(sim, &agents, &count));
    for (size_t n = 0; n < count; ++n) {
        const muster_agent_info* agent = &agents[(n + (size_t)tick) % count];
        if (agent->team == player % 2 && agent->behavior != MUSTER_BEHAVIOR_DIE) {
            muster_agent_def recruit = muster_default_agent_def();
            recruit.archetype = agent->archetype;
            recruit.team = agent->team;
            recruit.position = agent->position;
            recruit.has_goal = 1;
            recruit.goal = (muster_vec3){(map->min_x + map->max_x) / 2, (map->min_y + map->max_y) / 2, 0};
            check(muster_spawn_agent(sim, &recruit, NULL));
            check(muster_move_agent(sim, agent->agent, recruit.goal));
            return;
        }
    }
}

static muster_sim_def def_of(int player) {
    muster_sim_def def = muster_default_sim_def();
    def.math = MUSTER_MATH_FIXED;
    def.threads = player + 1; /* Peers need not have the same cores. */
    return def;
}

static peer load(const char* path) {
    peer me = {.map = muster_default_pack_info()};
    check(muster_load_pack(path, &me.pack));
    check(muster_get_pack_info(me.pack, &me.map));
    return me;
}

static void start(peer* me, int player) {
    const muster_sim_def def = def_of(player);
    check(muster_create_sim(me->pack, &def, &me->sim));
    check(muster_start_recording(me->sim, player == HOST ? "player0.rec" : "player1.rec"));
}

static void join(peer* me, const void* bytes, size_t size) {
    const muster_sim_def def = def_of(LATECOMER);
    muster_state state;
    check(muster_state_from_bytes(me->pack, bytes, size, &state));
    check(muster_create_sim_from_state(state, &def, &me->sim));
    check(muster_destroy_state(state));
}

static void invite(const peer* host, peer* latecomer) {
    muster_state state;
    const void* bytes;
    size_t size;
    check(muster_save_state(host->sim, &state));
    check(muster_state_to_bytes(state, MUSTER_SAVE_STATE_ONLY, &bytes, &size));
    join(latecomer, bytes, size);
    check(muster_destroy_state(state));
}

static turn take_turn(const peer* me, int player, int tick) {
    turn mine;
    play(me->sim, &me->map, player, tick);
    check(muster_get_hash(me->sim, &mine.hash));
    check(muster_take_commands_binary(me->sim, &mine.commands, &mine.size));
    return mine;
}

/* All queue all turns, in the same order. */
static void queue_turns(const peer* me, const turn* turns, int count) {
    for (int each = 0; each < count; ++each) {
        check(muster_add_commands(me->sim, turns[each].commands, turns[each].size));
    }
}

int main(int argc, char** argv) {
    if (argc < 3) {
        fail("usage: lockstep PACK TICKS [TICK_OF_DESYNC]");
    }
    const int last_tick = atoi(argv[2]), desync = argc > 3 ? atoi(argv[3]) : -1;
    peer peers[PLAYERS] = {load(argv[1]), load(argv[1]), load(argv[1])};
    turn turns[PLAYERS];
    int present = 0, agreed = 1, tick = 0;
    for (; present < LATECOMER; ++present) {
        start(&peers[present], present);
    }

    for (;; ++tick) {
        if (tick == last_tick / 2) {
            invite(&peers[HOST], &peers[present++]);
        }
        for (int player = 0; player < present; ++player) {
            turns[player] = take_turn(&peers[player], player, tick);
            agreed = agreed && turns[player].hash == turns[HOST].hash;
        }
        if (!agreed || tick >= last_tick) {
            break;
        }
        for (int player = 0; player < present; ++player) {
            queue_turns(&peers[player], turns, present);
            if (player == 1 && tick + 1 == desync) {
                check(muster_despawn_agent(peers[player].sim, 0));
            }
            check(muster_step(peers[player].sim));
        }
    }

    for (int player = 0; player < PLAYERS; ++player) {
        if (player < LATECOMER) {
            check(muster_finish_recording(peers[player].sim));
        }
        if (player < present) {
            printf("player %d: %s at tick %d, hash %016" PRIx64 "\n", player, agreed ? "in step" : "DESYNC", tick,
                   turns[player].hash);
            check(muster_destroy_sim(peers[player].sim));
        }
        check(muster_destroy_pack(peers[player].pack));
    }
    return agreed ? 0 : 1;
}
