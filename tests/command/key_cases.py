"""For each key of a scene file: a scene in which it changes the picture, and those in which it must be warned of.

Scenes and keys are written in TOML. Each key of `works` and `unused` is added to the table at `path` by itself.
"""

from typing import NamedTuple


class Cases(NamedTuple):
    title: str  # of the table, as list_keys prints it
    path: str
    scene: str  # laid over STAGE
    works: str = ""
    unused: str = ""


# These only name an entry or hold a note.
LABELS = {"id", "name", "authoring", "family", "slot", "format"}
OTHER_LABELS = {"[gems.NAME]: source", "[gems.NAME]: density"}

STAGE = """
format = 1
camera = {at = [0.3, 0.6, 2], look_at = [0, 0, 0]}
sky.path = "sky.hdr"
light = [{position = [1, 1.5, 1.5], intensity = 5}]
materials = {m.base = [0.7, 0.5, 0.3], red.base = [1, 0, 0]}
object = [
    {name = "ball", shape = "sphere", material = "m"},
    {name = "floor", shape = "plane", size = 4, at = [0, -0.5, 0]},
]
"""
FLOOR = '{name = "floor", shape = "plane", size = 4, at = [0, -0.5, 0]}'
CARRIER = '{name = "carrier", shape = "sphere", radius = 0.1, at = [0.2, 0.3, 0.6]}'
CARD = 'name = "card", shape = "plane", rotate = [90, 0, 0], material = "m"'


def showing(keys):
    return f"object = [{{{keys}}}, {FLOOR}, {CARRIER}]\n"


def material(keys, works="", unused=""):
    return Cases("[materials.NAME]", "materials.m", f"materials.m = {{{keys}}}", works, unused)


def each(keys, value):
    return "".join(f"{key} = {value}\n" for key in keys.split())


def textures(keys):
    return each(" ".join(f"{key}_texture" for key in keys.split()), '"a.png"')


def stone(keys, works="", unused=""):
    return Cases("[materials.NAME]", "materials.m", f"{STONE}materials.m = {{{keys}}}", works, unused)


def shape(kind, works):
    member = f'{{shape = "{kind}"}}, {{shape = "sphere", radius = 0.1}}'
    return [
        Cases("[[object]]", "object.0", showing(f'shape = "{kind}"'), works),
        Cases("[[object.member]]", "object.0.member.0", showing(f'shape = "union", member = [{member}]'), works),
    ]


def sky(keys, works="", unused="", title="[sky]", path="sky"):
    return Cases(title, path, f"sky = {{{keys}}}", works, unused)


def lamp(keys, works):
    return Cases("[[light]]", "light.0", showing('shape = "sphere"') + f"light = [{{{keys}}}]", works)


def wording(title, path, scene, works):
    """`scene` has WORDS in place of the keys of the text."""
    return [
        Cases(title, path, scene.replace("WORDS", words), keys, unused)
        for words, keys, unused in [
            ('text = "al!\\nA", font = "Inter"', STYLE + works, ""),
            ('text = "Ab", font = "two.ttc"', "font_index = 1", ""),
            ('text = "\u0431", font = "DejaVu Serif"', 'language = "sr"', ""),
            ('text = "Ab"', "", 'align = "left"\nline_height = 2\nwidth = 1'),
            ('svg = "a.svg"', 'svg = "b.svg"\nwidth = 0.2\ncolor = [0, 1, 0]', 'font = "Inter"\nletter_spacing = 1'),
        ]
    ]


