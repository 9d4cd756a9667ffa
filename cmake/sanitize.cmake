# Builds everything with the sanitizers of RUTILE_SANITIZERS.
add_compile_options(${RUTILE_QUICK_BUILD_FLAGS} -fsanitize=${RUTILE_SANITIZERS} -fno-sanitize-recover=all
                    -fno-omit-frame-pointer -gline-tables-only)
add_link_options(-fsanitize=${RUTILE_SANITIZERS})

# Optimising instrumented code triples the time to compile it. That pays only in a fuzzer, and in these files.
if(NOT RUTILE_SANITIZERS MATCHES fuzzer)
  add_compile_options(-O0)
endif()
string(JOIN | RUTILE_HOT_SOURCES /device/bvh/ /device/cpu/ /finish/ /scene/sky/ /sky_sampling.c
       "/scene/(opacity|patches|subject).c" "/scene/cut/(clipping|girdle|polyhedron|tiers).c")
