// The `muster` command.
#include "app/cli/command_line.h"
#include "core/platform/system.h"

int main(int argc, char** argv) {
    return static_cast<int>(muster::cli::runCommandLine(muster::startConsoleProgram(argc, argv)));
}
