/* What the game's files share. main.c says how to run it. */
#pragma once

#include <muster/muster.h>
#include <stdbool.h>

/* NOLINTBEGIN: this is C, and keeps to C's conventions. */

enum { DEFENDERS = 0, HORDE = 1 };
enum { KEEP_TAG = 1 }; /* As in the scenario. The tags after it go to what players buy. */

/* In metres. The keep is at the origin, and the horde spawns outside the yard. */
enum { GRID = 2, YARD_X = 44, YARD_Y = 32, KEEP_DOOR_Y = -6, FIREBALL_RADIUS = 7 };
enum { FIREBALL_SECONDS = 10, MAX_SITES = 2 * YARD_X / GRID + 1, MAX_SELECTED = 200 };

/* All that a player can do. It is whole numbers, so that every peer reads the same from a line of text. */
enum { WAIT, BUILD_WALL, BUILD_TOWER, SELL, ORDER, RECRUIT, FIREBALL, UPGRADE, CALL_WAVE, ACTION_KINDS };
typedef struct player_action {
    int kind;
    int x, y;
    int end_x, end_y; /* Of a wall. */
    int count;        /* Of the soldiers that an order is for. */
    muster_agent soldiers[MAX_SELECTED];
} player_action;

/* The game's own state. Each entry is a variable of the keep, so saves, hashes and recordings hold it. */
enum { GOLD, KILLS_PAID, WAVE, LAST_WAVE_TICK, FIREBALL_TICK, UPGRADES, TAGS_USED, LEDGER_SIZE };

enum { KEEP, WALL, TOWER, SOLDIER, GHOUL, HOUND, BRUTE, UNIT_KINDS };
typedef enum game_outcome { PLAYING, WON, LOST } game_outcome;

typedef struct game {
    muster_pack pack;
    muster_pack_info map;
    muster_sim sim;
    int32_t archetypes[UNIT_KINDS];
    int32_t variables[LEDGER_SIZE];
    int32_t refund_variable;

    /* Read from the simulation after each tick. Nothing here needs saving. */
    int tick;
    int ledger[LEDGER_SIZE];
    muster_team_info horde;
    game_outcome outcome;
} game;

/* rules.c */
void start_game(game* g, const char* pack_path);
void read_game(game* g);
void play_turn(game* g, const player_action* actions, int count);
const char* refusal_of(const game* g, const player_action* action); /* Null if it is allowed. */
int price_of(const game* g, const player_action* action);
size_t free_sites(const game* g, const player_action* action, muster_site sites[MAX_SITES]);
muster_agent building_at(const game* g, int x, int y);
int ticks_to_wave(const game* g);

/* session.c */
void fail(const char* cause);
void check(muster_result result);
bool save_game(const game* g, const char* path);
bool load_game(game* g, const char* path);
void invite_guest(const game* g, const char* save_path);
void join_host(game* g, const char* save_path);
void exchange_actions(const game* g, const player_action* mine, player_action* theirs);

/* script.c */
player_action builder_script(const game* g);
player_action captain_script(const game* g);
void log_fireball(const game* g);

/* What one player sees and points at. It never reaches the simulation. */
enum { PIXELS_PER_METRE = 6, PANEL_HEIGHT = 72, MAX_FLASHES = 256 };
typedef struct game_view {
    struct SDL_Window* window;
    struct SDL_Renderer* renderer;
    int tool; /* The kind of action that the left button gives; with ORDER it selects. */
    bool dragging;
    muster_vec2 mouse, drag_start;
    player_action order; /* Holds the selection. */
    const char* message;
    int message_tick;
    struct flash {
        muster_vec3 position;
        double radius;
        int tick;
    } flashes[MAX_FLASHES];
    unsigned flash_count;
    double last_tick_time;
    const char* save_path;
    bool may_load, closed;
    bool held; /* By the editor, so that no tick follows the one on show. */
} game_view;

/* input.c */
void open_view(game_view* view, const game* g);
void close_view(game_view* view);
player_action await_turn(game_view* view, game* g);
player_action action_at_mouse(const game_view* view);

/* draw.c */
void add_flashes(game_view* view, const game* g);
void draw(const game_view* view, const game* g, double alpha);

/* NOLINTEND */
