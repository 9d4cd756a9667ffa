if(PROJECT_IS_TOP_LEVEL)
  add_test(NAME install/package WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND ${RUTILE_PYTHON} -m pytest -q .)
  set_tests_properties(install/package PROPERTIES LABELS command TIMEOUT 600
                       ENVIRONMENT RUTILE_BUILD=${PROJECT_BINARY_DIR})
endif()
