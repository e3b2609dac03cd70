// Joining the output folders of shards.
#ifndef CLUSTER_MERGE_H
#define CLUSTER_MERGE_H

#include "report/report.h"

// Shards of different plans or goldens are refused. With a shard missing or unfinished, the reports
// are written but marked incomplete. `command` repeats the whole run, and may be NULL.
exit_status merge_shards(char *const *folders, results *out, const char *command,
                         report_style style);

#endif
