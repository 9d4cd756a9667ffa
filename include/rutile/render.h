/* Devices, renders and their pictures. */
#ifndef RUTILE_RENDER_H
#define RUTILE_RENDER_H

#include "camera.h"

RUTILE_BEGIN_C

/* ---- Devices ---- */

typedef struct rutile_device_list rutile_device_list;

typedef struct rutile_device_info {
    const char *id;      /* "cpu", "cuda:0", "vulkan:0"; "cuda" or "vulkan" for a driver that shows no GPU */
    const char *name;    /* the model; "" if unknown */
    const char *problem; /* why it cannot be used; NULL if it can */
    bool is_software;    /* a GPU's driver that runs on the CPU */
} rutile_device_info;

RUTILE_API rutile_status rutile_device_list_create(rutile_device_list **list, rutile_error *error);
RUTILE_API void rutile_device_list_destroy(rutile_device_list *list);

/* NULL past the last device. */
RUTILE_API const rutile_device_info *rutile_device_list_get(const rutile_device_list *list, uint32_t index);

/* ---- Rendering ---- */

typedef struct rutile_picture rutile_picture;

typedef enum rutile_quality {
    RUTILE_QUALITY_DRAFT = 0,
    RUTILE_QUALITY_FINAL = 1,
    RUTILE_QUALITY_REFERENCE = 2, /* the plain estimate, with nothing that was not asked for */
} rutile_quality;

typedef enum rutile_switch { RUTILE_AUTO = 0, RUTILE_ON = 1, RUTILE_OFF = 2 } rutile_switch;

typedef enum rutile_sampler { RUTILE_SAMPLER_SOBOL = 0, RUTILE_SAMPLER_PCG = 1 } rutile_sampler;

/* How a GPU schedules its work. On CUDA both give the same film. */
typedef enum rutile_pipeline {
    RUTILE_PIPELINE_AUTO = 0,
    RUTILE_PIPELINE_MEGAKERNEL = 1,
    RUTILE_PIPELINE_WAVEFRONT = 2,
} rutile_pipeline;

/* What a picture can hold beside its colour. The last four come from one ray through each pixel's middle, and are 0
 * where that meets nothing or a shadow catcher. */
typedef enum rutile_aov {
    RUTILE_AOV_ALPHA = 0,
    RUTILE_AOV_SAMPLES = 1,
    RUTILE_AOV_ALBEDO = 2, /* seen through mirrors and glass */
    RUTILE_AOV_NORMAL = 3, /* in the world, on the camera's side */
    RUTILE_AOV_DEPTH = 4,  /* along the view */
    RUTILE_AOV_DISTANCE = 5,
    RUTILE_AOV_ID = 6, /* the material's, plus 1 */
} rutile_aov;

typedef struct rutile_progress {
    double fraction;     /* 0 while the scene is prepared, then up to 1 */
    double seconds_left; /* negative until it is known */
    const char *device;  /* the ids of the devices at work, with commas */
    double paths_a_second;
} rutile_progress;

/* Called on the thread that called rutile_render, several times a second. Return false to stop. */
typedef bool rutile_progress_function(const rutile_progress *progress, void *user);

/* Called on that thread too, ever less often, with a copy of the picture so far. That has no `film_hash`, and is the
 * callee's to destroy. */
typedef void rutile_preview_function(rutile_picture *picture, void *user);

/* Called at once when a checkpoint cannot be saved or used, and when saving works again. It is called on any thread,
 * one call at a time, perhaps during a call of the two above. Faults are among the picture's warnings too. */
typedef void rutile_warning_function(const char *message, void *user);

/* What replaces a part of the camera, or of the automatic framing. */
typedef struct rutile_look {
    bool has_from, has_at, has_aperture;
    double from[3], at[3]; /* +Y is then up. Without `at`, it looks at the middle of the scene */
    float fov, focus;      /* as in rutile_camera_desc; 0: as it is */
    float aperture;
} rutile_look;

