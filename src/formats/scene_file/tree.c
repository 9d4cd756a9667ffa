#include "formats/scene_file/tree.h"

#include <stdio.h>
#include <string.h>

/* Returns the index at which the key is, or at which it would be inserted. */
static size_t place_of_key(const toml_value *table, const char *key, bool *is_there) {
    size_t low = 0, high = table->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(table->items[middle]->key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *is_there = low < table->count && strcmp(table->items[low]->key, key) == 0;
    return low;
}

toml_value *toml_member(const toml_value *table, const char *key) {
    if (!table || table->type != IS_TABLE) return NULL;
    bool is_there;
    size_t index = place_of_key(table, key, &is_there);
    return is_there ? table->items[index] : NULL;
}

toml_value *toml_new(arena *memory, toml_type type, const char *key, toml_place place) {
    toml_value *value = arena_allocate(memory, 1, sizeof *value);
    if (value) *value = (toml_value){.type = type, .key = key, .key_place = place, .place = place};
    return value;
}

static bool move_items(arena *memory, toml_value *container, size_t capacity) {
    toml_value **items = arena_allocate(memory, capacity, sizeof *items);
    if (!items) return false;
    for (size_t i = 0; i < container->count; i++) items[i] = container->items[i];
    container->items = items;
    container->capacity = capacity;
    return true;
}

toml_value *toml_copy(arena *memory, const toml_value *value) {
    toml_value *copy = arena_allocate(memory, 1, sizeof *copy);
    if (!copy) return NULL;
    *copy = *value;
    return move_items(memory, copy, copy->count) ? copy : NULL;
}

bool toml_put(arena *memory, toml_value *container, toml_value *item) {
    bool is_there = false;
    size_t index = container->type == IS_TABLE ? place_of_key(container, item->key, &is_there) : container->count;
    if (!is_there) {
        if (container->count == container->capacity && !move_items(memory, container, 2 * container->count + 4))
            return false;
        memmove(container->items + index + 1, container->items + index, (container->count++ - index) * sizeof item);
    }
    container->items[index] = item;
    return true;
}

void toml_remove(toml_value *table, const char *key) {
    bool is_there;
    size_t index = place_of_key(table, key, &is_there);
    if (is_there) memmove(table->items + index, table->items + index + 1, (--table->count - index) * sizeof table);
}

void toml_format_place(toml_place place, char *text, size_t size) {
    if (place.line == 0)
        snprintf(text, size, "%.300s", place.file);
    else
        snprintf(text, size, "%s: line %u, column %u", place.file, place.line, place.column);
}

rutile_status toml_error_at(rutile_error *error, toml_place place, rutile_status status) {
    if (status == RUTILE_OK) return status;
    char location[sizeof error->message];
    toml_format_place(place, location, sizeof location);
    return error_in_file(error, status, "%s", location);
}
