/* print_hash PACK float|fixed TICKS THREADS: all that a machine needs to show which run it computes. */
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

int main(int argc, char** argv) {
    if (argc != 5) {
        fprintf(stderr, "usage: print_hash PACK float|fixed TICKS THREADS\n");
        return 2;
    }
    muster_pack pack;
    check(muster_load_pack(argv[1], &pack));
    muster_sim_def def = muster_default_sim_def();
    def.math = strcmp(argv[2], "fixed") == 0 ? MUSTER_MATH_FIXED : MUSTER_MATH_FLOAT;
    def.threads = atoi(argv[4]);
    muster_sim sim;
    check(muster_create_sim(pack, &def, &sim));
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
