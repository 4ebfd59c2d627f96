/* Saves, and lockstep with one other process. A turn is a line of text on stdout, and theirs is one on stdin.
 */
#include "game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* An example has nothing better to do about an error than to show it. */
void fail(const char* cause) {
    fprintf(stderr, "%s\n", cause);
    exit(2);
}

void check(muster_result result) {
    if (result != MUSTER_OK) {
        fail(muster_last_error());
    }
}

/* The ledger is in the state, so this is the whole game. With its pack, the editor opens it too. */
bool save_game(const game* g, const char* path) {
    muster_state state;
    const void* bytes;
    size_t size;
    check(muster_save_state(g->sim, &state));
    check(muster_state_to_bytes(state, MUSTER_SAVE_WITH_PACK, &bytes, &size));
    FILE* file = fopen(path, "wb");
    const bool written = file != NULL && fwrite(bytes, 1, size, file) == size;
    const bool closed = file != NULL && fclose(file) == 0;
    check(muster_destroy_state(state));
    return written && closed;
}

/* If it fails, the game goes on as it was. */
bool load_game(game* g, const char* path) {
    FILE* file = fopen(path, "rb");
    if (file == NULL) {
        return false;
    }
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    void* bytes = size > 0 ? malloc((size_t)size) : NULL;
    muster_state state;
    rewind(file);
    bool loaded = bytes != NULL && fread(bytes, 1, (size_t)size, file) == (size_t)size &&
                  muster_state_from_bytes(g->pack, bytes, (size_t)size, &state) == MUSTER_OK;
    fclose(file);
    free(bytes);
    if (loaded) {
        loaded = muster_restore_state(g->sim, state) == MUSTER_OK;
        check(muster_destroy_state(state));
        read_game(g);
    }
    return loaded;
}

void invite_guest(const game* g, const char* save_path) {
    if (!save_game(g, save_path)) {
        fail("cannot write the save for the guest");
    }
    puts("saved"); /* It goes out with the first turn. */
}

void join_host(game* g, const char* save_path) {
    char line[16];
    if (fgets(line, sizeof line, stdin) == NULL || !load_game(g, save_path)) {
        fail("cannot load the host's save");
    }
}

/* The hash covers the ledger too, so a slip in the rules shows as soon as one in the battle would. */
void exchange_actions(const game* g, const player_action* mine, player_action* theirs) {
    uint64_t hash, their_hash;
    check(muster_get_hash(g->sim, &hash));
    printf("%" PRIx64 " %d %d %d %d %d %d", hash, mine->kind, mine->x, mine->y, mine->end_x, mine->end_y,
           mine->count);
    for (int i = 0; i < mine->count; ++i) {
        printf(" %" PRIu32, mine->soldiers[i]);
    }
    putchar('\n');
    fflush(stdout);

    /* Nine digits at most, so that no number overflows, here or in the rules. */
    bool is_sound = scanf("%16" SCNx64 "%9d%9d%9d%9d%9d%9d", &their_hash, &theirs->kind, &theirs->x,
                          &theirs->y, &theirs->end_x, &theirs->end_y, &theirs->count) == 7 &&
                    theirs->kind >= 0 && theirs->kind < ACTION_KINDS && theirs->count >= 0 &&
                    theirs->count <= MAX_SELECTED;
    for (int i = 0; is_sound && i < theirs->count; ++i) {
        is_sound = scanf("%9" SCNu32, &theirs->soldiers[i]) == 1;
    }
    if (!is_sound) {
        fail("the other player has gone, or sent nonsense");
    }
    if (their_hash != hash) {
        fail("out of step with the other player");
    }
}