/* A limit of n allows n + 1 scattering events of that kind, so 0 is direct light only. */
typedef struct rutile_bounces {
    uint32_t total, diffuse, glossy, transmission;
} rutile_bounces;

/* In pixels, from the top left of the full frame. */
typedef struct rutile_window {
    uint32_t x, y, width, height;
} rutile_window;

/* One of `count` bands of a picture's rows, from 0 at the top. */
typedef struct rutile_shard {
    uint32_t index, count;
} rutile_shard;

/* What the light meter found. A render takes its own reading, unless it is given one: rutile_scene_go_to_frame gives
 * the same to every frame of a sequence. */
typedef struct rutile_meter_reading {
    float white;             /* the radiance of a white matt surface in the scene's light; 0: no reading */
    bool calls_for_metering; /* that light is mostly the scene's own, or is the studio's seen from indoors */
    bool glow_lights_scene;  /* its emissive surfaces are its lamps, so it gets no studio */
} rutile_meter_reading;

typedef struct rutile_render_desc {
    size_t struct_size;
    uint32_t width, height; /* 0, 0: the camera's shape, 1024 on the longer side */
    rutile_window window;   /* all 0: the full frame */
    rutile_quality quality;
    uint32_t samples; /* for each pixel, or with `noise` at most; 0: as the quality says */
    uint32_t seed;
    rutile_bounces bounces;
    const char *camera;       /* a name, or an index in digits; NULL: the first, or with none the scene framed whole */
    bool orbit;               /* frame the scene whole from these angles, whatever cameras it has */
    float azimuth, elevation; /* azimuth 0 looks from +Z, 90 from +X */
    const char *device;       /* "auto" or NULL, "cpu", "cuda[:N]", "vulkan[:N]", or a list with commas */
    uint32_t threads;         /* 0: one for each processor */
    rutile_progress_function *progress;
    void *user;
    uint32_t inner_bounces; /* events in a medium or a gem, which `bounces` does not count */
    rutile_projection projection;
    rutile_sampler sampler;
    rutile_switch transmissive_shadows; /* glass tints a shadow and does not block it. Auto: unless `reference` */
    float clamp_indirect; /* the most luminance that light brings after a bounce; 0: any; negative: as the quality and
                             the scene's level of light say */
    float filter_glossy;  /* the least roughness after a diffuse bounce; negative: as the quality says */
    rutile_switch transparent; /* the camera does not see the sky. Auto: in the automatic studio, or with a catcher */
    rutile_switch catcher;     /* a floor under the scene that keeps only its shadow. Auto: in the automatic studio */
    float noise; /* a pixel stops when its error is below this; 0: never; negative: as the quality says, or with
                    `samples` never */
    uint32_t min_samples;  /* before it may; 0: as the quality says */
    float time_limit;      /* seconds of tracing, after which it ends once the picture is even; 0: none */
    uint32_t aovs;         /* a bit for each rutile_aov that will be read */
    rutile_switch denoise; /* by Open Image Denoise; on is an error without it. Auto: as docs/look.md says */
    bool turntable;        /* the framing holds for every angle */
    float turntable_angle; /* by which the camera has gone round the scene, in the sense of `azimuth` */
    bool spectral;         /* spectral and polarised transport, even without a gem or a polariser */
    float wavelength;      /* in nanometres: only this one, shown as grey; 0: all */
    rutile_pipeline pipeline;
    float max_submission_ms;  /* to a GPU; 0: 12 if it drives a display, and otherwise no limit */
    rutile_shard shard;       /* all 0: the whole picture. A shard is written to a .film, for rutile_picture_merge */
    const char *checkpoint;   /* a file that keeps the film so far, and from which the same render goes on; or NULL */
    float checkpoint_seconds; /* between two saves; 0: 3, or more for a film that is slow to write */
    rutile_look look;
    uint32_t fit_width, fit_height; /* the frame shrinks to lie within these, and keeps its shape; 0: any size */
    /* With one, the render is for someone who watches: it stops sooner, then gives no picture, and leaves denoising to
     * rutile_picture_denoise. */
    rutile_preview_function *preview;
    /* The exposure follows the scene's light. Auto: for a model that its own lamps light, unless the quality is
     * `reference`, and not in linear formats. */
    rutile_switch meter;
    rutile_meter_reading reading;
    rutile_warning_function *on_warning;
} rutile_render_desc;
RUTILE_DECLARE_DEFAULTS(render)

