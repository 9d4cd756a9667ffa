#include "commands.h"

const command commands[] = {
    {RENDER, "render", "FILE", "Render glTF, OBJ, PLY or STL models, faceting designs or TOML scenes to pictures",
     run_render},
    {INFO, "info", "FILE", "Say what a file holds", run_info},
    {DEVICES, "devices", NULL, "List the devices, and say why one cannot be used", run_devices},
    {VERIFY, "verify", NULL, "Check the kernel against known results", run_verify},
    {GEM_LIST, "gem list", NULL, "List the materials of gems, and the built-in cuts", run_gem_list},
    {GEM_INFO, "gem info", "CUT", "Measure a built-in cut, or an .asc, .gem or .gcs design", run_gem_info},
    {.bit = BARE},
};