STONE = showing('cut = "round-brilliant", girdle = 0.1, width = 1, rotate = [20, 0, 0], material = "m"')
GLOWING_STONE = f"""{STONE}materials.m.gem = "g"
gems.g.index = 1.5
gems.g.quantum_yield = 1
gems.g.excitation = [{{centre = 450, width = 3000, peak = 0.002}}]
gems.g.emission = [{{centre = 560, width = 500}}, {{centre = 620, width = 500}}]"""
SUNK_STONE = 'object = [{cut = "round-brilliant", width = 1, material = "m"}, {shape = "sphere", radius = 0.1}]\n'
UNION = showing('shape = "union", member = [{shape = "sphere", radius = 0.3}, {shape = "box", size = [1, 0.2, 0.2]}]')
PLUME = "steam = [{radius = 0.3, source = [0, -0.3, 0.7], time = 1, density = 0.2, look.fade = [0.1, 0.5, 0.9]}]"
ROOM = "room.lights = [{el = 40, power = 5, slats = 2, open = 0.5}]"
SPAN = 'text = "Xy"\nfont = "DejaVu Serif"\nweight = 900\naxes = "wght=100"\nitalic = true\ncolor = [1, 0, 0]\n'
STYLE = (
    SPAN + 'align = "left"\nline_height = 0.7\nletter_spacing = 0.2\ndirection = "rtl"\nfeatures = "cv11, ss02, cv05"\n'
)
LAYER = 'blend = "multiply"\nink_roughness = 0.1\nemboss = 5\n'
TOOL = 'cut = "round-brilliant", width = 1, rotate = [80, 0, 0], material = "m", tool = [{at = [0.15, 0.12, 0], KEYS}]'
OUTLINED = """object = [{shape = "box", size = 0.6, material = "m"},
    {shape = "sphere", radius = 0.2, at = [0.3, 0.2, 0.3]},
    {shape = "box", size = 0.2, at = [-0.2, 0, 0.7], material = "m"}]
"""
NO_LINES = "thickness = 40, external_contour = false, silhouette = false, border = false, crease = false"

