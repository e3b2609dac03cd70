#include "cli/command.h"
#include "common/files.h"
#include "platform/process.h"

static const command *const commands[] = {
    &run_command,     &accept_command,  &list_command,       &init_command,   &merge_command,
    &diff_command,    &lint_command,    &sheet_command,      &render_command, &dump_command,
    &inspect_command, &profile_command, &crosscheck_command,
};

static void print_usage(FILE *stream) {
    fputs("Usage: pegbar COMMAND [OPTION...] [ARGUMENT...]\n\n"
          "Regression tests, pictures and profiles of Live2D and Silkroad Online models.\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-12s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nExample:\n"
          "  pegbar run assets --update    # write the goldens\n"
          "  pegbar run assets             # compare with them\n\n"
          "`pegbar COMMAND --help` shows a command's options, and `pegbar --version` this build.\n",
          stream);
}

static exit_status run_named(char **arguments) {
    const char *names[G_N_ELEMENTS(commands) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        names[i] = commands[i]->name;
        if (!g_str_equal(arguments[0], names[i]))
            continue;
        g_autofree char *title = g_strconcat("pegbar ", names[i], NULL);
        g_set_prgname(title);
        return commands[i]->run(commands[i], arguments);
    }
    peg_error error;
    const char *nearest = text_nearest(arguments[0], names);
    failure_set(&error, PEG_ERROR_ARGUMENT, "unknown command \"%s\"; try `pegbar %s`", arguments[0],
                nearest ? nearest : "--help");
    return trouble(&error);
}

static exit_status dispatch(char **arguments) {
    if (!arguments[0]) {
        print_usage(stderr);
        return EXIT_TROUBLE;
    }
    if (g_str_equal(arguments[0], "--version")) {
        printf("pegbar %s (%s)\n", peg_version(),
               peg_simd_best() == PEG_SIMD_AVX2 ? "avx2" : "scalar");
        return EXIT_WELL;
    }
    if (!g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, arguments[0]))
        return run_named(arguments);
    if (arguments[1])
        return run_named((char *[]){arguments[1], (char[]){"--help"}, NULL});
    print_usage(stdout);
    return EXIT_WELL;
}

int main(int count, char **arguments) {
    // GLib would convert its own messages to the C locale's ASCII.
    g_setenv("CHARSET", "UTF-8", FALSE);
    exit_status status = process_run(dispatch, arguments + (count > 0));
    peg_error error;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail_to_write("standard output", &error);
        return (int)trouble(&error);
    }
    return (int)status;
}
