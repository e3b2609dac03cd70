// Cubism Core sorts a group's items by counting them into the group's range of draw orders, and
// writes out of bounds for one that lies outside it. pegbar clamps instead.
#include "live2d/rig/build.h"

#include <math.h>

static const warning_kind ORDER_OUT_OF_RANGE = {
    "draw-order-range", PEG_WARNING,
    "export the model again from Cubism Editor: Cubism Core may crash on it"};

void rig_check_draw_orders(const moc3_file *file, const char *path, warning_list *warnings) {
    for (int32_t group = 0; group < file->counts[MOC3_GROUP]; group++) {
        int32_t lowest = file->group.min_order[group];
        int32_t highest = file->group.max_order[group];
        for (int32_t k = 0; k < file->group.items.count[group]; k++) {
            int32_t item = file->group.items.begin[group] + k;
            int32_t object = file->item.object[item];
            bool is_part = file->item.kind[item];
            const moc3_runs *keyforms = is_part ? &file->part.kf : &file->mesh.kf;
            const float *orders = is_part ? file->part_kf.order : file->mesh_kf.order;
            const char *id = (is_part ? file->part.id : file->mesh.id)[object].text;
            for (int32_t i = 0; i < keyforms->count[object]; i++) {
                double order = trunc(orders[keyforms->begin[object] + i]);
                if (order >= lowest && order <= highest)
                    continue;
                warnings_add_about(
                    warnings, &ORDER_OUT_OF_RANGE, path, id,
                    "%s has the draw order %g, outside its group's range of %d to %d", id, order,
                    lowest, highest);
                break;
            }
        }
    }
}
