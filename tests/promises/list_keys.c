/* Prints each key of each table of a scene file, and each word that it may be set to. */
#include "formats/scene_file/keys.h"

#include <stdio.h>
#include <string.h>

int main(void) {
    for (const key_table *const *table = scene_file_tables; *table; table++) {
        for (const file_key *key = (*table)->keys; key < (*table)->keys + (*table)->count; key++) {
            printf("%s: %s\n", (*table)->title, key->name);
            for (const char *word = key->choices; word && *word; word += strcspn(word, "|"), word += *word == '|')
                printf("%s: %s = %.*s\n", (*table)->title, key->name, (int)strcspn(word, "|"), word);
        }
    }
    for (uint32_t i = 0; rutile_option_get(i); i++)
        if (rutile_option_get(i)->shapes_picture) printf("[render]: %s\n", rutile_option_get(i)->name);
    return 0;
}
