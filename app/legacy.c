#include "legacy.h"

#include "base/array.h"
#include "commands.h"
#include "help.h"
#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_ANY_ERROR = 84 };

typedef struct legacy_mode legacy_mode;

typedef struct legacy_line {
    const legacy_mode *mode;
    const char *picture, *host, *listen;
    uint16_t port;
} legacy_line;

/* A flag that says what to do. Modes exclude one another. */
struct legacy_mode {
    const char *flag, *short_flag; /* the second may be NULL */
    const char *usage, *help;
    exit_status (*read)(char ***word, legacy_line *line); /* moves `*word` to the last of the flag's values */
    exit_status (*run)(const legacy_line *line, request *asked);
};

static exit_status read_picture(char ***word, legacy_line *line) {
    const char *next = (*word)[1], *ending = next ? strrchr(next, '.') : NULL;
    if (ending && strcmp(ending, ".png") == 0) line->picture = *++*word;
    return EXIT_DONE;
}

/* `word` may be NULL. */
static bool parse_port(const char *word, uint16_t *port) {
    uint32_t number;
    if (!word || !rutile_parse_integers(word, 0, 1, &number) || number > UINT16_MAX) return false;
    *port = (uint16_t)number;
    return true;
}

static exit_status read_port(char ***word, legacy_line *line) {
    if (parse_port((*word)[1], &line->port)) ++*word;
    return EXIT_DONE;
}

static exit_status read_server(char ***word, legacy_line *line) {
    if (!(*word)[1] || !parse_port((*word)[2], &line->port))
        return FAIL(EXIT_BAD_INPUT, "--connect needs an IP and a PORT from 0 to 65535; see rutile -h");
    line->host = *++*word;
    return read_port(word, line);
}

static exit_status read_listen(char ***word, legacy_line *line) {
    const char *sign = strchr(**word, '=');
    line->listen = sign ? sign + 1 : *++*word;
    return line->listen && *line->listen ? EXIT_DONE : FAIL(EXIT_BAD_INPUT, "--listen needs a HOST; see rutile -h");
}

static void add_picture(const legacy_line *line, const char *naming_flag, request *asked) {
    asked->outputs[asked->output_count++] = line->picture
                                                ? (rutile_output){.path = line->picture}
                                                : (rutile_output){.path = "render.png", .naming_flag = naming_flag};
}

static exit_status render_picture(const legacy_line *line, request *asked) {
    if (!asked->input) return FAIL(EXIT_BAD_INPUT, "--render needs a SCENE; see rutile -h");
    add_picture(line, "--render NAME.png, or rutile render -o", asked);
    return run_render(asked);
}

/* Loads the scene once, so that a bad file is refused before the wait for workers. */
static exit_status check_scene_loads(const request *asked) {
    rutile_scene *scene;
    rutile_error error;
    TRY(checked(rutile_scene_open(asked->input, asked->settings, &scene, &error), &error));
    rutile_scene_destroy(scene);
    return EXIT_DONE;
}

/* The port comes from --server or from --listen. */
static exit_status format_listening_address(const legacy_line *line, char address[RUTILE_ADDRESS_SIZE]) {
    const char *listen = line->listen ? line->listen : "";
    char host[RUTILE_HOST_SIZE];
    uint16_t port = line->port, own_port;
    snprintf(address, RUTILE_ADDRESS_SIZE, "%s:0", listen); /* in case it is a host alone */
    if (parse_port(listen, &own_port) ||
        !(rutile_parse_address(listen, host, &own_port) || rutile_parse_address(address, host, &own_port)))
        return FAIL(EXIT_BAD_INPUT, "--listen '%s': expected HOST or [HOST]:PORT", listen);
    if (port != 0 && own_port != 0 && port != own_port)
        return FAIL(EXIT_BAD_INPUT, "--server %u and --listen %s name different ports", port, listen);
    rutile_format_address(host, MAX(port, own_port), address);
    return EXIT_DONE;
}

static exit_status serve_scene(const legacy_line *line, request *asked) {
    char address[RUTILE_ADDRESS_SIZE];
    TRY(format_listening_address(line, address));
    if (asked->input) TRY(check_scene_loads(asked));
    add_picture(line, "rutile serve -o", asked);
    request own = *asked;
    own.cluster = (cluster_request){.listen = address, .insecure = true, .is_legacy = true};
    return run_serve(&own);
}

