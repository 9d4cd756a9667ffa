/* What the viewer's three threads share. The first answers the page, the render thread loads and traces, and the
 * encoder thread turns the render thread's pictures into PNGs. */
#ifndef VIEW_VIEWER_H
#define VIEW_VIEWER_H

#include "base/os/thread.h"
#include "json.h"
#include "view/view_options.h"
#include "view/watch.h"

/* Each counts the changes that call for that much work, and for all that stand below it. */
typedef struct revisions {
    uint64_t scene, trace, finish;
} revisions;

/* A picture that several threads may be reading. */
typedef struct shared_picture {
    rutile_picture *picture;
    revisions made_for;
    enum { PICTURE_QUICK, PICTURE_PARTIAL, PICTURE_COMPLETE } kind;
    uint32_t ref_count;
} shared_picture;

/* Bytes for the page, from malloc. */
typedef struct payload {
    uint64_t serial; /* 0: there are none */
    void *bytes;
    size_t size;
    json_t *about;
} payload;

typedef enum task { TASK_NONE, TASK_LOADING, TASK_TRACING, TASK_RENDERING, TASK_GAUGING } task;

typedef struct viewer {
    os_mutex lock; /* of all below. No other is taken while it is held */
    os_condition changed;
    int wakeup;      /* an eventfd, which tells the first thread of a new serial */
    uint64_t serial; /* of all that the page is shown */
    bool is_quitting;

    /* What the page asks for. */
    view_options view_options;
    revisions requested;
    task long_task; /* beside the preview */
    const char *result_extension;
    rutile_server *server, *closing_server; /* the render thread destroys the second */

    /* The render thread's. */
    task current_task;
    bool is_render_thread_idle;
    rutile_scene *scene; /* the last that loaded */
    json_t *scene_about, *scene_options, *scene_warnings, *trace_warnings, *progress;
    json_t *load_error, *trace_error;
    watch watch;
    shared_picture *shared_picture;
    payload result, tilt;

    /* The encoder thread's. */
    bool is_picture_new, is_encoding;
    uint64_t encoded_revision, encode_count;
    payload shown;

    json_t *events;
} viewer;

/* All of these need the lock. */

/* Something that the page shows, or that a thread waits for, has changed. */
void viewer_notify(viewer *v);

void viewer_invalidate(viewer *v, invalidation level);
void viewer_add_event(viewer *v, bool is_error, const char *text);

/* Each takes over the new one, which may be NULL or empty, and frees the old. */
void json_replace(json_t **slot, json_t *value);
void payload_replace(payload *slot, payload value);
void viewer_set_picture(viewer *v, shared_picture *next);

void shared_picture_release(shared_picture *p);

/* The scene's settings, as the page has since changed them. Their strings last while `*light` and the scene do. */
void viewer_fill_descs(const viewer *v, rutile_render_desc *render, rutile_finish_desc *finish,
                       rutile_settings **live_settings);

/* All but the cluster. */
json_t *viewer_state(const viewer *v);

void viewer_free(viewer *v);

/* ---- The threads, which take a viewer ---- */

void *render_thread_run(void *context);
void *encoder_thread_run(void *context);

/* Shows the plate, unless a later one is done sooner. It lets go of the lock meanwhile. */
void encoder_thread_encode(viewer *v);

#endif
