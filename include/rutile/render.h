/* Devices, rendering, and the rendered picture. */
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
    bool is_software;    /* a software implementation of a GPU API, which runs on the CPU */
} rutile_device_info;

RUTILE_API rutile_status rutile_device_list_create(rutile_device_list **list, rutile_error *error);
RUTILE_API void rutile_device_list_destroy(rutile_device_list *list);

/* NULL past the last device. */
RUTILE_API const rutile_device_info *rutile_device_list_get(const rutile_device_list *list, uint32_t index);

/* A render that has the CPU does not wait for CUDA's compiler, which goes on in the background and fills the cache.
 * exit() waits for it. To end sooner, pass this list to another process and call _Exit(). Returns false if there is
 * nothing to pass on. */
RUTILE_API bool rutile_unfinished_compilations(char *list, size_t size);

/* Compiles such a list into the cache. Does nothing if another process is doing so, or the cache cannot be written. */
RUTILE_API rutile_status rutile_finish_compilations(const char *list, rutile_error *error);

/* ---- Rendering ---- */

typedef struct rutile_picture rutile_picture;

typedef enum rutile_quality {
    RUTILE_QUALITY_DRAFT = 0,
    RUTILE_QUALITY_FINAL = 1,
    RUTILE_QUALITY_REFERENCE = 2, /* no bias-for-speed shortcuts, and no automatic studio or mesh repair */
} rutile_quality;

typedef enum rutile_switch { RUTILE_AUTO = 0, RUTILE_ON = 1, RUTILE_OFF = 2 } rutile_switch;

typedef enum rutile_sampler { RUTILE_SAMPLER_SOBOL = 0, RUTILE_SAMPLER_PCG = 1 } rutile_sampler;

/* How a GPU schedules its work. On CUDA both give the same film. */
typedef enum rutile_pipeline {
    RUTILE_PIPELINE_AUTO = 0,
    RUTILE_PIPELINE_MEGAKERNEL = 1,
    RUTILE_PIPELINE_WAVEFRONT = 2,
} rutile_pipeline;

/* AOVs: the passes that a picture can hold besides its colour. The depth, the distance and the id come from one ray
 * through each pixel's centre. They and the normal are 0 where nothing or a shadow catcher is seen. */
typedef enum rutile_aov {
    RUTILE_AOV_ALPHA = 0,
    RUTILE_AOV_SAMPLES = 1,
    RUTILE_AOV_ALBEDO = 2, /* seen through mirrors and glass */
    RUTILE_AOV_NORMAL = 3, /* of the first surface, in world space, facing the camera; averaged over the pixel */
    RUTILE_AOV_DEPTH = 4,  /* along the view direction */
    RUTILE_AOV_DISTANCE = 5,
    RUTILE_AOV_ID = 6,     /* the material's id plus 1 */
    RUTILE_AOV_SHADOW = 7, /* the share of the background that a catcher's shadow takes away; negative in a caustic */
    RUTILE_AOV_ALL =
        30, /* only for a render's `aovs`: all of these, and Cryptomatte, for rutile_picture_write_layers */
} rutile_aov;

#define RUTILE_MAX_MASKS 64u /* of one picture */

typedef struct rutile_progress {
    double fraction;     /* 0 while the scene is prepared, then up to 1 */
    double seconds_left; /* negative until it is known */
    const char *device;  /* comma-separated ids of the devices in use */
    double paths_a_second;
} rutile_progress;

/* Called on the thread that called rutile_render, several times a second. Return false to stop. */
typedef bool rutile_progress_function(const rutile_progress *progress, void *user);

/* Called on the thread that called rutile_render, at growing intervals, with a copy of the picture so far. The copy has
 * no `film_hash`, and the callee must destroy it. */
typedef void rutile_preview_function(rutile_picture *picture, void *user);

/* Called as soon as a checkpoint cannot be saved or used, and when saving works again. Calls come from any thread, one
 * at a time, and may overlap the progress and preview callbacks. The failures also appear in the picture's warnings. */
typedef void rutile_warning_function(const char *message, void *user);

typedef struct rutile_submission {
    const char *device; /* the GPU's id */
    double milliseconds;
    bool is_late; /* it exceeded the time limit */
} rutile_submission;

/* Called after each submission of paths to a local GPU, on that GPU's thread, so calls for several GPUs may overlap.
 * The GPU has no work of this render until the call returns, so the callee may wait for its turn on a shared GPU. */
typedef void rutile_submission_function(const rutile_submission *submission, void *user);

/* Overrides for the camera or the automatic framing: a look-at position and target, and the lens. */
typedef struct rutile_look {
    bool has_from, has_at, has_aperture;
    double from[3], at[3]; /* eye and target, with +Y up; without `at`, the target is the centre of the scene */
    float fov, focus;      /* as in rutile_camera_desc; 0: unchanged */
    float aperture;
} rutile_look;

/* A limit of n allows n + 1 scattering events of that kind, so 0 is direct light only. */
typedef struct rutile_bounces {
    uint32_t total, diffuse, glossy, transmission;
} rutile_bounces;

