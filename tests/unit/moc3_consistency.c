// The consistency rules of the moc3 format, by their numbers: a file that breaks one is refused.
#include "support/live2d_corpus.h"
#include "support/moc_fixtures.h"

#include <math.h>

typedef struct edit {
    moc_slot slot;
    int row;
    double value;
} edit;

typedef struct breach {
    int rule;
    const char *place; // what the message must name
    edit edits[5];
} breach;

#define SET(slot, row, value)                                                                      \
    { MOC_SLOT_##slot, row, value }

// Rows are those of moc_rig_with_everything.
static const breach BREACHES[] = {
    {5, "rotKf.scale", {SET(ROT_KF_SCALE, 0, INFINITY)}},
    {5, "key.value", {SET(KEY_VALUE, 0, NAN)}},
    {5, "param.max", {SET(PARAM_MAX, 0, INFINITY)}},
    {5, "mesh.enabled", {SET(MESH_ENABLED, 0, 2)}},
    {5, "deformer.kind", {SET(DEFORMER_KIND, 0, 2)}},
    {5, "item.kind", {SET(ITEM_KIND, 0, -1)}},
    {6, "mesh.binding", {SET(MESH_BINDING, 0, -1)}},
    {6, "mesh.part", {SET(MESH_PART, 0, -2)}},
    {6, "mesh.parent", {SET(MESH_PARENT, 0, 3)}},
    {6, "mesh.mask", {SET(MESH_MASK_COUNT, 1, -1)}},
    {6, "mesh.mask", {SET(MESH_MASK_BEGIN, 1, INT32_MAX)}},
    {7, "part.parent", {SET(PART_PARENT, 0, 1)}},
    {7, "part.parent", {SET(PART_PARENT, 1, 1)}},
    {7, "deformer.parent", {SET(DEFORMER_PARENT, 0, 2)}},
    {7, "deformer.parent", {SET(DEFORMER_PARENT, 2, 2)}},
    {8, "deformer.sub", {SET(DEFORMER_SUB, 2, 0)}},
    {8, "deformer", {SET(ROT_BASE_ANGLE, 1, 0)}},
    {9, "deformer.binding", {SET(DEFORMER_BINDING, 0, 0)}},
    {10, "param.m", {SET(PARAM_MIN, 0, 2)}},
    {10, "param.m", {SET(PARAM_MIN, 1, 1)}},
    {10, "param.decimals", {SET(PARAM_DECIMALS, 0, -1)}},
    {11, "axis", {SET(PARAM_AXIS_COUNT, 0, 0)}},
    {11, "axis", {SET(PARAM_AXIS_COUNT, 0, 2)}},
    {11, "param.kind", {SET(PARAM_KIND, 0, 1)}},
    {11, "param.kind", {SET(PARAM_KIND, 2, 0)}},
    {11, "bsAxis", {SET(PARAM_BS_AXIS_COUNT, 2, 0)}},
    {12, "axis.key", {SET(AXIS_KEY_COUNT, 0, 0)}},
    {12, "key.value", {SET(KEY_VALUE, 1, -2)}},
    {12, "key.value", {SET(KEY_VALUE, 11, -1)}},
    {13, "part.kf", {SET(PART_KF_COUNT, 0, 1)}},
    {13, "warp.kf", {SET(WARP_KF_COUNT, 0, 2)}},
    {13, "rot.kf", {SET(ROT_KF_COUNT, 0, 1)}},
    {13, "mesh.kf", {SET(MESH_KF_COUNT, 0, 5)}},
    {13, "glue.kf", {SET(GLUE_KF_COUNT, 0, 2)}},
    {14, "scr", {SET(SCR_R, 100, 0)}},
    {14, "mesh.colorBegin", {SET(MESH_COLOR_BEGIN, 0, -1)}},
    {15, "warp.", {SET(WARP_ROWS, 0, 0), SET(WARP_POINTS, 0, 3)}},
    {15, "warp.", {SET(WARP_POINTS, 0, 5)}},
    {15, "warp.", {SET(WARP_ROWS, 0, 65535), SET(WARP_COLS, 0, 65535), SET(WARP_POINTS, 0, 0)}},
    {16, "mesh.vertices", {SET(MESH_VERTICES, 2, -1)}},
    {16, "mesh.texture", {SET(MESH_TEXTURE, 0, -1)}},
    {16, "mesh.uvBegin", {SET(MESH_UV_BEGIN, 2, 17)}},
    {17, "meshKf.posBegin", {SET(MESH_KF_POS_BEGIN, 0, -1)}},
    {18, "index.value", {SET(INDEX_VALUE, 0, 4)}},
    {19, "glue.pt", {SET(GLUE_PT_COUNT, 0, 3)}},
    {19, "gluePt.vertex", {SET(GLUE_PT_VERTEX, 0, 4)}},
    {19, "gluePt.vertex", {SET(GLUE_PT_VERTEX, 1, 4)}},
    {20, "item.object", {SET(ITEM_OBJECT, 1, 0)}},
    {20, "item.object", {SET(ITEM_OBJECT, 2, 0)}},
    {20, "draw-order", {SET(GROUP_ITEM_COUNT, 0, 1), SET(GROUP_TOTAL, 0, 3)}},
    {21, "item.group", {SET(ITEM_GROUP, 2, 1)}},
    {21, "group.item", {SET(ITEM_GROUP, 0, 2), SET(GROUP_TOTAL, 0, 3)}},
    {21, "item.group", {SET(ITEM_GROUP, 0, -1)}},
    {22, "group.minOrder", {SET(GROUP_MIN_ORDER, 0, 2000)}},
    {22, "group.total", {SET(GROUP_TOTAL, 1, 9)}},
    {23, "bsAxis.baseKey", {SET(BS_AXIS_BASE_KEY, 0, 2)}},
    {23, "bsAxis.baseKey", {SET(BS_AXIS_BASE_KEY, 0, -1)}},
    {23, "bsBinding.kf", {SET(BS_BINDING_KF_COUNT, 0, 1)}},
    {24, "bsMesh.target", {SET(BS_MESH_TARGET, 1, 0)}},
    {25, "bsBinding.kf", {SET(BS_BINDING_KF_BEGIN, 0, 9)}},
    {25, "meshKf.posBegin", {SET(MESH_KF_POS_BEGIN, 9, 100000)}},
    {25, "meshKf.mul", {SET(MESH_KF_MUL, 9, 100000)}},
    {26, "limitPt.key", {SET(LIMIT_PT_KEY, 1, -2)}},
    {27, "off", {SET(PART_OFFSCREEN, 1, 0)}},
    {27, "off", {SET(PART_OFFSCREEN, 0, -1)}},
    {27,
     "off.owner",
     {SET(PART_OFFSCREEN, 0, -1), SET(PART_OFFSCREEN, 2, 0), SET(OFF_OWNER, 0, 2),
      SET(PART_KF_OFF_KF, 3, 0), SET(GROUP_TOTAL, 0, 3)}},
    {28, "partKf.offKf", {SET(PART_KF_OFF_KF, 0, 3)}},
    {28, "partKf.offKf", {SET(PART_KF_OFF_KF, 0, -1)}},
    {29, "offKf.mul", {SET(OFF_KF_MUL, 0, -1)}},
    {30, "mesh.blend", {SET(MESH_BLEND, 0, 18)}},
    {30, "off.blend", {SET(OFF_BLEND, 0, 5 * 256)}},
};

static moc_tables *sound_tables(void) {
    g_autoptr(moc_rig) rig = moc_rig_with_everything(6);
    return moc_rig_tables(rig);
}

static void assert_refused(const GByteArray *file, int rule, const char *place) {
    static const char *path;
    path = path ? path : path_in(scratch_folder(), "broken.moc3");
    write_bytes(path, file->data, file->len);
    peg_error error;
    if (live2d_try_load(path, &error))
        fail_msg("a breach of rule %d (%s) was accepted", rule, place);
    assert_contains(error.message, path);
    if (!strstr(error.message + strlen(path), place))
        fail_msg("rule %d: expected \"%s\" in: %s", rule, place, error.message);
}

static void assert_tables_refused(const moc_tables *tables, int rule, const char *place) {
    g_autoptr(GByteArray) file = moc_tables_encode(tables);
    assert_refused(file, rule, place);
}

static void apply(moc_tables *tables, const edit *edits, size_t room) {
    for (size_t i = 0; i < room && edits[i].slot != MOC_SLOT_COUNTS; i++)
        moc_tables_set(tables, edits[i].slot, edits[i].row, edits[i].value);
}

static void each_breach_is_refused_and_placed(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(BREACHES); i++) {
        g_autoptr(moc_tables) tables = sound_tables();
        apply(tables, BREACHES[i].edits, G_N_ELEMENTS(BREACHES[i].edits));
        assert_tables_refused(tables, BREACHES[i].rule, BREACHES[i].place);
    }
}

