add_executable(list_keys list_keys.c)
target_link_libraries(list_keys PRIVATE test_support)
add_test(NAME promises/interface WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND ${RUTILE_PYTHON} -m pytest -q .)
set_tests_properties(promises/interface PROPERTIES LABELS command TIMEOUT 600
                     ENVIRONMENT RUTILE_BUILD=${PROJECT_BINARY_DIR})
