# No processor flags here: the command must get far enough on an old processor to pass on the library's message.
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
file(GLOB sources CONFIGURE_DEPENDS *.c)

# rutile-mpi shares all but the entry point and the table of commands.
list(FILTER sources EXCLUDE REGEX "/(main|commands)\\.c$")
add_library(rutile_app OBJECT ${sources})
target_compile_options(rutile_app PUBLIC ${RUTILE_WARNINGS})
target_link_libraries(rutile_app PUBLIC rutile PkgConfig::JANSSON m)

add_executable(rutile_command main.c commands.c)
target_link_libraries(rutile_command PRIVATE rutile_app)
set_target_properties(rutile_command PROPERTIES OUTPUT_NAME rutile RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Where ./dev puts Open Image Denoise, with the newer C++ runtime that it needs.
set_target_properties(rutile_command PROPERTIES BUILD_RPATH $ORIGIN/oidn/lib)