// Rule 6, for every column of indices, counts or truth values.
static void no_integer_may_be_far_out_of_bounds(G_GNUC_UNUSED void **state) {
    static const struct {
        moc_slot slot;
        const char *type;
    } columns[] = {
#define MOC_COLUMN(name, type, table) {MOC_SLOT_##name, #type},
#include "support/moc_writer_columns.inc"
#undef MOC_COLUMN
    };
    // Unbounded, or not read for ordinary keyforms.
    static const moc_slot exempt[] = {
        MOC_SLOT_MESH_TEXTURE, MOC_SLOT_GROUP_MAX_ORDER, MOC_SLOT_WARP_KF_MUL,
        MOC_SLOT_WARP_KF_SCR,  MOC_SLOT_ROT_KF_MUL,      MOC_SLOT_ROT_KF_SCR,
        MOC_SLOT_MESH_KF_MUL,  MOC_SLOT_MESH_KF_SCR,     MOC_SLOT_OFF_KF_SCR};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        moc_slot slot = columns[i].slot;
        bool is_checked = strcmp(columns[i].type, "I32") == 0 && slot != MOC_SLOT_PARAM_DECIMALS;
        for (size_t k = 0; k < G_N_ELEMENTS(exempt); k++)
            is_checked &= slot != exempt[k];
        if (!is_checked)
            continue;
        // In these the first row is an empty range, which may begin anywhere, or the root group.
        int row = slot == MOC_SLOT_MESH_MASK_BEGIN || slot == MOC_SLOT_GROUP_TOTAL ? 1
                  : slot == MOC_SLOT_PARAM_BS_AXIS_BEGIN                           ? 2
                                                                                   : 0;
        g_autoptr(moc_tables) tables = sound_tables();
        moc_tables_set(tables, slot, row, 1 << 20);
        assert_tables_refused(tables, 6, "");
    }
}

