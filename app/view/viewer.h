/* The state shared by the viewer's three threads, under one lock.
 *
 *     page ◀──▶ HTTP thread ── options ──▶ render thread ── picture ──▶ encoder thread
 *                    ▲                                                       │
 *                    └────────────────────────── PNG ────────────────────────┘
 *
 * A change increments the `requested` revisions. The other two threads work until their results match them. */
#ifndef VIEW_VIEWER_H
#define VIEW_VIEWER_H

#include "base/os/thread.h"
#include "json.h"
#include "view/view_options.h"
#include "view/watch.h"

/* Revision counters. A change that needs a reload increments all three; one that needs tracing, the last two. */
typedef struct revisions {
    uint64_t scene, trace, finish;
} revisions;

/* A reference-counted picture, which several threads may be reading. */
typedef struct shared_picture {
    rutile_picture *picture;
    revisions made_for;
    enum { PICTURE_QUICK, PICTURE_PARTIAL, PICTURE_COMPLETE } kind;
    uint32_t ref_count;
} shared_picture;

/* An encoded file for the page, from malloc, with its JSON description. */
typedef struct payload {
    uint64_t serial; /* 0: empty */
    void *bytes;
    size_t size;
    json_t *about;
} payload;

typedef enum task { TASK_NONE, TASK_LOADING, TASK_TRACING, TASK_RENDERING, TASK_GAUGING } task;

typedef struct viewer {
    os_mutex lock; /* guards all below; no other lock is taken while it is held */
    os_condition changed;
    int wakeup;      /* an eventfd that wakes the HTTP thread when `serial` changes */
    uint64_t serial; /* incremented whenever anything that the page shows changes */
    bool is_quitting;

    /* What the page asks for. */
    view_options view_options;
    revisions requested;
    task long_task; /* requested in addition to the preview */
    const char *result_extension;
    rutile_server *server, *closing_server; /* the render thread destroys the second */

    /* Written by the render thread. */
    task current_task;
    bool is_render_thread_idle;
    rutile_scene *scene; /* the last scene that loaded successfully */
    json_t *scene_about, *scene_options, *scene_warnings, *trace_warnings, *progress;
    json_t *load_error, *trace_error;
    watch watch;
    shared_picture *shared_picture;
    payload result, tilt;

    /* Written by the encoder thread. */
    bool is_picture_new, is_encoding;
    uint64_t encoded_revision, encode_count;
    payload shown;

    json_t *events;
    uint64_t swatch_count; /* how many have been made */
} viewer;

/* All of these need the lock. */

/* Wakes all threads and long polls after a change to the shared state. */
void viewer_notify(viewer *v);

void viewer_invalidate(viewer *v, invalidation level);
void viewer_add_event(viewer *v, bool is_error, const char *text);

/* Each of these takes ownership of the new value, which may be NULL or empty, and frees the old one. */
void json_replace(json_t **slot, json_t *value);
void payload_replace(payload *slot, payload value);
void viewer_set_picture(viewer *v, shared_picture *next);

void shared_picture_release(shared_picture *p);

/* The scene's settings, with the page's changes applied. Their strings stay valid as long as `*live_settings` and the
 * scene. */
void viewer_fill_descs(const viewer *v, rutile_render_desc *render, rutile_finish_desc *finish,
                       rutile_settings **live_settings);

/* The state that is sent to the page, except for the cluster's. */
json_t *viewer_state(const viewer *v);

void viewer_free(viewer *v);

/* ---- The threads, which take a viewer ---- */

void *render_thread_run(void *context);
void *encoder_thread_run(void *context);

/* Encodes the current picture for the page, releasing the lock meanwhile. The result is dropped if a newer one finishes
 * first. */
void encoder_thread_encode(viewer *v);

#endif
