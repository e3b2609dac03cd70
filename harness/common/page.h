// Writing a self-contained HTML page from an embedded template.
#ifndef COMMON_PAGE_H
#define COMMON_PAGE_H

#include "common/js.h"

// Copies the template up to a marker that it holds, and returns what follows that.
const char *page_write_up_to(FILE *stream, const char *template, const char *marker);

// Writes `before` as it is, then the value in a form that cannot end a script element.
void page_write_json(FILE *stream, const char *before, json_object *value);

#endif
