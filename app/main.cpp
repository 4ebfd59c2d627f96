// The `muster` command.
#include "app/cli/command_line.h"

int main(int argc, char** argv) {
    return static_cast<int>(muster::cli::runCommandLine(argc, argv));
}
