#include "view/swatches.h"

#include "base/os/thread.h"
#include "report.h"
#include "text.h"
#include "view/refusal.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SWATCHES = 512, MAX_NAME_LENGTH = 63 };

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-:#"

typedef struct swatch {
    swatch_kind kind;
    char name[MAX_NAME_LENGTH + 1];
    enum { SWATCH_UNUSED, SWATCH_WAITING, SWATCH_RENDERING, SWATCH_MADE } stage;
    uint64_t last_request;
    void *png;
    size_t size;
    char *problem; /* why a swatch that was made has no PNG */
} swatch;

struct swatches {
    os_mutex lock;
    os_condition changed;
    void (*on_made)(void *user);
    void *user;
    os_thread thread;
    bool has_thread, is_quitting;
    uint64_t request_count;
    swatch items[MAX_SWATCHES];
};

/* ---- Rendering ---- */

/* What a swatch shows: a built-in cut, and options that may put other objects in its place. */
typedef struct subject {
    const char *cut;
    struct {
        const char *name, *value;
    } options[8];
} subject;

static const subject ball = {"cabochon",
                             {{"set", "object = [{shape = 'sphere', radius = 0.004}]"},
                              {"look-from", "0.012,0.012,0.04"},
                              {"look-at", "0,0,0"},
                              {"fov", "11.4"},
                              {"env", "studio"},
                              {"catcher", "off"}}};
static const subject ring = {
    "cabochon",
    {{"set", "object = [{shape = 'torus', radius = 0.00275, tube_radius = 0.00125, rotate = [58, 0, 20]}]"},
     {"look-from", "0.012,0.012,0.04"},
     {"look-at", "0,0,0"},
     {"fov", "11.4"},
     {"env", "lightbox"},
     {"catcher", "off"}}};
static const subject faceted_stone = {"round-brilliant", {{"fill", "0.92"}, {"catcher", "off"}, {"samples", "12"}}};
static const subject cabochon = {"cabochon", {{"fill", "0.92"}, {"catcher", "off"}}};
static const subject two_balls = {
    "cabochon",
    {{"set", "object.0 = {shape = 'sphere', radius = 0.004, at = [-0.0017, 0.004, -0.002], material = 'mirror'}"},
     {"set", "object.1 = {shape = 'sphere', radius = 0.0025, at = [0.0034, 0.0025, 0.003], material = 'plastic'}"},
     {"set", "materials.mirror.metal = 'rhodium'"},
     {"look-from", "0,0.02,0.05"},
     {"look-at", "0,0.003,0"},
     {"fov", "15"}}};

static bool is_metal(const char *material) {
    size_t length = strcspn(material, ":");
    const rutile_metal *metal;
    for (uint32_t i = 0; (metal = rutile_metal_get(i)); i++)
        if (strlen(metal->name) == length && strncmp(metal->name, material, length) == 0) return true;
    return false;
}

static const subject *subject_of(const swatch *wanted) {
    if (wanted->kind == SWATCH_OF_STUDIO) return &two_balls;
    if (is_metal(wanted->name)) return &ring;
    const rutile_gem_desc *gem;
    if (rutile_gem_find(wanted->name, &gem, NULL) != RUTILE_OK) return &ball;
    if (gem->structure == RUTILE_STRUCTURE_CLEAR) return &faceted_stone;
    return gem->structure == RUTILE_STRUCTURE_NACRE ? &ball : &cabochon;
}

static rutile_status open_scene(const swatch *wanted, rutile_scene **scene, rutile_error *error) {
    const subject *shown = subject_of(wanted);
    bool is_studio = wanted->kind == SWATCH_OF_STUDIO;
    char *value = text_format(is_studio ? "%s" : "*=%s", wanted->name);
    rutile_settings *settings;
    rutile_settings_create(&settings, NULL);
    rutile_status status = rutile_settings_set(allocated(settings), is_studio ? "env" : "part", value, error);
    if (status == RUTILE_OK) status = rutile_settings_set(settings, "threads", "1", error);
    for (int i = 0; status == RUTILE_OK && shown->options[i].name; i++)
        status = rutile_settings_set(settings, shown->options[i].name, shown->options[i].value, error);
    if (status == RUTILE_OK) status = rutile_scene_open(shown->cut, settings, scene, error);
    rutile_settings_destroy(settings);
    free(value);
    return status;
}