/* A crop window, in pixels from the top left of the full frame. */
typedef struct rutile_window {
    uint32_t x, y, width, height;
} rutile_window;

/* A shard: one of `count` horizontal bands of a picture. Index 0 is the top band. */
typedef struct rutile_shard {
    uint32_t index, count;
} rutile_shard;

/* The result of the light meter (auto-exposure). A render meters the scene itself unless it is given a reading:
 * rutile_scene_go_to_frame gives the same one to every frame of a sequence. */
typedef struct rutile_meter_reading {
    float white;             /* radiance of a white diffuse surface in the scene's light; 0: no reading */
    bool calls_for_metering; /* the light is mostly the scene's own, or is the studio's seen from indoors */
    bool glow_lights_scene;  /* emissive surfaces are the scene's main light, so it gets no studio */
} rutile_meter_reading;

typedef struct rutile_render_desc {
    size_t struct_size;
    uint32_t width, height; /* 0, 0: the camera's aspect ratio, with 1024 on the longer side */
    rutile_window window;   /* all 0: the full frame */
    rutile_quality quality;
    uint32_t samples; /* per pixel, or the maximum if `noise` is set; 0: the quality's default */
    uint32_t seed;
    rutile_bounces bounces;
    const char *camera;       /* a name, or an index in digits; NULL: the first camera, or else automatic framing */
    bool orbit;               /* ignore the scene's cameras, and frame it automatically from the angles below */
    float azimuth, elevation; /* azimuth 0 looks from +Z, 90 from +X */
    const char *device;       /* "auto" or NULL, "cpu", "cuda[:N]", "vulkan[:N]", or a list with commas */
    uint32_t threads;         /* 0: one for each processor */
    rutile_progress_function *progress;
    void *user;
    uint32_t inner_bounces; /* events in a medium or a gem, which `bounces` does not count */
    rutile_projection projection;
    rutile_sampler sampler;
    rutile_switch
        transmissive_shadows; /* shadow rays pass glass. Auto: where it casts no caustic, unless `reference` */
    /* Firefly clamp: the maximum luminance of indirect light; 0: no limit; negative: chosen from the quality and the
     * scene's light level. */
    float clamp_indirect;
    /* Path regularisation: the minimum roughness after a diffuse bounce; negative: the quality's default. */
    float filter_glossy;
    rutile_switch transparent; /* the camera does not see the sky. Auto: in the automatic studio, or with a catcher */
    rutile_switch catcher;     /* add a shadow-catcher floor. Auto: in the automatic studio */
    /* Adaptive sampling: a pixel stops when its estimated error is below this; 0: off; negative: the quality's default,
     * or off if `samples` is set. */
    float noise;
    uint32_t min_samples; /* samples before a pixel may stop; 0: the quality's default */
    /* Seconds of tracing, after which the render finishes its current pass and ends; 0: no limit. */
    float time_limit;
    uint32_t aovs;         /* bit mask: 1 << rutile_aov for each AOV that will be read */
    rutile_switch denoise; /* with Open Image Denoise; RUTILE_ON fails if that is missing. Auto: see docs/look.md */
    bool turntable;        /* the automatic framing fits the scene at every turntable angle */
    float turntable_angle; /* degrees that the camera has orbited the scene, in the sense of `azimuth` */
    bool spectral;         /* spectral and polarised transport, even without a gem or a polariser */
    float wavelength;      /* render only this wavelength, in nanometres, shown as grey; 0: all */
    rutile_pipeline pipeline;
    float max_submission_ms;  /* time limit of one GPU submission; 0: 12 if it drives a display, else no limit */
    rutile_shard shard;       /* all 0: the whole picture. A shard is written to a .film, for rutile_picture_merge */
    const char *checkpoint;   /* a file for saving progress, from which the same render resumes; or NULL */
    float checkpoint_seconds; /* between two saves; 0: 3, or more for a film that is slow to write */
    rutile_look look;
    uint32_t fit_width, fit_height; /* scale the frame down to fit this size, at the same aspect ratio; 0: no limit */
    /* A preview callback makes the render interactive: it reacts sooner to cancellation, returns no picture when
     * cancelled, and leaves denoising to rutile_picture_denoise. */
    rutile_preview_function *preview;
    /* Auto-exposure. Auto: on for a model that its own lights illuminate, except at quality `reference` and in linear
     * formats. */
    rutile_switch meter;
    rutile_meter_reading reading;
    rutile_warning_function *on_warning;
    /* Patterns as for the option "part", ended by NULL; or NULL. The picture gets a mask of the parts that each
     * matches. One that matches nothing is RUTILE_BAD_ARGUMENT. */
    const char *const *masks;
    rutile_switch caustics;    /* through smooth glass and gems, and off polished metal. Auto: unless `reference` */
    rutile_switch glass_alpha; /* a transparent background shows through clear glass. Auto: unless `reference` */
    rutile_submission_function *on_submission;
    float growth; /* of adaptive sampling: each round after `min_samples` multiplies a pixel's samples by this */
    /* The strength of the subject's reflection in level catchers, from 0 to 1. Above 0, an automatic `catcher` is on
     * unless the scene has its own. */
    float reflection;
    /* Either of these two frames the subject, from the side of the scene's camera if there is one. */
    float fill; /* the share of the frame that the subject spans where it is tightest; 0: 0.82 */
    float span; /* sets the scale: a subject of this height would span `fill` of the frame; 0: the subject's own */
} rutile_render_desc;
RUTILE_DECLARE_DEFAULTS(render)

