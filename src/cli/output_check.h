/* Refuses a command line, before any long work, on which an output has nowhere to go or would
 * replace an input or another output. */
#pragma once

#include "cli/command.h"

/* After parsing; `tables` is as for command_parse(). */
bool check_outputs(const GOptionEntry *const *tables, const Invocation *invocation, Error *error);
