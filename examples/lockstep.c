/* Two processes play one battle in lockstep. Only commands pass between them, with a hash to check by.
 *
 *     lockstep PACK TICKS [TICK_OF_DESYNC]
 *
 * Each records its run as player0.rec or player1.rec. With the last argument, player 1 makes the classic
 * mistake of acting on its own simulation alone; then `muster diff player0.rec player1.rec` says where. */
#define _POSIX_C_SOURCE 200809L
#include <muster/muster.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct turn {
    uint64_t hash; /* Before this tick. */
    uint64_t size;
    char commands[4096];
} turn;

/* An example has nothing better to do about an error than to show it. */
static void check(muster_result result) {
    if (result != MUSTER_OK) {
        fprintf(stderr, "%s\n", muster_last_error());
        exit(2);
    }
}

/* Once a second, sends one of the player's own agents, and a recruit, toward the middle of the map. */
static void play(muster_sim sim, const muster_pack_info* map, int player, int tick) {
    const muster_agent_info* agents;
    size_t count;
    if (tick % map->tick_rate != player) {
        return;
    }
    check(muster_read_agents(sim, &agents, &count));
    for (size_t n = 0; n < count; ++n) {
        const muster_agent_info* agent = &agents[(n + (size_t)tick) % count];
        if (agent->team == player && agent->behavior != MUSTER_BEHAVIOR_DIE) {
            muster_agent_def recruit = muster_default_agent_def();
            recruit.archetype = agent->archetype;
            recruit.team = player;
            recruit.position = agent->position;
            recruit.has_goal = 1;
            recruit.goal = (muster_vec3){(map->min_x + map->max_x) / 2, (map->min_y + map->max_y) / 2, 0};
            check(muster_spawn_agent(sim, &recruit, NULL));
            check(muster_move_agent(sim, agent->agent, recruit.goal));
            return;
        }
    }
}

/* Sends this player's turn, and waits for the other's. */
static void exchange(muster_sim sim, int peer, turn* mine, turn* theirs) {
    const void* commands;
    size_t size;
    check(muster_get_hash(sim, &mine->hash));
    check(muster_take_commands(sim, &commands, &size));
    mine->size = size;
    if (size <= sizeof mine->commands) {
        memcpy(mine->commands, commands, size);
    }
    if (send(peer, mine, sizeof *mine, MSG_NOSIGNAL) != sizeof *mine ||
        recv(peer, theirs, sizeof *theirs, MSG_WAITALL) != sizeof *theirs) {
        fprintf(stderr, "the other player has gone\n");
        exit(2);
    }
    if (mine->size > sizeof mine->commands || theirs->size > sizeof theirs->commands) {
        fprintf(stderr, "a turn has too many commands\n");
        exit(2);
    }
}

/* Returns whether the two agreed to the end. */
static int run(const char* path, int last_tick, int desync, int player, int peer) {
    muster_pack pack;
    muster_pack_info map = muster_default_pack_info();
    muster_sim sim;
    muster_sim_def def = muster_default_sim_def();
    def.math = MUSTER_MATH_FIXED;
    def.threads = player + 1; /* Peers need not have the same cores. */
    check(muster_load_pack(path, &pack));
    check(muster_get_pack_info(pack, &map));
    check(muster_create_sim(pack, &def, &sim));
    check(muster_start_recording(sim, player == 0 ? "player0.rec" : "player1.rec"));

    static turn turns[2];
    int tick = 0;
    for (;; ++tick) {
        play(sim, &map, player, tick);
        exchange(sim, peer, &turns[player], &turns[1 - player]);
        if (turns[0].hash != turns[1].hash || tick >= last_tick) {
            break;
        }
        /* Both queue both turns, in the same order. */
        check(muster_add_commands(sim, turns[0].commands, turns[0].size));
        check(muster_add_commands(sim, turns[1].commands, turns[1].size));
        if (player == 1 && tick + 1 == desync) {
            check(muster_despawn_agent(sim, 0));
        }
        check(muster_step(sim));
    }

    const int agreed = turns[0].hash == turns[1].hash;
    printf("player %d: %s at tick %d, hash %016" PRIx64 "\n", player, agreed ? "in step" : "DESYNC", tick,
           turns[player].hash);
    check(muster_finish_recording(sim));
    check(muster_destroy_sim(sim));
    check(muster_destroy_pack(pack));
    return agreed;
}

int main(int argc, char** argv) {
    if (argc < 3) {
        fprintf(stderr, "usage: lockstep PACK TICKS [TICK_OF_DESYNC]\n");
        return 2;
    }
    int ends[2];
    const pid_t child = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork() : -1;
    if (child < 0) {
        perror("lockstep");
        return 2;
    }
    const int player = child == 0;
    close(ends[1 - player]);
    const int agreed = run(argv[1], atoi(argv[2]), argc > 3 ? atoi(argv[3]) : -1, player, ends[player]);
    if (child > 0) {
        waitpid(child, NULL, 0);
    }
    return agreed ? 0 : 1;
}