/* Several threads may render one scene at once, as long as none changes it. Under "auto" the CPU takes over from a
 * GPU that fails; a named device never falls back. RUTILE_CANCELLED and RUTILE_DEVICE_FAILED come with the picture so
 * far, if it has a sample, and so does RUTILE_WRITE_FAILED for a checkpoint's last save. Otherwise `*picture` is NULL
 * after a failure. */
RUTILE_API rutile_status rutile_render(const rutile_scene *scene, const rutile_render_desc *desc,
                                       rutile_picture **picture, rutile_error *error);
RUTILE_API void rutile_picture_destroy(rutile_picture *picture);

/* A session renders a series of pictures, from one thread. It keeps its device open, and rebuilds and uploads only what
 * changed since its last render. Its pictures equal those of rutile_render. */
typedef struct rutile_session rutile_session;

RUTILE_API rutile_status rutile_session_create(rutile_session **session, rutile_error *error);
RUTILE_API void rutile_session_destroy(rutile_session *session);
RUTILE_API rutile_status rutile_session_render(rutile_session *session, const rutile_scene *scene,
                                               const rutile_render_desc *desc, rutile_picture **picture,
                                               rutile_error *error);

/* Keeps this scene prepared in the session, so that a render from another viewpoint or at another size rebuilds
 * nothing. Do not change or destroy the scene until the next call, which may pass NULL. */
RUTILE_API void rutile_session_hold(rutile_session *session, const rutile_scene *scene);

/* Runs the denoising that a render with a `preview` callback deferred; otherwise does nothing. While it runs, the only
 * other call allowed on the picture is rutile_picture_pick. */
RUTILE_API rutile_status rutile_picture_denoise(rutile_picture *picture, uint32_t threads, rutile_error *error);

/* The same for a picture that is being watched, which may be a preview's copy. If `is_quick`, the result is coarser and
 * comes several times sooner. `goes_on`, which may be NULL, is called often, from any thread. If it returns false, the
 * picture stays as it was and the result is RUTILE_CANCELLED. */
RUTILE_API rutile_status rutile_picture_denoise_preview(rutile_picture *picture, uint32_t threads, bool is_quick,
                                                        bool (*goes_on)(void *user), void *user, rutile_error *error);

typedef struct rutile_worker {
    const char *name;   /* of its machine */
    const char *device; /* its id */
    uint64_t paths;     /* paths that it contributed to the picture */
} rutile_worker;

typedef struct rutile_stats {
    const char *device;     /* its id, or several with commas */
    uint32_t width, height; /* of the picture: the window, if there is one */
    uint32_t samples;       /* requested per pixel */
    double mean_samples;    /* actually taken per pixel, on average */
    uint64_t paths, rays;
    uint64_t triangles;    /* with every instance counted */
    uint64_t nonfinite;    /* samples dropped for being NaN or infinite */
    const char *film_hash; /* equal hashes mean equal films */
    double longest_submission_ms;
    double build_seconds, render_seconds;
    uint32_t warning_count;
    const char *const *warnings; /* of this render; the scene has its own */
    const char *denoiser;        /* the denoiser that ran, or NULL */
    double denoise_seconds;
    bool spectral;
    uint32_t worker_count;
    const rutile_worker *workers;
    uint64_t submissions, late_submissions; /* GPU submissions, and those that exceeded the time limit */
    const char *kernel_id;                  /* of the build that rendered the film */
    float metered_stops;                    /* exposure added by the light meter */
    uint64_t bvh_triangles;                 /* for which this machine built a BVH; 0 if a session reused its last one */
} rutile_stats;

RUTILE_API const rutile_stats *rutile_picture_stats(const rutile_picture *picture);

/* Copies out linear, premultiplied r, g, b, a, top row first. Rows start `row_floats` apart; 0 packs them. */
RUTILE_API void rutile_picture_read(const rutile_picture *picture, float *rgba, size_t row_floats);

/* Copies out an AOV as three floats per pixel, top row first; a scalar fills all three. The render must have asked for
 * this AOV. */
RUTILE_API rutile_status rutile_picture_read_aov(const rutile_picture *picture, rutile_aov aov, float *rgb,
                                                 rutile_error *error);

/* Copies out the mask of pattern `index` in the render's `masks`, as one float per pixel, top row first: the share of
 * the pixel, from 0 to 1, in which the camera sees those parts. */
RUTILE_API rutile_status rutile_picture_read_mask(const rutile_picture *picture, uint32_t index, float *coverage,
                                                  rutile_error *error);

RUTILE_END_C

#endif
