// The writer that makes the fixtures lays files out exactly as Cubism Editor does.
#include "support/live2d_corpus.h"
#include "support/moc_writer_tables.h"

static void real_files_come_back_byte_for_byte(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < LIVE2D_CORPUS_SIZE; i++) {
        peg_model *model = live2d_load(live2d_corpus_path(i));
        const char *path = peg_model_get_info(model)->rig_path;
        peg_bytes original;
        assert_true(peg_read_file(path, PEG_MAX_FILE_BYTES, &original, NULL));
        g_autoptr(moc_tables) tables = moc_tables_load(path);
        g_autoptr(GByteArray) copy = moc_tables_encode(tables);
        if (copy->len != original.size || memcmp(copy->data, original.data, copy->len) != 0)
            fail_msg("%s: %zu bytes came back as %u others", path, original.size, copy->len);
        peg_bytes_free(&original);
        peg_model_free(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(real_files_come_back_byte_for_byte)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
