/* print_hash FILE float|fixed|saved TICKS THREADS: all that a machine needs to show which run it computes.
 * With `saved`, the file is a save, and the run goes on from it. */
#include <muster/muster.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(muster_result result) {
    if (result != MUSTER_OK) {
        fprintf(stderr, "%s\n", muster_last_error());
        exit(2);
    }
}

static muster_sim load_save(const char* path, muster_pack pack, const muster_sim_def* def) {
    static char bytes[1 << 24];
    FILE* file = fopen(path, "rb");
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    muster_state state;
    muster_sim sim;
    check(muster_state_from_bytes(pack, bytes, size, &state));
    check(muster_create_sim_from_state(state, def, &sim));
    check(muster_destroy_state(state));
    return sim;
}

int main(int argc, char** argv) {
    if (argc != 5) {
        fprintf(stderr, "usage: print_hash FILE float|fixed|saved TICKS THREADS\n");
        return 2;
    }
    muster_pack pack;
    check(muster_load_pack(argv[1], &pack));
    muster_sim_def def = muster_default_sim_def();
    def.threads = atoi(argv[4]);
    muster_sim sim;
    if (strcmp(argv[2], "saved") == 0) {
        sim = load_save(argv[1], pack, &def);
    } else {
        def.math = strcmp(argv[2], "fixed") == 0 ? MUSTER_MATH_FIXED : MUSTER_MATH_FLOAT;
        check(muster_create_sim(pack, &def, &sim));
    }
    for (int left = atoi(argv[3]); left > 0; --left) {
        check(muster_step(sim));
    }
    uint64_t hash;
    check(muster_get_hash(sim, &hash));
    printf("%016" PRIx64, hash);
    check(muster_destroy_sim(sim));
    check(muster_destroy_pack(pack));
    return 0;
}
