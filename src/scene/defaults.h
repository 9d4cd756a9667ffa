/* The default values of the public descriptions. */
#ifndef SCENE_DEFAULTS_H
#define SCENE_DEFAULTS_H

#include <rutile/rutile.h>

extern const rutile_image_desc default_image;
extern const rutile_material_desc default_material;
extern const rutile_gem_desc default_gem;
extern const rutile_content_desc default_content;
extern const rutile_rig_desc default_rig;
extern const rutile_overlay_desc default_overlay;
extern const rutile_font_desc default_font;
extern const rutile_span_desc default_span;
extern const rutile_text_desc default_text;
extern const rutile_glyph_desc default_glyph;
extern const rutile_sign_desc default_sign;
extern const rutile_svg_desc default_svg;
extern const rutile_steam_desc default_steam;
extern const rutile_shape_desc default_shape;
extern const rutile_tool_desc default_tool;
extern const rutile_stone_desc default_stone;
extern const rutile_mesh_desc default_mesh;
extern const rutile_light_desc default_light;
extern const rutile_camera_desc default_camera;
extern const rutile_node_desc default_node;
extern const rutile_skin_desc default_skin;
extern const rutile_mover_desc default_mover;
extern const rutile_placement_desc default_placement;
extern const rutile_daylight_desc default_daylight;
extern const rutile_room_light_desc default_room_light;
extern const rutile_room_desc default_room;
extern const rutile_sky_desc default_sky;

#endif
