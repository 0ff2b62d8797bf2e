// The rest is compiled with the commands, whose headers it shares.
#include "program.hpp"

int main(int argc, char** argv) { return isohull::cli::run_program(argc, argv); }
