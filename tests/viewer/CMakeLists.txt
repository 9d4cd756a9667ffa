# One test, so that all modules share one browser.
add_test(NAME viewer/page WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND ${RUTILE_PYTHON} -m pytest -q .)
set_tests_properties(viewer/page PROPERTIES LABELS command TIMEOUT 600 ENVIRONMENT RUTILE_BUILD=${PROJECT_BINARY_DIR})
