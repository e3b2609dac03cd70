// Writes the sample puppet: build/tests/tools_make_puppet cases/puppet
#include "support/puppet/puppet.h"

#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-') {
        fprintf(stderr, "usage: %s FOLDER\n", argv[0]);
        return 2;
    }
    puppet_write(argv[1]);
    return 0;
}
