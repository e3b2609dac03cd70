// A list of warnings in which each id stands once, with a count, beside a list of their
// occurrences. Not thread-safe.
#ifndef BASE_WARNINGS_H
#define BASE_WARNINGS_H

#include <glib.h>
#include <pegbar/base.h>

// Define each as a constant beside the code that raises it. Ids are part of the contract.
typedef struct warning_kind {
    const char *id;
    peg_severity severity;
    const char *fix;
} warning_kind;

// Zeroed means empty.
typedef struct warning_list {
    GArray *items;       // peg_warning, in the order first raised
    GArray *occurrences; // peg_occurrence; the first so many
    GStringChunk *texts;
    const char *reading; // the path of the file that is being read, or NULL
} warning_list;

// `list` may be NULL. Name files as the model refers to them, never by absolute path. It is about
// the file that is being read, and its message is its subject.
void warnings_add(warning_list *list, const warning_kind *kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// For one about another file, or whose message holds a count or a place. `path` may be NULL.
void warnings_add_about(warning_list *list, const warning_kind *kind, const char *path,
                        const char *subject, const char *format, ...) G_GNUC_PRINTF(5, 6);

const peg_occurrence *warnings_occurrence(const warning_list *list, size_t index);
size_t warnings_count(const warning_list *list);
const peg_warning *warnings_at(const warning_list *list, size_t index);
void warnings_clear(warning_list *list);

#endif
