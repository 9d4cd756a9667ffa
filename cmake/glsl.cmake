# Turns the preprocessed kernel in INPUT into GLSL in OUTPUT.
file(READ ${INPUT} source)
string(REPLACE "->" "." source "${source}")
if(source MATCHES rayQueryEXT)
  string(PREPEND source "#extension GL_EXT_ray_query : require\n")
endif()
file(WRITE ${OUTPUT} "#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_KHR_shader_subgroup_ballot : require
${source}")
