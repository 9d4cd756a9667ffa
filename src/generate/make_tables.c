/* make_tables FILE: writes the kernel's lookup tables and Sobol points as C source. */
#include "generate/generate.h"

#include <stdio.h>

static float tables[TABLES_SIZE];
static uvec4 sobol[SOBOL_DIGITS * SOBOL_DIGIT_VALUES];

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "w") : NULL;
    if (!file) return 1;
    fill_albedo_tables(tables);
    fill_color_tables(tables);
    fill_band_table(tables);
    fill_sobol(sobol);

    fputs("#include \"stage/generated.h\"\nconst float generated_tables[] = {\n", file);
    for (uint i = 0; i < TABLES_SIZE; i++) fprintf(file, "%af,\n", tables[i]);
    fputs("};\nconst uvec4 generated_sobol[] = {\n", file);
    for (uint i = 0; i < SOBOL_DIGITS * SOBOL_DIGIT_VALUES; i++)
        fprintf(file, "{%uu, %uu, %uu, %uu},\n", sobol[i].x, sobol[i].y, sobol[i].z, sobol[i].w);
    fputs("};\n", file);
    return fclose(file) != 0;
}