static rutile_status render(swatch *wanted, rutile_error *error) {
    enum { SIDE = 104, SAMPLES = 8 };
    rutile_scene *scene = NULL;
    if (open_scene(wanted, &scene, error) != RUTILE_OK) return error->status;
    rutile_render_desc desc = rutile_render_defaults();
    rutile_settings_fill_render(rutile_scene_settings(scene), &desc);
    desc.width = desc.height = SIDE;
    desc.samples = desc.samples ? desc.samples : SAMPLES;
    desc.device = "cpu";
    desc.caustics = RUTILE_OFF;
    rutile_picture *picture;
    rutile_status status = rutile_render(scene, &desc, &picture, error);
    if (status == RUTILE_OK) status = rutile_picture_encode(picture, ".png", NULL, &wanted->png, &wanted->size, error);
    rutile_picture_destroy(picture);
    rutile_scene_destroy(scene);
    return status;
}

/* ---- The thread ---- */

static swatch *newest_waiting(swatches *s) {
    swatch *newest = NULL;
    for (swatch *item = s->items; item < s->items + MAX_SWATCHES; item++)
        if (item->stage == SWATCH_WAITING && (!newest || item->last_request > newest->last_request)) newest = item;
    return newest;
}

/* Releases the lock while it renders, and while it reports. */
static void make(swatches *s, swatch *item) {
    item->stage = SWATCH_RENDERING;
    swatch made = *item;
    mutex_unlock(&s->lock);
    rutile_error error;
    if (render(&made, &error) != RUTILE_OK) made.problem = allocated(strdup(error.message));
    made.stage = SWATCH_MADE;
    mutex_lock(&s->lock);
    made.last_request = item->last_request;
    *item = made;
    mutex_unlock(&s->lock);
    s->on_made(s->user);
    mutex_lock(&s->lock);
}

static void *run_thread(void *context) {
    swatches *s = context;
    thread_lower_priority();
    mutex_lock(&s->lock);
    while (!s->is_quitting) {
        swatch *next = newest_waiting(s);
        if (next)
            make(s, next);
        else
            condition_wait(&s->changed, &s->lock);
    }
    mutex_unlock(&s->lock);
    return NULL;
}

/* ---- Requests ---- */

swatches *swatches_create(void on_made(void *user), void *user) {
    swatches *s = allocated(malloc(sizeof *s));
    *s = (swatches){.lock = MUTEX_INITIALIZER, .changed = CONDITION_INITIALIZER, .on_made = on_made, .user = user};
    return s;
}

static void forget(swatch *item) {
    free(item->png);
    free(item->problem);
    *item = (swatch){0};
}

void swatches_destroy(swatches *s) {
    mutex_lock(&s->lock);
    s->is_quitting = true;
    condition_signal(&s->changed);
    mutex_unlock(&s->lock);
    if (s->has_thread) thread_join(s->thread);
    for (size_t i = 0; i < MAX_SWATCHES; i++) forget(&s->items[i]);
    free(s);
}

/* A new swatch takes the place of the one that has gone longest without a request. */
static swatch *find_or_add(swatches *s, swatch_kind kind, const char *name) {
    swatch *oldest = NULL;
    for (swatch *item = s->items; item < s->items + MAX_SWATCHES; item++) {
        if (item->kind == kind && strcmp(item->name, name) == 0) return item;
        if (item->stage != SWATCH_RENDERING && (!oldest || item->last_request < oldest->last_request)) oldest = item;
    }
    forget(oldest);
    *oldest = (swatch){.kind = kind, .stage = SWATCH_WAITING};
    snprintf(oldest->name, sizeof oldest->name, "%s", name);
    return oldest;
}

/* The first choice of the option "env" stands for a file, as does any word that is not among the others. */
static bool is_studio(const char *name) {
    const rutile_option *option;
    for (uint32_t i = 0; (option = rutile_option_get(i)); i++)
        if (strcmp(option->name, "env") == 0) return choice_among(option->value, name, strlen(name)) > 0;
    return false;
}

static bool is_name(const char *text) {
    return *text && strlen(text) <= MAX_NAME_LENGTH && strspn(text, NAME_CHARACTERS) == strlen(text);
}

rutile_status swatches_get(swatches *s, swatch_kind kind, const char *name, void **png, size_t *size,
                           rutile_error *error) {
    *png = NULL;
    *size = 0;
    if (!name || !is_name(name) || (kind == SWATCH_OF_STUDIO && !is_studio(name)))
        return REFUSE(error, "a swatch is of one of the library's materials or studios, by its name");
    if (!s->has_thread && thread_start(&s->thread, run_thread, s) != 0)
        return REFUSE(error, "cannot start a thread for the swatches");
    s->has_thread = true;
    mutex_lock(&s->lock);
    swatch *item = find_or_add(s, kind, name);
    item->last_request = ++s->request_count;
    rutile_status status = item->problem ? REFUSE(error, "%s", item->problem) : RUTILE_OK;
    if (item->png) *png = memcpy(allocated(malloc(item->size)), item->png, *size = item->size);
    condition_signal(&s->changed);
    mutex_unlock(&s->lock);
    return status;
}
