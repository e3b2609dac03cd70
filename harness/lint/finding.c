#include "lint/finding.h"

static const peg_warning own_kinds[FINDING_KINDS] = {
    [FINDING_MODEL_UNREADABLE] = {"model-unreadable", .severity = PEG_SEVERE,
                                  .fix = "restore the file or export it again"},
    [FINDING_TEXTURE_UNREADABLE] = {"texture-unreadable", .severity = PEG_SEVERE,
                                    .fix = "restore the texture or save it again"},
    [FINDING_CLIP_UNREADABLE] = {"clip-unreadable", .severity = PEG_SEVERE,
                                 .fix = "correct the file or export it again"},
    [FINDING_NOT_CHECKED] = {"not-checked", .severity = PEG_WARNING,
                             .fix = "remove the cause; until then other faults may go unseen"},
    [FINDING_NOT_FINITE] = {"not-finite", .severity = PEG_SEVERE,
                            .fix = "mend its keyforms, or those of what moves it"},
    [FINDING_NEVER_VISIBLE] = {"never-visible", .severity = PEG_NOTE,
                               .fix = "leave it out of the export, or give it a key that shows it"},
    [FINDING_BLANK_FRAMES] =
        {"blank-frames", .severity = PEG_WARNING,
         .fix = "check the opacities and textures, and the case's pose, fit and camera"},
    [FINDING_CROPPED] = {"cropped-by-canvas", .severity = PEG_NOTE,
                         .fix = "set `fit: content` in the manifest, or enlarge the canvas"},
    [FINDING_LOOSE_GLUE] =
        {"glue-disabled-mesh", .severity = PEG_WARNING,
         .fix = "key both meshes over the whole range, and hide one by its opacity instead"},
    [FINDING_IDLE_SWEEP] = {"sweep-moves-nothing", .severity = PEG_NOTE,
                            .fix = "sweep another parameter, or set those that it depends on"},
    [FINDING_SPARSE_ATLAS] = {"sparse-atlas", .severity = PEG_NOTE,
                              .fix = "pack the meshes into a smaller atlas"},
    [FINDING_UNUSED_FILE] = {"unused-file", .severity = PEG_NOTE,
                             .fix = "remove it, or refer to it from a model"},
    [FINDING_BUDGET_VERTICES] = {"budget-vertices", .severity = PEG_SEVERE,
                                 .fix = "thin the meshes, or raise the budget in the manifest"},
    [FINDING_BUDGET_MASKS] =
        {"budget-masks", .severity = PEG_SEVERE,
         .fix = "let more meshes share the same masks, or raise the budget in the manifest"},
    [FINDING_BUDGET_TEXTURE_MEMORY] =
        {"budget-texture-memory", .severity = PEG_SEVERE,
         .fix = "use fewer or smaller textures, or raise the budget in the manifest"},
};

// Known here only so that a manifest can be checked. A test compares them with the engine's source.
static const char *const engine_ids[] = {
    "bone-missing",
    "bone-parent-missing",
    "clip-index",
    "dangling-reference",
    "dead-parameter",
    "dead-standard-parameter",
    "display-names-unreadable",
    "draw-order-range",
    "effect-bone-missing",
    "effect-unsupported",
    "expression-repeated-parameter",
    "expression-unknown-blend",
    "expression-unknown-parameter",
    "file-unreadable",
    "group-missing",
    "group-unknown-parameter",
    "hit-area-unknown-mesh",
    "idle-loop-jump",
    "json-official-syntax",
    "key-not-finite",
    "many-mask-groups",
    "material-missing",
    "meta-count",
    "meta-count-high",
    "missing-file",
    "missing-sound",
    "missing-texture",
    "moc3-big-endian",
    "motion-curve-order",
    "motion-empty-curve",
    "motion-no-duration",
    "motion-unknown-parameter",
    "motion-unknown-target",
    "not-a-motion",
    "not-an-expression",
    "part-opacity-no-pose",
    "physics-dead-output",
    "physics-dead-parameter",
    "physics-unknown-parameter",
    "pose-unknown-part",
    "reference-backslash",
    "reference-case",
    "reference-unicode",
    "spare-bytes",
    "unknown-mod",
    "unknown-render-state",
    "unlisted-expression",
    "unlisted-motion",
    "unlisted-physics",
    "unlisted-pose",
    "unlisted-search-limit",
    "unused-texture",
    "user-data-unknown-id",
    "uv-not-finite",
    "version-refused",
    "vtube-dead-mapping",
    "vtube-missing-file",
    "vtube-unknown-parameter",
    "vtube-unreadable",
};

const char **finding_ids(void) {
    const char **ids = g_new0(const char *, FINDING_KINDS + G_N_ELEMENTS(engine_ids) + 1);
    for (size_t i = 0; i < FINDING_KINDS + G_N_ELEMENTS(engine_ids); i++)
        ids[i] = i < FINDING_KINDS ? own_kinds[i].id : engine_ids[i - FINDING_KINDS];
    return ids;
}

static void clear_finding(void *item) {
    lint_finding *finding = item;
    g_free(finding->id);
    g_ptr_array_unref(finding->messages);
    g_free(finding->fix);
}

GArray *findings_new(void) {
    GArray *findings = g_array_new(FALSE, FALSE, sizeof(lint_finding));
    g_array_set_clear_func(findings, clear_finding);
    return findings;
}

lint_finding *finding_add_occurrence(GArray *findings, const peg_warning *kind,
                                     const char *message) {
    guint place = 0;
    while (place < findings->len &&
           !g_str_equal(g_array_index(findings, lint_finding, place).id, kind->id))
        place++;
    if (place == findings->len) {
        lint_finding added = {g_strdup(kind->id), g_strdup(kind->fix), kind->severity,
                              .messages = g_ptr_array_new_with_free_func(g_free)};
        g_array_append_val(findings, added);
    }
    lint_finding *finding = &g_array_index(findings, lint_finding, place);
    g_ptr_array_add(finding->messages, peg_text_from_bytes(message));
    return finding;
}

void finding_add(GArray *findings, finding_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    finding_add_occurrence(findings, &own_kinds[kind], message);
}
