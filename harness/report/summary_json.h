#ifndef REPORT_SUMMARY_JSON_H
#define REPORT_SUMMARY_JSON_H

#include "common/js.h"
#include "report/summary.h"

typedef enum member_detail { MEMBERS_IN_FULL, MEMBERS_IN_WORDS } member_detail;

// summary.json without each model's coverage.
json_object *summary_to_json(const run_summary *summary, member_detail detail);

#endif
