// Joining the output folders of shards.
#ifndef RUN_MERGE_H
#define RUN_MERGE_H

#include "report/report.h"

// Shards of different plans are refused. With a shard missing or unfinished, the reports are
// written but marked incomplete. `additions` go into the heading, and may be NULL.
exit_status merge_shards(char *const *folders, results *out, const json_object *additions,
                         report_style style);

#endif
