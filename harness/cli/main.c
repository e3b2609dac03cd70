#include "cli/commands.h"
#include "common/families.h"
#include "common/files.h"
#include "platform/process.h"

static void print_usage(FILE *stream) {
    g_autofree char *families = families_titles();
    fprintf(stream,
            "Usage: pegbar COMMAND [OPTION...] [ARGUMENT...]\n\n"
            "Regression tests, pictures and profiles of %s models.\n\n"
            "Commands:\n",
            families);
    for (const command *const *each = all_commands; *each; each++)
        fprintf(stream, "  %-12s%s\n", (*each)->usage.name, (*each)->usage.summary);
    fputs("\nExample:\n"
          "  pegbar run assets --update    # write the goldens\n"
          "  pegbar run assets             # compare with them\n\n"
          "`pegbar COMMAND --help` shows a command's options, and `pegbar --version` this build.\n",
          stream);
}

static exit_status run_named(char **arguments) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const command *const *each = all_commands; *each; each++) {
        g_ptr_array_add(names, (char *)(*each)->usage.name);
        if (!g_str_equal(arguments[0], (*each)->usage.name))
            continue;
        g_autofree char *title = g_strconcat("pegbar ", arguments[0], NULL);
        g_set_prgname(title);
        return (*each)->run(*each, arguments);
    }
    g_ptr_array_add(names, NULL);
    peg_error error;
    const char *nearest = text_nearest(arguments[0], (const char **)names->pdata);
    error_set(&error, PEG_ERROR_ARGUMENT, "unknown command \"%s\"; try `pegbar %s`", arguments[0],
              nearest ? nearest : "--help");
    return print_failure(&error);
}

static exit_status dispatch(char **arguments) {
    if (!arguments[0]) {
        print_usage(stderr);
        return EXIT_ERROR;
    }
    if (g_str_equal(arguments[0], "--version")) {
        printf("pegbar %s (%s)\n", peg_version(), peg_simd_name(peg_simd_best()));
        return EXIT_OK;
    }
    if (!g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, arguments[0]))
        return run_named(arguments);
    if (arguments[1])
        return run_named((char *[]){arguments[1], (char[]){"--help"}, NULL});
    print_usage(stdout);
    return EXIT_OK;
}

int main(int count, char **arguments) {
    // GLib would convert its own messages to the C locale's ASCII.
    g_setenv("CHARSET", "UTF-8", FALSE);
    exit_status status = process_run(dispatch, arguments + (count > 0));
    peg_error error;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail_to_write("standard output", &error);
        return (int)print_failure(&error);
    }
    return (int)status;
}
