#include "jmx/format/ban.h"

#include "base/digest.h"

enum { MAX_TRACKS = 4096 };

static const warning_kind key_not_finite = {
    "key-not-finite", PEG_WARNING,
    "export the clip again; such a key counts as the bone's own place"};

static bool is_finite_transform(const uint8_t *bytes) {
    float numbers[TRANSFORM_BYTES / sizeof(float)];
    memcpy(numbers, bytes, sizeof numbers);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (!isfinite(numbers[i]))
            return false;
    }
    return true;
}

static void read_time(reader *in, uint32_t *times, size_t index) {
    size_t start = in->offset;
    times[index] = reader_u32(in);
    if (index > 0 && times[index] < times[index - 1])
        reader_fail(in, PEG_ERROR_FORMAT, start,
                    "a key at %u ms follows one at %u ms; export the clip again", times[index],
                    times[index - 1]);
}

static void parse_times(jmx_parser *parser, ban_file *file) {
    parser->in.section = "key times";
    parse_field(parser, "key times", FIELD_BYTES);
    uint32_t *times = PARSE_LIST(parser, uint32_t, &file->time_count, sizeof(uint32_t));
    for (size_t i = 0; i < file->time_count; i++)
        read_time(&parser->in, times, i);
    file->times = times;
    digest_bytes(&file->timing_digest, times, file->time_count * sizeof *times);
}

static void parse_track(jmx_parser *parser, ban_file *file, ban_track *track) {
    reader *in = &parser->in;
    bool has_own_times = file->version == 101;
    parse_begin_record(parser);
    track->bone = parse_text_field(parser, "bone", FIELD_OWN_NAME);
    parse_field(parser, "", FIELD_STRUCTURE);
    size_t start = in->offset;
    track->keys = PARSE_LIST(parser, transform, &track->key_count, TRANSFORM_BYTES);
    uint32_t *times =
        has_own_times ? parse_allocate(parser, &track->key_count, sizeof(uint32_t)) : NULL;
    if (!has_own_times && track->key_count != file->time_count)
        reader_fail(in, PEG_ERROR_FORMAT, start,
                    "\"%s\" has %zu keys for %zu times; export the clip again", track->bone,
                    track->key_count, file->time_count);
    size_t unusable = 0;
    for (size_t i = 0; i < track->key_count; i++) {
        if (times) {
            parse_field(parser, "key times", FIELD_BYTES);
            read_time(in, times, i);
            reader_u32(in);
            digest_int(&file->timing_digest, times[i]);
        }
        size_t key_start = in->offset;
        track->keys[i] = parse_transform(parser, "rotations", "translations");
        reader_digest(in, key_start, &track->digest);
        if (!in->failed && !is_finite_transform(in->data + key_start)) {
            track->keys[i].translation.x = NAN;
            unusable++;
        }
    }
    if (unusable > 0)
        warnings_add(parser->warnings, &key_not_finite,
                     "%s: bone \"%s\" has keys that are not numbers", parser->reference,
                     track->bone);
    track->times = has_own_times ? times : file->times;
    if (track->key_count > file->time_count) {
        file->times = track->times;
        file->time_count = track->key_count;
    }
}

void ban_parse(jmx_parser *parser, ban_file *file) {
    reader *in = &parser->in;
    bool early = parse_early_signature(parser, "BAN");
    parser->ending = early ? TEXT_ENDED : TEXT_BARE;
    file->version = early ? 101 : parse_signature(parser, "BAN", 101, 102);
    parse_check_version(parser, file->version, 102);
    parser->concern = PEG_CONCERN_DATA;
    parse_field(parser, "header", FIELD_U32);
    if (file->version > 101)
        reader_take(in, sizeof(uint32_t[2]));
    file->name = parse_text_field(parser, "name", FIELD_TEXT);
    parser->concern = PEG_CONCERN_ANIMATION;
    file->duration = parse_i32(parser, "duration");
    parse_unused_field(parser, "fps", FIELD_I32);
    file->fps = reader_i32(in);
    file->cyclic = parse_i32(parser, "cyclic");
    digest_int(&file->timing_digest, file->duration);
    digest_int(&file->timing_digest, file->cyclic);
    if (file->version > 101)
        parse_times(parser, file);

    in->section = "tracks";
    parse_field(parser, "", FIELD_STRUCTURE);
    file->tracks = PARSE_LIST(parser, ban_track, &file->track_count, 8);
    parse_limit_count(parser, &file->track_count, MAX_TRACKS, "tracks");
    for (size_t i = 0; i < file->track_count; i++)
        parse_track(parser, file, &file->tracks[i]);
}
