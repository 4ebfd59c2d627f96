/* Hold the keep against a horde of 10,000. README.md has the controls, and a map of these files. */
#include "game.h"

#include <SDL_timer.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static const char USAGE[] = "usage: base_defence PACK [OPTION...]\n"
                            "  --script       a script plays, with no window\n"
                            "  --ticks N      stop at that tick\n"
                            "  --record FILE  write a recording for the editor\n"
                            "  --listen PORT  let the editor attach, with the token in MUSTER_TOKEN\n"
                            "  --save FILE    where to save and load; base_defence.save unless given\n"
                            "  --host TICK    save at that tick, and go on in lockstep on stdin and stdout\n"
                            "  --join         load that save, and be the other player";

enum { HOST, GUEST, PLAYERS };

typedef struct options {
    bool scripted;
    int player;
    int last_tick, join_tick;
    int port; /* Negative for none. */
    const char *recording, *save;
} options;

static options read_options(int argc, char** argv) {
    options given = {
        .player = HOST, .last_tick = INT_MAX, .join_tick = INT_MAX, .port = -1, .save = "base_defence.save"};
    if (argc < 2 || argv[1][0] == '-') {
        fail(USAGE);
    }
    for (int i = 2; i < argc; ++i) {
        const bool has_value = i + 1 < argc;
        if (strcmp(argv[i], "--script") == 0) {
            given.scripted = true;
        } else if (strcmp(argv[i], "--join") == 0) {
            given.player = GUEST;
            given.join_tick = 0;
        } else if (has_value && strcmp(argv[i], "--host") == 0) {
            given.join_tick = atoi(argv[++i]);
        } else if (has_value && strcmp(argv[i], "--ticks") == 0) {
            given.last_tick = atoi(argv[++i]);
        } else if (has_value && strcmp(argv[i], "--record") == 0) {
            given.recording = argv[++i];
        } else if (has_value && strcmp(argv[i], "--listen") == 0) {
            given.port = atoi(argv[++i]);
        } else if (has_value && strcmp(argv[i], "--save") == 0) {
            given.save = argv[++i];
        } else {
            fail(USAGE);
        }
    }
    return given;
}

/* The host builds and the guest commands. Alone, the host does both. */
static player_action scripted_action(const game* g, int player, bool alone) {
    const player_action action = player == HOST ? builder_script(g) : captain_script(g);
    return alone && action.kind == WAIT ? captain_script(g) : action;
}

/* In lockstep the editor may only watch, since the other player would not get its changes. */
static void listen_for_editor(const game* g, const options* given) {
    const muster_listen_def def = {.size = sizeof def,
                                   .port = given->port,
                                   .token = getenv("MUSTER_TOKEN"),
                                   .allow_control = given->join_tick == INT_MAX};
    int32_t port;
    if (def.token == NULL) {
        fail("--listen needs a secret of at least 8 characters in MUSTER_TOKEN");
    }
    check(muster_listen(g->sim, &def, &port));
    fprintf(stderr, "listening on port %" PRId32 "\n", port);
}

static bool is_held_by_editor(const game* g, const options* given) {
    muster_bool held;
    if (given->scripted && given->port >= 0) {
        /* Someone is watching, so the script does not race. */
        SDL_Delay(1000 / (Uint32)g->map.tick_rate);
    }
    check(muster_poll_editor(g->sim, &held));
    return held;
}

static void play(game* g, game_view* view, const options* given) {
    /* A window stays open on the outcome. */
    while (g->tick < given->last_tick && (g->outcome == PLAYING || !given->scripted)) {
        player_action actions[PLAYERS];
        player_action* mine = &actions[given->player];
        const bool alone = g->tick < given->join_tick;
        *mine = given->scripted ? scripted_action(g, given->player, alone) : await_turn(view, g);
        if (view->closed) {
            return;
        }
        view->held = g->outcome == PLAYING && is_held_by_editor(g, given);
        if (g->outcome != PLAYING || view->held) {
            continue;
        }
        if (given->player == HOST && g->tick == given->join_tick) {
            invite_guest(g, given->save);
        }
        if (!alone) {
            exchange_actions(g, mine, &actions[given->player == HOST ? GUEST : HOST]);
        }
        play_turn(g, actions, alone ? 1 : PLAYERS);
        if (given->scripted) {
            log_fireball(g);
        } else {
            add_flashes(view, g);
        }
    }
}

int main(int argc, char** argv) {
    static const char* const outcomes[] = {"playing", "won", "lost"};
    const options given = read_options(argc, argv);
    game g;
    /* A load would leave the other player, or the recording, behind. */
    game_view view = {.save_path = given.save,
                      .may_load = given.join_tick == INT_MAX && given.recording == NULL};
    start_game(&g, argv[1]);
    if (given.player == GUEST) {
        join_host(&g, given.save);
    }
    if (given.recording != NULL) {
        check(muster_start_recording(g.sim, given.recording));
    }
    if (given.port >= 0) {
        listen_for_editor(&g, &given);
    }
    if (!given.scripted) {
        open_view(&view, &g);
    }
    play(&g, &view, &given);
    if (!given.scripted) {
        close_view(&view);
    }

    uint64_t hash;
    check(muster_get_hash(g.sim, &hash));
    fprintf(stderr, "%s at tick %d: wave %d, %" PRIu32 " killed, %d gold, hash %016" PRIx64 "\n",
            outcomes[g.outcome], g.tick, g.ledger[WAVE], g.horde.dead, g.ledger[GOLD], hash);
    if (given.recording != NULL) {
        check(muster_finish_recording(g.sim));
    }
    check(muster_destroy_sim(g.sim));
    check(muster_destroy_pack(g.pack));
    return 0;
}
