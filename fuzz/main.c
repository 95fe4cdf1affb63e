/* libFuzzer's way in. FUZZ_TARGET names the target; without it, the program lists them. */

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#include "model_mutator.h"
#include "targets.h"

static const Target *chosen;

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *count, G_GNUC_UNUSED char ***arguments) {
    omp_set_num_threads(1);
    const char *name = getenv("FUZZ_TARGET");
    for (size_t i = 0; (chosen = target_at(i)); i++) {
        if (!name) {
            puts(chosen->name);
        } else if (strcmp(name, chosen->name) == 0) {
            return 0;
        }
    }
    exit(name ? EXIT_FAILURE : EXIT_SUCCESS);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    size_t model_size = model_mutate(bytes, size, room, seed);
    return model_size > 0 ? model_size : LLVMFuzzerMutate(bytes, size, room);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    target_run(chosen, (Text){(const char *)bytes, length});
    return 0;
}
