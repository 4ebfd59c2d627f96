/* Three processes play one battle in lockstep. Only commands pass between them, with a hash to check by.
 *
 *     lockstep PACK TICKS [TICK_OF_DESYNC]
 *
 * Player 0 is the host, and passes on everyone's turns. Player 2 joins half way, from the host's state.
 *
 * The first two record their runs as player0.rec and player1.rec. With the last argument, player 1 makes the
 * classic mistake of acting on its own simulation alone; then `muster diff player0.rec player1.rec` says where. */
#define _POSIX_C_SOURCE 200809L
#include <muster/muster.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HOST = 0, LATECOMER = 2, PLAYERS = 3 };

typedef struct turn {
    uint64_t hash; /* Before this tick. */
    uint64_t size;
    char commands[4096];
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

static void send_all(int peer, const void* bytes, size_t size) {
    if (send(peer, bytes, size, MSG_NOSIGNAL) != (ssize_t)size) {
        fail("a player has gone");
    }
}

static void receive_all(int peer, void* bytes, size_t size) {
    if (recv(peer, bytes, size, MSG_WAITALL) != (ssize_t)size) {
        fail("a player has gone");
    }
}

/* Fills in the turns of all who are `present`. `links` has the host's socket to each player. */
static void exchange(muster_sim sim, int player, const int* links, turn* turns, int present) {
    const void* commands;
    size_t size;
    check(muster_get_hash(sim, &turns[player].hash));
    check(muster_take_commands_binary(sim, &commands, &size));
    if (size > sizeof turns->commands) {
        fail("a turn has too many commands");
    }
    turns[player].size = size;
    memcpy(turns[player].commands, commands, size);

    if (player != HOST) {
        send_all(links[player], &turns[player], sizeof *turns);
        receive_all(links[player], turns, (size_t)present * sizeof *turns);
        return;
    }
    for (int other = 1; other < present; ++other) {
        receive_all(links[other], &turns[other], sizeof *turns);
    }
    for (int other = 1; other < present; ++other) {
        send_all(links[other], turns, (size_t)present * sizeof *turns);
    }
}

static void send_state(muster_sim sim, int peer) {
    muster_state state;
    const void* bytes;
    size_t size;
    check(muster_save_state(sim, &state));
    check(muster_state_to_bytes(state, MUSTER_SAVE_STATE_ONLY, &bytes, &size));
    const uint64_t length = size;
    send_all(peer, &length, sizeof length);
    send_all(peer, bytes, size);
    check(muster_destroy_state(state));
}

static muster_sim join(muster_pack pack, const muster_sim_def* def, int host) {
    uint64_t length;
    receive_all(host, &length, sizeof length);
    void* bytes = malloc(length);
    if (bytes == NULL) {
        fail("the state is too large");
    }
    receive_all(host, bytes, length);
    muster_state state;
    muster_sim sim;
    check(muster_state_from_bytes(pack, bytes, length, &state));
    check(muster_create_sim_from_state(state, def, &sim));
    check(muster_destroy_state(state));
    free(bytes);
    return sim;
}

/* Returns whether all agreed to the end. */
static int run(const char* path, int last_tick, int desync, int player, const int* links) {
    muster_pack pack;
    muster_pack_info map = muster_default_pack_info();
    muster_sim sim;
    muster_sim_def def = muster_default_sim_def();
    def.math = MUSTER_MATH_FIXED;
    def.threads = player + 1; /* Peers need not have the same cores. */
    check(muster_load_pack(path, &pack));
    check(muster_get_pack_info(pack, &map));
    const int join_tick = last_tick / 2;
    if (player == LATECOMER) {
        sim = join(pack, &def, links[player]);
    } else {
        check(muster_create_sim(pack, &def, &sim));
        check(muster_start_recording(sim, player == HOST ? "player0.rec" : "player1.rec"));
    }

    static turn turns[PLAYERS];
    int agreed = 1;
    int tick = player == LATECOMER ? join_tick : 0;
    for (;; ++tick) {
        const int present = tick < join_tick ? LATECOMER : PLAYERS;
        if (player == HOST && tick == join_tick) {
            send_state(sim, links[LATECOMER]);
        }
        play(sim, &map, player, tick);
        exchange(sim, player, links, turns, present);
        for (int each = 0; each < present; ++each) {
            agreed = agreed && turns[each].hash == turns[HOST].hash;
        }
        if (!agreed || tick >= last_tick) {
            break;
        }
        /* All queue all turns, in the same order. */
        for (int each = 0; each < present; ++each) {
            if (turns[each].size > sizeof turns->commands) {
                fail("a turn has too many commands");
            }
            check(muster_add_commands(sim, turns[each].commands, turns[each].size));
        }
        if (player == 1 && tick + 1 == desync) {
            check(muster_despawn_agent(sim, 0));
        }
        check(muster_step(sim));
    }

    printf("player %d: %s at tick %d, hash %016" PRIx64 "\n", player, agreed ? "in step" : "DESYNC", tick, turns[player].hash);
    if (player != LATECOMER) {
        check(muster_finish_recording(sim));
    }
    check(muster_destroy_sim(sim));
    check(muster_destroy_pack(pack));
    return agreed;
}

int main(int argc, char** argv) {
    if (argc < 3) {
        fail("usage: lockstep PACK TICKS [TICK_OF_DESYNC]");
    }
    int links[PLAYERS] = {0};
    int player = HOST;
    for (int other = 1; other < PLAYERS && player == HOST; ++other) {
        int ends[2];
        const pid_t child = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork() : -1;
        if (child < 0) {
            fail("cannot start a player");
        }
        player = child == 0 ? other : HOST;
        links[other] = ends[child == 0];
        close(ends[child != 0]);
    }
    const int agreed = run(argv[1], atoi(argv[2]), argc > 3 ? atoi(argv[3]) : -1, player, links);
    if (player == HOST) {
        close(links[LATECOMER]); /* After a desync, it may still be waiting to join. */
        while (wait(NULL) > 0) {
        }
    }
    return agreed ? 0 : 1;
}