CASES = [
    Cases(
        "the top level",
        "",
        showing('name = "ball", shape = "sphere"'),
        """include = "more.toml"
        fallback = "red"
        render.exposure = 1
        trace.clamp_indirect = 0.01
        finish.view = "agx"
        rig.key = 2
        outline.thickness = 40
        camera.fov = 30
        sun.hour = 10
        sky.color = 1
        text.t = {text = "A", size = 1, at = [0, 0, 0.6]}
        object = [{shape = "box"}]
        light = []
        steam = [{radius = 0.3, source = [0, 0, 0.7]}]
        emitter = [{position = [0, 0, 0.7]}]
        mover = [{objects = "ball", kind = "slide", travel = [0.2, 1]}]
        overlay = [{text = "A", size = 12}]""",
    ),
    Cases(
        "the top level",
        "",
        showing('mesh = "k", material = "m", content = "c"') + 'mesh.k.file = "kit.glb"\ncontent.c.image = "a.png"',
        'materials.m.base = 1\nmesh.k.file = "roof.obj"\ncontent.c = {image = "a.png", scale = 2}',
    ),
    Cases("the top level", "", f'{STONE}materials.m.gem = "ruby"', "gems.ruby.index = 2"),
    Cases(
        "the top level", "", 'base = "round-brilliant"\nrender.env = "sky.hdr"', 'base = "roof.obj"\nset = "table=0.4"'
    ),
    Cases("the top level", "", 'render.camera = "a"\ncameras.a.fov = 30', "cameras.a.fov = 20"),
    Cases("[cameras.NAME]", "cameras.a", 'render.camera = "a"\ncameras.a = {}', 'projection = "equirect"'),
    Cases(
        "[cameras.NAME]",
        "cameras.a",
        'render.camera = "a"\ncameras.a.aperture = 0.1',
        """look_from = [1, 1, 1]
        look_at = [0, 0.2, 0]
        fov = 20
        focus = 1
        aperture = 0.3
        orbit = [90, 10]
        fill = 0.5""",
    ),
    Cases(
        "[trace]",
        "trace",
        "trace = {}\nmaterials.m = {transmission = 1, roughness = 0.05}",
        "transmissive_shadows = true\nclamp_indirect = 0.01\nfilter_glossy = 1",
    ),
    Cases("[finish]", "finish", "finish = {}", 'exposure = 1\nview = "agx"'),
    Cases(
        "[outline]",
        "outline",
        OUTLINED + "outline.thickness = 40",
        "enabled = false\nthickness = 90\ncolor = 1\nalpha = 0.5\ncrease_angle = 20",
    ),
    Cases(
        "[outline]",
        "outline",
        f"{OUTLINED}outline = {{{NO_LINES}}}",
        each("external_contour silhouette contour border crease", "true"),
        "crease_angle = 20",
    ),
    Cases(
        "[rig]",
        "rig",
        'rig = {}\nsky.kind = "studio"',
        each("key fill rim strength turn", 3) + each("key_from key_color rim_color", [1, 0, 1]),
    ),
    Cases("[rig]", "rig", "rig = {key = 0, rim = 0}", unused=each("key_color rim_color strength turn", 0.5)),
    Cases(
        "[camera]",
        "camera",
        showing('shape = "sphere"'),
        """projection = "equirect"
        parent = "carrier"
        at = [0, 1, 2]
        look_at = [0.2, 0, 0]
        up = [1, 1, 0]
        fov = 20
        focal = 80
        aspect = 3
        shift = [0.2, 0]
        fstop = 0.1
        aperture = 0.3
        polariser = 30
        near = 1.9
        far = 1.9""",
        "height = 3\nfocus = 1\nsensor = 10",
    ),
    Cases("[camera]", "camera", "camera = {focal = 80, aperture = 0.3}", "sensor = 36\nfocus = 1"),
    Cases(
        "[camera]",
        "camera",
        'camera.projection = "orthographic"',
        "height = 3",
        each("fov focal sensor fstop aperture focus", 20),
    ),
    Cases("[camera]", "camera", 'camera.projection = "equirect"', unused="fov = 9\nshift = [1, 0]\naperture = 1"),
    material(
        "",
        each("base roughness metalness specular emission clearcoat sheen anisotropy transmission subsurface fog", 0.8)
        + each("metallic_factor roughness_factor emissive_factor specular_factor specular_color_factor", 0.3)
        + each("transmission_factor clearcoat_factor sheen_color_factor iridescence_factor anisotropy_strength", 0.8)
        + each("diffuse_transmission_factor thin_film_amount subsurface_radius", 0.8)
        + each("catcher unlit", "true")
        + textures("base_color metallic_roughness normal emissive specular specular_color transmission clearcoat")
        + textures("sheen_color iridescence anisotropy diffuse_transmission")
        + """metal = "gold"
        preset = "car_paint"
        gem = "ruby"
        thin_film = 300
        polariser = [1, 0, 0]
        base_color_factor = [1, 0, 0, 1]
        layers = [{kind = "value"}]""",
        each("fresnel_power normal maps ageing absorption thickness thickness_factor dispersion dispersion_factor", 2)
        + each("attenuation_distance thin_film_ior iridescence_ior normal_scale clearcoat_normal_scale", 2)
        + each("emissive_strength anisotropy_rotation iridescence_thickness_minimum iridescence_thickness_maximum", 9)
        + each("fog_albedo fog_anisotropy subsurface_tint attenuation_color sheen_roughness_factor", 0.3)
        + each("clearcoat_roughness clearcoat_roughness_factor diffuse_transmission_color_factor", 0.3)
        + each("illuminant temperature", 2000)
        + textures("clearcoat_roughness clearcoat_normal sheen_roughness iridescence_thickness")
        + textures("diffuse_transmission_color")
        + "thin = true\nior = 2.4",
    ),
    material("emission = 1", each("illuminant temperature emissive_strength", 2000)),
    material(
        "transmission = 1, roughness = 0",
        "thin = true\n" + each("absorption dispersion dispersion_factor ior", 3),
        "thickness = 1\nattenuation_color = 0.5\nattenuation_distance = 1\nsubsurface_radius = 0.1",
    ),
    material("transmission = 1, base = 1", unused="absorption = 2"),
    material("transmission = 1, thin = true", unused="dispersion = 2\nabsorption = 2"),
    material(
        "transmission = 1, thin = true, thickness = 1, attenuation_color = 0.5, attenuation_distance = 1",
        each("thickness attenuation_color attenuation_distance", 0.2),
    ),
    material(
        "transmission = 1, thin = true, thickness_factor = 1, attenuation_color = 0.5, attenuation_distance = 1",
        "thickness_factor = 0.2",
    ),
    material("subsurface = 1", "subsurface_tint = 0.5\nsubsurface_radius = 0.3"),
    material("subsurface = 0, thin_film_amount = 0", unused="subsurface_radius = 0.3\nthin_film = 300"),
    material("fog = 2", "fog_albedo = 0.3\nfog_anisotropy = 0.7", "base = 1\nemission = 1\nroughness = 0"),
    material("unlit = true", "base = 1", "emission = 1\nroughness = 0\nclearcoat = 1\nmetalness = 1"),
    material('metal = "gold"', unused="specular = 0.3\nior = 2\nsubsurface_radius = 0.1"),
    material("specular = 0", unused=textures("specular specular_color")),
    material("thin_film = 300", "thin_film_ior = 2\niridescence_ior = 2\nthin_film_amount = 0.5"),
    material(
        "iridescence_factor = 1",
        "iridescence_thickness_maximum = 200\n" + textures("iridescence_thickness"),
        "iridescence_thickness_minimum = 300",
    ),
    material('iridescence_factor = 1, iridescence_thickness_texture = "a.png"', "iridescence_thickness_minimum = 300"),
    material(
        "clearcoat = 1, sheen = 1, anisotropy = 1, diffuse_transmission_factor = 0.5",
        each("clearcoat_roughness clearcoat_roughness_factor sheen_roughness_factor", 0.3)
        + "anisotropy_rotation = 60\ndiffuse_transmission_color_factor = 0.2\n"
        + textures("clearcoat_roughness clearcoat_normal sheen_roughness diffuse_transmission_color"),
        "clearcoat_normal_scale = 2",
    ),
    material(
        'normal_texture = "a.png", clearcoat = 1, clearcoat_normal_texture = "a.png"',
        each("normal_scale clearcoat_normal_scale", 0.2),
    ),
    material('base_color_texture = "a.png"', 'alpha_mode = "blend"\nalpha_cutoff = 0.6'),
    material('base_color_texture = "a.png", alpha_mode = "blend"', "double_sided = false", "alpha_cutoff = 0.6"),
    stone(
        'gem = "ruby"',
        """optic_axis = [1, 0, 0]
        axes = [[0, 1, 0], [0, 0, 1]]
        base = [0, 0, 1]
        saturation = 0
        path_scale = 0.001
        width = 0.005
        frosted_girdle = true
        edge_radius = 0.02""",
        "inclusion_anisotropy = 0.8",
    ),
    Cases("[materials.NAME]", "materials.m", f'{SUNK_STONE}materials.m = {{gem = "diamond"}}', "seated = true"),
    stone('gem = "diamond"', "inclusions = 2", "optic_axis = [1, 0, 0]"),
    stone('gem = "ruby"', 'fluorescence = "none"'),
    stone('gem = "quartz"', "inclusions = 2", 'fluorescence = "strong"'),
    stone("gem.index = 2, inclusions = 2", "inclusion_anisotropy = 0.8", each("saturation path_scale width", 0.01)),
    Cases(
        "[materials.NAME]",
        "materials.m",
        showing(CARD + ', content.image = "a.png"'),
        'content = "screen"\ncontent_layer.emboss = 5',
    ),
    Cases(
        "content_layer",
        "materials.m.content_layer",
        showing(CARD + ', content.image = "a.png"') + "materials.m.content_layer = {}",
        LAYER,
    ),
    Cases(
        "content_layer",
        "materials.m.content_layer",
        showing(CARD + ', content.image = "a.png"') + 'materials.m.content_layer.blend = "emit"',
        "strength = 3",
    ),
    Cases(
        "a texture",
        "materials.m.base_color_texture",
        showing('mesh = "kit.glb", material = "m"') + 'materials.m.base_color_texture = {file = "a.png", scale = 2}',
        'file = "b.png"\nuv_set = 1\nwrap = "clamp"\nnearest = true\noffset = [0.3, 0]\nscale = 3\nrotation = 30',
    ),
    Cases(
        "[[materials.NAME.layers]]",
        "materials.m.layers.0",
        'materials.m.layers = [{kind = "plank_wood"}]',
        each("frequency amplitude seed stretch color roughness relief extent", 2)
        + 'kind = "fbm"\naxis = [0, 1, 0]\nparams = [0, 1, 1]\ntint = 1\nline_width = 0.3',
        'params_order = "kind"',
    ),
    Cases(
        "[[materials.NAME.layers]]",
        "materials.m.layers.0",
        'materials.m.layers = [{kind = "plank_wood", params = [0.3]}]',
        'params_order = "kind"',
    ),
    Cases(
        "[[materials.NAME.layers]]",
        "materials.m.layers.0",
        'materials.m.layers = [{kind = "fbm"}]',
        unused=each("tint extent line_width", 0.5),
    ),
    Cases(
        "[gems.NAME]",
        "gems.g",
        STONE + 'materials.m.gem = "g"\ngems.g.from = "diamond"',
        """from = "ruby"
        index = 1.8
        dispersion = 0.1
        sellmeier = [[1.5, 0.01]]
        bands = [{centre = 550, width = 3000, peak = 0.01}]""",
    ),
    Cases(
        "[gems.NAME]",
        "gems.g",
        GLOWING_STONE,
        """excitation = [{centre = 400, width = 3000, peak = 0.001}]
        emission = [{centre = 500, width = 500}]
        quantum_yield = 0.3
        fluorescence = 0.3""",
    ),
    Cases("[[gems.NAME.emission]]", "gems.g.emission.0", GLOWING_STONE, "centre = 520\nwidth = 3000\nshare = 5"),
    Cases(
        "an index formula",
        "gems.g.sellmeier",
        STONE + 'materials.m.gem = "g"\ngems.g.sellmeier.terms = [[1.5, 0.01]]',
        "constant = 2\nterms = [[2, 0.01]]\npole = [0.05, 0.02]\nslope = -0.05",
    ),
    Cases(
        "[[gems.NAME.bands]]",
        "gems.g.bands.0",
        STONE
        + 'materials.m.gem = "g"\ngems.g = {index = [1.5, 1.6], bands = [{centre = 550, width = 3000, peak = 0.002}]}',
        'axis = "o"\ncentre = 450\nwidth = 1000\npeak = 0.001',
    ),
    Cases(
        "[content.NAME]",
        "content.c",
        showing(CARD + ', content = "c"') + 'content.c.image = "a.png"',
        each("offset uv_offset", [0.3, 0])
        + each("scale uv_scale size", 0.6)
        + LAYER
        + 'image = "b.png"\ncrop = [0, 0, 0.5, 0.5]\nface = "back"\ncutout = true\nsrgb = false\nsheet = [2, 1]',
        "strength = 3\nframe = 0\nfps = 1\nframe_count = 1",
    ),
    *(
        Cases(
            "[content.NAME]",
            "content.c",
            showing(CARD + ', content = "c"')
            + f'content.c = {{image = "a.png", sheet = [2, 2], fps = {fps}}}\n'
            + time,
            works,
        )
        for fps, time, works in [(0, "", "frame = 1"), (1, "render.time = 3", "fps = 2\nframe_count = 2")]
    ),
    Cases(
        "[content.NAME]",
        "content.c",
        showing('shape = "sphere", content = "c"') + 'content.c = {image = "a.png", size = 0.8, blend = "emit"}',
        'strength = 3\nwrap = "outside"\nat = [0.2, 0, 0.5]\nrotate = [0, 0, 30]\nshift = [0.2, 0]\nreach = 0.05',
        "ink_roughness = 0.1",
    ),
    Cases(
        "[content.NAME]",
        "content.c",
        showing('shape = "sphere", content = "c"') + 'content.c = {image = "a.png", size = 0.8, wrap = "outside"}',
        "radius = 1",
    ),
    Cases(
        "[mesh.NAME]",
        "mesh.k",
        showing('mesh = "k"') + 'mesh.k.file = "kit.glb"\nrender.time = 1',
        """node = "left"
        nodes.left.hidden = true
        animation = "sink"
        lights = false
        variant = "blue"
        up = "z" """,
        "crease = 90",
    ),
    Cases(
        "[mesh.NAME]",
        "mesh.k",
        showing('mesh = "k"') + 'mesh.k.file = "roof.obj"',
        'crease = 170\nfile = "kit.glb"',
        "lights = false",
    ),
    Cases(
        "[mesh.NAME.nodes.NODE]",
        "mesh.k.nodes.left",
        showing('mesh = "k"') + 'mesh.k = {file = "kit.glb", nodes.left = {}}',
        'material = "red"\nshadow = "only"\nhidden = true',
    ),
    Cases(
        "[mesh.NAME.nodes.NODE]",
        "mesh.k.nodes.card",
        showing('mesh = "k", rotate = [0, 180, 0]') + 'mesh.k = {file = "kit.glb", nodes.card = {}}',
        "two_sided = false",
    ),
    Cases(
        "[[object]]",
        "object.0",
        showing('shape = "plane", rotate = [-60, 0, 0]'),
        """shape = "box"
        parent = "carrier"
        at = [0.2, 0, 0]
        rotate = [40, 0, 0]
        scale = 0.5
        face_camera = true
        material = "red"
        shadow = "none"
        two_sided = false
        hidden = true
        clip = [1, 0, 0, 0]
        content.image = "a.png" """,
    ),
    Cases(
        "[[object]]",
        "object.0",
        showing(""),
        'mesh = "kit.glb"\nprefab = "more.toml"\ncut = "round-brilliant"',
        each("at rotate scale", [1, 2, 3]) + "face_camera = true",
    ),
    Cases(
        "[[object]]", "object.0", showing(CARD + ', content = {image = "a.png", cutout = true}'), "alpha_cutoff = 0.9"
    ),
    Cases("[[object]]", "object.0", showing('mesh = "kit.glb"'), 'materials.paint = "red"'),
    Cases("[[object]]", "object.0", showing('prefab = "more.toml"'), "set.object.0.radius = 0.4"),
    Cases("[[object]]", "object.0", UNION, 'blend = 0.3\nmember = [{shape = "box"}, {shape = "sphere"}]'),
    Cases(
        "[[object]]",
        "object.0",
        STONE,
        'width = 0.5\ntool = [{kind = "sphere", radius = 0.3}]',
        'frosting = 0.8\nfrosted = "table"',
    ),
    Cases(
        "[[object]]",
        "object.0",
        showing('cut = "round-brilliant", width = 1'),
        'frosted = "table"\ntiers = {bezel = 25}',
    ),
    Cases("[[object]]", "object.0", showing('cut = "round-brilliant", width = 1, frosted = "table"'), "frosting = 0.8"),
    *shape("box", "size = 0.5\nrounding = 0.2"),
    *shape("ellipsoid", "radii = [0.3, 0.5, 0.2]"),
    *shape("cone", "radius = 0.3\nheight = 0.5\ntop_radius = 0.3"),
    *shape("torus", "tube_radius = 0.2"),
    Cases("[[object.member]]", "object.0.member.1", UNION, "at = [0, 0.2, 0]\nrotate = [0, 0, 40]"),
    Cases("[[object.member]]", "object.0.member.0", UNION, 'shape = "torus"'),
    Cases(
        "[[object.tool]]",
        "object.0.tool.0",
        showing(TOOL.replace("KEYS", 'kind = "cone"')),
        """kind = "cylinder"
        at = [0, 0.1, 0]
        axis = [1, 1, 0]
        radius = 0.2
        top_radius = 0.2
        length = 0.2
        stroke = [0, 0, 0.2]
        repeat = 3
        mirror = true""",
        "frosting = 0.8",
    ),
    Cases(
        "[[object.tool]]",
        "object.0.tool.0",
        showing(TOOL.replace("KEYS", 'kind = "disc", radius = 0.2, length = 0.2').replace(', material = "m"', "")),
        "angle = 40\nfrosting = 0.8",
    ),
    lamp(
        "position = [0.5, 1, 1]",
        """kind = "spot"
        parent = "carrier"
        position = [0, 1, 1]
        color = [1, 0, 0]
        illuminant = "A"
        temperature = 2000
        intensity = 3
        shadow = false
        radius = 0.3
        range = 2""",
    ),
    lamp('kind = "spot", position = [0, 1, 0.5]', "direction = [1, -1, 0]\nlook_at = [0, 0, 0]\ncone = [5, 15]"),
    lamp(
        'kind = "rect", position = [0, 0.1, 0.8], size = [0.4, 0.1], direction = [0, 0, 1]',
        "up = [1, 0, 0]\nsize = 0.3\ntwo_sided = true\nvisible = false\nwith_studio = true",
    ),
    Cases(
        "[[emitter]]",
        "emitter.0",
        showing('shape = "sphere"') + "emitter = [{position = [0, 0, 0.7]}]",
        each("illuminant temperature intensity", 2000)
        + 'parent = "carrier"\nposition = [0.2, 0, 0.7]\ncolor = [1, 0, 0]\nradius = 0.2',
    ),
    Cases(
        "[[mover]]",
        "mover.0",
        'mover = [{objects = "ball", travel = [0.2, 40], offset = 1, pivot = [1, 0, 0]}]',
        """objects = "floor"
        pivot = [0, 0, 1]
        axis = [0, 0, 1]
        travel = [0, 20]
        period = 3
        offset = 0.5
        motion = "once" """,
    ),
    Cases("[[mover]]", "mover.0", 'mover = [{objects = "ball", travel = [0.2, 1]}]', 'kind = "slide"'),
    Cases(
        "[[mover]]",
        "mover.0",
        'mover = [{objects = "ball", kind = "slide", travel = [0.2, 1]}]',
        unused="pivot = [1, 0, 0]",
    ),
    Cases(
        "[sun]",
        "sun",
        "sun.hour = 10",
        each("hour day latitude heading reference_hour irradiance radius", 8) + each("illuminant temperature", 2000),
    ),
    Cases("[sun]", "sun", "sun = {}", 'model = "authored"\ntoward = [1, 1, 1]'),
    Cases("[sun]", "sun", "sun.toward = [1, 1, 1]", "color = [1, 0, 0]"),
    sky(
        'path = "sky.hdr"',
        each("intensity weight rotation_deg", 50)
        + each("illuminant temperature", 2000)
        + 'path = "grey.hdr"\nprepare.mean = 3',
    ),
    sky(
        "",
        'kind = "none"\ncolor = 1\nroom = {}\nlayer = [{color = 1}]\n'
        + each("turbidity ambient", 6)
        + "ground_albedo = 1",
    ),
    sky('kind = "cosine"', "toward = [1, 0, 0]\nhead_shadow = 40"),
    sky('kind = "none"', unused="intensity = 2\nrotation_deg = 40\ntemperature = 2000\nprepare.mean = 2"),
    sky("color = 1", unused="rotation_deg = 40"),
    sky('path = "sky.hdr", prepare = {}', each("cap balance mean", 0.2), title="[sky.prepare]", path="sky.prepare"),
    sky(ROOM, each("floor wall ceiling width", 8) + "lights = []", title="[sky.room]", path="sky.room"),
    sky(
        ROOM,
        each("az el power width height slats", 20) + each("color soft open", 0.8),
        title="[[sky.room.lights]]",
        path="sky.room.lights.0",
    ),
    sky("room.lights = [{}]", unused="open = 0.5", title="[[sky.room.lights]]", path="sky.room.lights.0"),
    Cases(
        "[[steam]]",
        "steam.0",
        PLUME,
        each("radius density albedo ambient anisotropy time", 0.5)
        + each("source box_lo", [0, 0, 0.7])
        + "box_hi = [0, 9, 9]\nlook = {}",
    ),
    Cases(
        "[steam.look]",
        "steam.0.look",
        PLUME,
        each("spread warp threshold grain", [0.3, 0.6])
        + each("lift churn", 0.3)
        + "drift = [[1, 1], [0, 0]]\nsway = [[5, 1, 0.2, 1, 1], [5, 1, 0.2, 1, 1]]\nfade = [0.1, 0.2, 0.3]",
    ),
    *wording(
        "[text.NAME]",
        "text.t",
        showing('shape = "sphere"') + "text.t = {WORDS, size = 0.4, at = [0, 0.1, 0.6]}",
        """size = 0.3
        at = [0.1, 0, 0.6]
        rotate = [0, 0, 30]
        hidden = true
        lit = true
        shadow = "only"
        parent = "carrier"
        face = "back"
        alpha_cutoff = 0
        face_camera = true""",
    ),
    Cases("[text.NAME]", "text.t", 'text.t = {text = "A", size = 0.8, at = [0, 0, 0.5]}', 'on = "ball"'),
    Cases(
        "[text.NAME]",
        "text.t",
        'text.t = {text = "A", size = 0.8, on = "ball", kind = "ink"}',
        'kind = "emission"\nwrap = "outside"\nshift = [0.1, 0]\nreach = 0.01\nroughness = 0.1\ndepth = 0.05',
        "bevel = 0.1",
    ),
    Cases("[text.NAME]", "text.t", 'text.t = {text = "A", size = 0.8, on = "ball", depth = 0.05}', "bevel = 0.1"),
    Cases(
        "[text.NAME]",
        "text.t",
        'text.t = {text = "A", size = 0.8, on = "ball", kind = "emission", wrap = "outside"}',
        "strength = 3\nradius = 1",
    ),
    *(
        Cases(
            "a span", "overlay.0.text.0", f'overlay = [{{size = 12, text = [{{text = "Ab", font = "{font}"}}]}}]', keys
        )
        for font, keys in [("Inter", SPAN + "size = 9"), ("two.ttc", "font_index = 1")]
    ),
    *wording(
        "[[overlay]]",
        "overlay.0",
        "overlay = [{WORDS, size = 8}]",
        'size = 6\nanchor = "bottom"\noffset = [0, 0]\nframe_height = 40',
    ),
]
