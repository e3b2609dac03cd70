// The JMX reference results: a facts.json for each constructed model, with its cases.
#ifndef SUPPORT_JMX_REFERENCE_H
#define SUPPORT_JMX_REFERENCE_H

#include "support/jmx_test_model.h"

enum { JMX_CASE_COUNT = 35, JMX_TIME_COUNT = 4 };

typedef struct jmx_case {
    jmx_test_model subject; // posed with the case's options and camera
    const char *label;      // "MODEL/CASE"
    const char *files;      // what the paths of the case's files start with
    json_object *model_facts, *facts;
    float times[JMX_TIME_COUNT];
} jmx_case;

// Checks every case, with loose files or with archives.
void jmx_each_case(bool packed, void (*check)(jmx_case *each));

// The member at a JSON pointer, such as "/camera/yaw"; NULL if there is none.
json_object *fact_at(json_object *facts, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define FACT_NUMBER(...) ((float)json_object_get_double(fact_at(__VA_ARGS__)))

// 0 for NULL.
size_t fact_length(json_object *list);

#endif