/* Several threads may render one scene at once, as long as none changes it. Under "auto" the CPU takes over from a
 * GPU that fails; a named device never falls back. RUTILE_CANCELLED and RUTILE_DEVICE_FAILED come with the picture so
 * far, if it has a sample, and so does RUTILE_WRITE_FAILED for a checkpoint's last save. Otherwise `*picture` is NULL
 * after a failure. */
RUTILE_API rutile_status rutile_render(const rutile_scene *scene, const rutile_render_desc *desc,
                                       rutile_picture **picture, rutile_error *error);
RUTILE_API void rutile_picture_destroy(rutile_picture *picture);

/* For one picture after another, on one thread. A session keeps its device open, and builds and sends only what differs
 * from the last scene that it rendered. The pictures are those of rutile_render. */
typedef struct rutile_session rutile_session;

RUTILE_API rutile_status rutile_session_create(rutile_session **session, rutile_error *error);
RUTILE_API void rutile_session_destroy(rutile_session *session);
RUTILE_API rutile_status rutile_session_render(rutile_session *session, const rutile_scene *scene,
                                               const rutile_render_desc *desc, rutile_picture **picture,
                                               rutile_error *error);

/* The session keeps this scene ready, so that a render of it from another place, or at another size, builds nothing.
 * The scene must not change or go until the next call, which may be with NULL. */
RUTILE_API void rutile_session_hold(rutile_session *session, const rutile_scene *scene);

/* Does nothing unless the picture's render asked for denoising and left it. Meanwhile the picture may only be picked.
 */
RUTILE_API rutile_status rutile_picture_denoise(rutile_picture *picture, uint32_t threads, rutile_error *error);

typedef struct rutile_worker {
    const char *name;   /* of its machine */
    const char *device; /* its id */
    uint64_t paths;     /* that it put in the picture */
} rutile_worker;

typedef struct rutile_stats {
    const char *device;     /* its id, or several with commas */
    uint32_t width, height; /* of the picture: the window, if there is one */
    uint32_t samples;       /* asked for, for each pixel */
    double mean_samples;    /* taken */
    uint64_t paths, rays;
    uint64_t triangles;    /* instances counted */
    uint64_t nonfinite;    /* samples dropped */
    const char *film_hash; /* equal hashes mean equal films */
    double longest_submission_ms;
    double build_seconds, render_seconds;
    uint32_t warning_count;
    const char *const *warnings; /* of this render; the scene has its own */
    const char *denoiser;        /* that was used, or NULL */
    double denoise_seconds;
    bool spectral;
    uint32_t worker_count;
    const rutile_worker *workers;
    uint64_t submissions, late_submissions; /* to GPUs; and those of them that outlasted their limit */
    const char *kernel_id;                  /* that made the film */
    float metered_stops;                    /* that the light meter adds to the exposure */
} rutile_stats;

RUTILE_API const rutile_stats *rutile_picture_stats(const rutile_picture *picture);

/* Copies out linear, premultiplied r, g, b, a, top row first. Rows start `row_floats` apart; 0 packs them. */
RUTILE_API void rutile_picture_read(const rutile_picture *picture, float *rgba, size_t row_floats);

/* Copies out three floats a pixel, top row first; a single value fills all three. The render must have asked for it. */
RUTILE_API rutile_status rutile_picture_read_aov(const rutile_picture *picture, rutile_aov aov, float *rgb,
                                                 rutile_error *error);

RUTILE_END_C

#endif
