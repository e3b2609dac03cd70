// Records and staged edits as JSON, for the codecs of the index and of result rows.
#ifndef STORE_RECORD_JSON_H
#define STORE_RECORD_JSON_H

#include "common/js.h"
#include "store/record.h"

// NULL stands for null, both ways. Reading never fails: a field of another type counts as missing.
json_object *golden_record_to_json(const golden_record *record);
golden_record *golden_record_from_json(const json_object *value);

// NULL for an edit that does nothing.
json_object *staged_edit_to_json(const staged_edit *edit);
staged_edit staged_edit_from_json(const json_object *value);

#endif
