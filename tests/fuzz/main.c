// libFuzzer's entry points: `pegbar_fuzz --target=NAME [libFuzzer's options] [FOLDER or FILE...]`.
#include "fuzz/fuzz.h"

#include <stdio.h>

enum { MAX_SAMPLES = 256 };

static const fuzz_target *target;
static fuzz_sample samples[MAX_SAMPLES];
static size_t sample_count;

// These count as coverage, so libFuzzer keeps every sample even where nothing else is measured.
static uint8_t sample_uses[MAX_SAMPLES]
    __attribute__((used, section("__libfuzzer_extra_counters")));

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

GBytes *fuzz_read(const char *path) {
    char *data = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(path, &data, &size, NULL));
    return g_bytes_new_take(data, size);
}

void fuzz_add_sample(const char *file, const char *subject) {
    g_assert(sample_count < MAX_SAMPLES);
    samples[sample_count++] =
        (fuzz_sample){kept_text(file), g_intern_string(subject), fuzz_read(file)};
}

void fuzz_check_error(const peg_error *error) {
    g_assert(error->code != PEG_OK && *error->message);
    g_assert(g_utf8_validate(error->message, -1, NULL));
}

static const char *write_seeds(void) {
    const char *folder = scratch_folder();
    for (size_t i = 0; i < sample_count; i++) {
        g_autoptr(GByteArray) seed = g_bytes_unref_to_array(g_bytes_ref(samples[i].content));
        g_byte_array_prepend(seed, &(uint8_t){(uint8_t)i}, 1);
        write_bytes(path_in(folder, "%zu", i), seed->data, seed->len);
    }
    return folder;
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    static GPtrArray *extended;
    extended = g_ptr_array_new();
    const char *name = "";
    bool replays = false;
    for (char **word = *arguments; *word; word++) {
        if (g_str_has_prefix(*word, "--target="))
            name = strchr(*word, '=') + 1;
        else
            g_ptr_array_add(extended, *word);
        replays |= word != *arguments && g_file_test(*word, G_FILE_TEST_IS_REGULAR);
    }
    for (target = fuzz_targets; target->name && !g_str_equal(target->name, name);)
        target++;
    if (!target->name) {
        for (target = fuzz_targets; target->name; target++)
            puts(target->name);
        exit(*name ? 2 : 0);
    }
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    target->prepare(scratch_folder(), target->name);
    g_assert(sample_count > 0);
    if (!replays)
        g_ptr_array_add(extended, (char *)write_seeds());
    *count = (int)extended->len;
    g_ptr_array_add(extended, NULL);
    *arguments = (char **)extended->pdata;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    size_t choice = data[0] % sample_count;
    const fuzz_sample *sample = &samples[choice];
    sample_uses[choice] = 1;
    write_bytes(sample->file, data + 1, size - 1);
    target->exercise(sample);
    write_bytes(sample->file, g_bytes_get_data(sample->content, NULL),
                g_bytes_get_size(sample->content));
    return 0;
}

// Most of libFuzzer's own changes break JSON's syntax or a binary file's offsets, and get no
// deeper.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int way = g_rand_int_range(random, 0, 8);
    if (size < 2 || way < 2)
        return LLVMFuzzerMutate(data, size, capacity);
    size_t json_size = way > 2 ? mutate_json(random, data + 1, size - 1, capacity - 1) : 0;
    if (json_size > 0)
        return 1 + json_size;
    if (way < 5) {
        size_t start = (size_t)g_rand_int_range(random, 1, (int)size);
        size_t length = MIN(size - start, 32);
        LLVMFuzzerMutate(data + start, length, length);
    } else {
        mutate_word(random, data + 1, size - 1);
    }
    return size;
}
