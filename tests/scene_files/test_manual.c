/* docs/scene-files.md against the reader's tables of keys. */
#include "formats/scene_file/keys.h"
#include "scene_files/opening.h"

#include <strings.h>

/* To be freed. */
static char *manual(void) {
    byte_span file;
    assert_ok(file_read(SOURCE_FOLDER "/docs/scene-files.md", &file, &test_error));
    char *text = strndup((const char *)file.bytes, file.size);
    file_free(&file);
    return text;
}

static char *section_of(const key_table *table) {
    char *text = manual(), heading[100];
    snprintf(heading, sizeof heading, "# %s\n", table->title);
    char *start = strcasestr(text, heading);
    if (!start) fail_msg("there is no section %s", table->title);
    char *end = start ? strstr(start, "\n##") : NULL,
         *section = start ? strndup(start, end ? (size_t)(end - start) : SIZE_MAX) : NULL;
    free(text);
    return section;
}

static bool is_of_every_entry(const char *key) { return strcmp(key, "id") == 0 || strcmp(key, "authoring") == 0; }

TEST(every_key_is_in_its_section) {
    for (const key_table *const *table = scene_file_tables; *table; table++) {
        char *section = section_of(*table), word[100];
        for (const file_key *key = (*table)->keys; key < (*table)->keys + (*table)->count; key++) {
            snprintf(word, sizeof word, "`%s`", key->name);
            if (!strstr(section, word) && !is_of_every_entry(key->name)) fail_msg("%s lacks %s", (*table)->title, word);
        }
        free(section);
    }
}

TEST(every_row_starts_with_keys_that_there_are) {
    for (const key_table *const *table = scene_file_tables; *table; table++) {
        char *section = section_of(*table);
        for (char *rest = section, *line; (line = strsep(&rest, "\n"));) {
            if (strncmp(line, "| `", 3) != 0) continue;
            line[1 + strcspn(line + 1, "|")] = '\0';
            for (char *key; strsep(&line, "`") && (key = strsep(&line, "`"));)
                if (!toml_key_named(*table, key)) fail_msg("%s has no key %s", (*table)->title, key);
        }
        free(section);
    }
}

TEST(the_first_example_loads) {
    char *text = manual(), *start = strstr(text, "```toml\n") + strlen("```toml\n");
    *strstr(start, "```") = '\0';
    assert_ok(
        open_path(save("shot.toml", start), OPTIONS("set", "camera.focal=85", "set", "materials.gold.roughness=0")));
    assert_int_equal(layout.meshes.count, 2);
    free(text);
}
