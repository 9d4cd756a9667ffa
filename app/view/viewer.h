/* What the viewer's three threads share. The first answers the page, the render thread loads and traces, and the
 * encoder thread turns the render thread's pictures into PNGs. */
#ifndef VIEW_VIEWER_H
#define VIEW_VIEWER_H

#include "json.h"
#include "view/choices.h"
#include "view/watch.h"

#include <pthread.h>

/* Each counts the changes that call for that much work, and for all that stand below it. */
typedef struct wishes {
    uint64_t scene, trace, finish;
} wishes;

/* A picture that several threads may be reading. */
typedef struct plate {
    rutile_picture *picture;
    wishes made_for;
    enum { PLATE_QUICK, PLATE_SO_FAR, PLATE_WHOLE } kind;
    uint32_t users;
} plate;

/* Bytes for the page, from malloc. */
typedef struct parcel {
    uint64_t serial; /* 0: there are none */
    void *bytes;
    size_t size;
    json_t *about;
} parcel;

typedef enum task { TASK_NONE, TASK_LOADING, TASK_TRACING, TASK_RENDERING, TASK_GAUGING } task;

typedef struct viewer {
    pthread_mutex_t lock; /* of all below. No other is taken while it is held */
    pthread_cond_t changed;
    int bell;        /* an eventfd, which tells the first thread of a new serial */
    uint64_t serial; /* of all that the page is shown */
    bool is_quitting;

    /* What the page asks for. */
    choices choices;
    wishes wished;
    task job; /* beside the preview */
    const char *job_ending;
    rutile_server *server, *parting_server; /* the render thread destroys the second */

    /* The render thread's. */
    task doing;
    bool is_render_thread_idle;
    rutile_scene *scene; /* the last that loaded */
    json_t *scene_about, *scene_options, *scene_warnings, *trace_warnings, *progress;
    json_t *load_error, *trace_error;
    watch watch;
    plate *plate;
    parcel result, tilt;

    /* The encoder thread's. */
    bool is_plate_new, is_developing;
    uint64_t developed_for, developments;
    parcel shown;

    json_t *events;
} viewer;

/* All of these need the lock. */

/* Something that the page shows, or that a thread waits for, has changed. */
void viewer_announce(viewer *v);

void viewer_wish(viewer *v, upheaval how_much);
void viewer_add_event(viewer *v, bool is_error, const char *text);

/* Each takes over the new one, which may be NULL or empty, and frees the old. */
void json_replace(json_t **slot, json_t *value);
void parcel_replace(parcel *slot, parcel value);
void viewer_set_plate(viewer *v, plate *next);

void plate_release(plate *p);

/* The scene's settings, as the page has since changed them. Their strings last while `*light` and the scene do. */
void viewer_fill_descs(const viewer *v, rutile_render_desc *render, rutile_finish_desc *finish,
                       rutile_settings **light);

/* All but the cluster. */
json_t *viewer_state(const viewer *v);

void viewer_free(viewer *v);

/* ---- The threads, which take a viewer ---- */

void *render_thread_run(void *context);
void *encoder_thread_run(void *context);

/* Shows the plate, unless a later one is done sooner. It lets go of the lock meanwhile. */
void encoder_thread_encode(viewer *v);

#endif
