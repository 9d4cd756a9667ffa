# One program searches, in a build with libFuzzer's instrumentation. Another replays, in every build.
add_library(fuzz_targets OBJECT targets.c files.c cluster.c viewer.c)
target_link_libraries(fuzz_targets PUBLIC test_support rutile_app rutile_viewer)
foreach(name file_read file_read_unchecked file_free rutile_server_create rutile_client_create)
  target_link_options(fuzz_targets PUBLIC LINKER:--wrap=${name})
endforeach()

function(add_fuzz_program name)
  add_executable(fuzz_${name} ${ARGN} ${name}.c ${PROJECT_SOURCE_DIR}/app/commands.c)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_targets rutile_app rutile_viewer)
endfunction()
add_fuzz_program(replay)
add_fuzz_program(search EXCLUDE_FROM_ALL)
target_link_options(fuzz_search PRIVATE -fsanitize=fuzzer)

file(GLOB inputs CONFIGURE_DEPENDS seeds/* found/*)
list(FILTER inputs EXCLUDE REGEX [[\.png$]]) # only named by others
add_test(NAME fuzz/replay COMMAND fuzz_replay ${inputs})
classify_test(fuzz/replay library)
add_dependencies(short_tests fuzz_replay)