static uint32_t *word(GByteArray *file, size_t offset) {
    return (uint32_t *)(file->data + offset);
}

static void a_damaged_container_is_refused(G_GNUC_UNUSED void **state) {
    enum { OFFSETS = 64, COUNTS = 5824, CANVAS = COUNTS + 256, NOT_A_NUMBER = 0x7FC00000 };
    static const struct {
        int rule;
        uint32_t offset, value;
    } damage[] = {
        {1, 0, 0x34434F4D},
        {1, 4, 0},
        {1, 4, 7},
        {1, 4, 6 + (2 << 8)},
        {2, OFFSETS, 0xFFFFFFF8},
        {2, OFFSETS + 4, 0xFFFFFFF8},
        {2, COUNTS + 4 * MOC_TABLE_KEY, 0xFFFFFFFF},
        {3, COUNTS + 4 * MOC_TABLE_KEY, 0x40000001},
        {3, OFFSETS + 4 * MOC_SLOT_UV_VALUE, 0xFFFFFFF8},
        {3, OFFSETS + 4 * MOC_SLOT_UV_VALUE, 2052},
        {4, CANVAS, 0},
        {4, CANVAS + 4, NOT_A_NUMBER},
        {4, CANVAS + 12, 0xBF800000},
        {4, CANVAS + 16, 0},
    };
    g_autoptr(moc_tables) tables = sound_tables();
    for (size_t i = 0; i < G_N_ELEMENTS(damage); i++) {
        g_autoptr(GByteArray) file = moc_tables_encode(tables);
        *word(file, damage[i].offset) = damage[i].value;
        assert_refused(file, damage[i].rule, "");
    }
    g_autoptr(GByteArray) file = moc_tables_encode(tables);
    for (guint size = *word(file, OFFSETS + 4 * MOC_SLOT_BS_OFF_COUNT); size > 0;
         size = size * 7 / 8)
        assert_refused(g_byte_array_set_size(file, size), 3, "");

    g_autofree char *endless = g_strnfill(64, 'x');
    moc_tables_set_id(tables, MOC_SLOT_MESH_ID, 0, endless);
    assert_tables_refused(tables, 5, "mesh.id");
}