/* A SCENE is ignored here, as in the original ray tracer. */
static exit_status join_server(const legacy_line *line, request *asked) {
    char address[RUTILE_ADDRESS_SIZE];
    rutile_format_address(line->host, line->port, address);
    request own = *asked;
    own.input = address;
    own.cluster = (cluster_request){.insecure = true, .once = true, .is_legacy = true};
    return run_work(&own);
}

static const legacy_mode modes[] = {
    {"--render", "-r", "-r, --render [NAME.png] SCENE", "Write a picture (render.png)", read_picture, render_picture},
    {"--server", NULL, "--server [PORT] [SCENE]", "Write render.png, with the workers that connect (any free port)",
     read_port, serve_scene},
    {"--connect", NULL, "--connect IP PORT", "Work for a server: Rutile's, or the original's", read_server,
     join_server},
    {0},
};

static const legacy_mode *mode_of(const char *word) {
    for (const legacy_mode *mode = modes; mode->flag; mode++)
        if (strcmp(word, mode->flag) == 0 || (mode->short_flag && strcmp(word, mode->short_flag) == 0)) return mode;
    return NULL;
}

static bool starts_a_command(const char *word) {
    for (const command *row = commands; row->name; row++)
        if (strlen(word) == strcspn(row->name, " ") && strncmp(row->name, word, strlen(word)) == 0) return true;
    return false;
}

bool legacy_is_command_line(char **words) {
    if (*words && starts_a_command(*words)) return false;
    for (; *words; words++)
        if (mode_of(*words) || strcmp(*words, "-h") == 0 || strcmp(*words, "-v") == 0) return true;
    return false;
}

static exit_status read_word(char ***word, legacy_line *line, request *asked) {
    const char *text = **word;
    const legacy_mode *mode = mode_of(text);
    if (mode && line->mode) return FAIL(EXIT_BAD_INPUT, "%s cannot come after %s", text, line->mode->flag);
    if (mode) return (line->mode = mode)->read(word, line);
    if (strcmp(text, "--listen") == 0 || strstr(text, "--listen=") == text) return read_listen(word, line);
    if (strcmp(text, "-h") == 0 || strcmp(text, "--help") == 0)
        asked->help = true;
    else if (strcmp(text, "-v") == 0 || strcmp(text, "--version") == 0)
        asked->version = true;
    else if (text[0] == '-')
        return FAIL(EXIT_BAD_INPUT, "unknown flag %s; see rutile -h, or use rutile render", text);
    else if (asked->input)
        return FAIL(EXIT_BAD_INPUT, "there is one SCENE, not both '%s' and '%s'", asked->input, text);
    else
        asked->input = asked->inputs[asked->input_count++] = text;
    return EXIT_DONE;
}

static void print_help(void) {
    puts("Rutile, with the command line of the original ray tracer. For its own, see rutile --help.\n\n"
         "Usage: rutile FLAG [SCENE]\n");
    for (const legacy_mode *mode = modes; mode->flag; mode++) help_print_row(mode->usage, NULL, mode->help);
    help_print_row("--listen HOST[:PORT]", NULL, "Where --server listens; 0.0.0.0 is every interface (127.0.0.1)");
    help_print_row("-h", NULL, "Print this help");
    help_print_row("-v", NULL, "Print the version");
    printf("\nA SCENE is a .json or .cfg file. Connections are plain, and open to all who can connect.\nExit status: 0 "
           "done; %d any "
           "error.\n",
           EXIT_ANY_ERROR);
}

static exit_status run(char **words, request *asked) {
    legacy_line line = {0};
    for (; *words; words++) TRY(read_word(&words, &line, asked));
    if (asked->help)
        print_help();
    else if (asked->version || !line.mode)
        help_print_version();
    else if (line.listen && line.mode->run != serve_scene)
        return FAIL(EXIT_BAD_INPUT, "--listen is only for --server");
    else
        return line.mode->run(&line, asked);
    return EXIT_DONE;
}

int legacy_run(int argc, char **argv) { return program_run_by(run, argc, argv) == EXIT_DONE ? 0 : EXIT_ANY_ERROR; }
