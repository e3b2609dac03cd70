#include "common/failure.h"

#include "common/terminal.h"

exit_status print_failure(const peg_error *error) {
    say(stderr, STYLE_BAD, "pegbar: ");
    say_line(stderr, STYLE_PLAIN, "%s", error->message);
    return EXIT_ERROR;
}