static void oddities_are_accepted(G_GNUC_UNUSED void **state) {
    static const edit oddities[][3] = {
        {SET(MESH_MASK_BEGIN, 0, -1)},
        {SET(PARAM_AXIS_BEGIN, 2, 1 << 20)},
        {SET(MESH_KF_OPACITY, 0, 1.00005)},
        {SET(UV_VALUE, 0, -3)},
        {SET(MESH_INDEX_COUNT, 0, 0)},
        {SET(MESH_INDEX_COUNT, 2, 0), SET(MESH_VERTICES, 2, 2)},
        {SET(MESH_INDEX_COUNT, 2, 0), SET(MESH_VERTICES, 2, 0)},
        {SET(MASK_MESH, 0, 1)},
        {SET(GLUE_PT_COUNT, 0, 0)},
        {SET(GLUE_PT_VERTEX, 2, 1)},
        {SET(MESH_FLAGS, 0, 0xF8)},
        {SET(PARAM_DEFAULT, 0, 5)},
        {SET(KEY_VALUE, 1, 1)},
        {SET(MESH_KF_MUL, 0, 1 << 20)},
        {SET(MESH_KF_MUL, 9, -1), SET(MESH_KF_SCR, 9, -1)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(oddities); i++) {
        g_autoptr(moc_tables) tables = sound_tables();
        apply(tables, oddities[i], G_N_ELEMENTS(oddities[i]));
        g_auto(posed_rig) posed = posed_rig_load_tables(tables);
        posed_rig_set(&posed, "Shape", 0.5F);
        assert_true(posed_rig_state(&posed, "First")->visible);
        assert_true(isfinite(*posed_rig_vertex(&posed, "Second", 0)));
    }
}

// Cubism Core 6.0.1 takes each of these, and gives what it gives for the sound file.
static void what_means_nothing_changes_nothing(G_GNUC_UNUSED void **state) {
    static const edit harmless[][3] = {
        {SET(GROUP_MIN_ORDER, 3, INT32_MAX), SET(GROUP_MAX_ORDER, 3, -INT32_MAX)},
        {SET(GROUP_TOTAL, 0, 9)},
        {SET(MESH_KF_COUNT, 0, 7)},
        {SET(PART_KF_COUNT, 0, 3)},
        {SET(BS_PART_TARGET, 3, 0)},
        {SET(PARAM_DECIMALS, 0, 20)},
        {SET(MESH_INDEX_COUNT, 0, 7)},
        {SET(UV_VALUE, 0, NAN)},
    };
    g_autoptr(moc_tables) sound = sound_tables();
    g_auto(posed_rig) expected = posed_rig_load_tables(sound);
    posed_rig_set(&expected, "Shape", 0.5F);
    const peg_model_info *info = peg_model_get_info(expected.model);
    for (size_t i = 0; i < G_N_ELEMENTS(harmless); i++) {
        g_autoptr(moc_tables) tables = sound_tables();
        apply(tables, harmless[i], G_N_ELEMENTS(harmless[i]));
        g_auto(posed_rig) posed = posed_rig_load_tables(tables);
        posed_rig_set(&posed, "Shape", 0.5F);
        assert_memory_equal(posed.frame->vertices, expected.frame->vertices,
                            2 * info->vertex_count * sizeof(float));
        assert_memory_equal(posed.frame->states, expected.frame->states,
                            info->drawable_count * sizeof(peg_state));
        assert_int_equal(posed_rig_drawable(&posed, "First")->index_count, 6);
        assert_true(*posed_rig_drawable(&posed, "First")->uvs == 0);
    }
}

static void a_part_may_have_an_empty_draw_order_group(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = moc_rig_new(3);
    moc_add_part(rig, &(moc_part){"Empty", .grouped = true});
    moc_add_mesh(rig, &(moc_mesh){.id = "Only"});
    g_autoptr(moc_tables) tables = moc_rig_tables(rig);
    apply(tables, (edit[]){SET(GROUP_MIN_ORDER, 1, INT32_MAX), SET(GROUP_MAX_ORDER, 1, -INT32_MAX)},
          2);
    g_auto(posed_rig) posed = posed_rig_load_tables(tables);
    assert_true(posed_rig_state(&posed, "Only")->visible);
    assert_int_equal(posed_rig_state(&posed, "Only")->render_order, 0);
}

static void odd_numbers_reach_only_what_uses_them(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_tables) tables = sound_tables();
    int first = (int)moc_tables_get(tables, MOC_SLOT_MESH_KF_BEGIN, 2);
    moc_tables_set(tables, MOC_SLOT_POS_VALUE,
                   (int)moc_tables_get(tables, MOC_SLOT_MESH_KF_POS_BEGIN, first), NAN);
    g_auto(posed_rig) spoilt = posed_rig_load_tables(tables);
    assert_true(isnan(*posed_rig_vertex(&spoilt, "Third", 0)));
    assert_true(isfinite(*posed_rig_vertex(&spoilt, "First", 0)));

    // At A = -1 each limit holds its blend shape back, unless it has no points.
    for (int row = 0; row < moc_tables_rows(tables, MOC_TABLE_LIMIT); row++)
        moc_tables_set(tables, MOC_SLOT_LIMIT_PT_COUNT, row, 0);
    g_auto(posed_rig) posed = posed_rig_load_tables(tables);
    posed_rig_set(&posed, "A", -1);
    float before = *posed_rig_vertex(&posed, "First", 0);
    posed_rig_set(&posed, "Shape", 1);
    assert_true(*posed_rig_vertex(&posed, "First", 0) != before);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_breach_is_refused_and_placed),
                                       cmocka_unit_test(no_integer_may_be_far_out_of_bounds),
                                       cmocka_unit_test(a_damaged_container_is_refused),
                                       cmocka_unit_test(oddities_are_accepted),
                                       cmocka_unit_test(what_means_nothing_changes_nothing),
                                       cmocka_unit_test(a_part_may_have_an_empty_draw_order_group),
                                       cmocka_unit_test(odd_numbers_reach_only_what_uses_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
