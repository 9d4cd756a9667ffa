# More arguments go to check.py.
function(add_reference_test name)
  add_test(NAME reference/${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND ${RUTILE_PYTHON} -m tests.reference.check ${ARGN}
                   --rutile $<TARGET_FILE:rutile_command> --folder ${RUTILE_SHARED}/reference)
  set_tests_properties(reference/${name} PROPERTIES SKIP_RETURN_CODE 77)
  classify_test(reference/${name} reference)
endfunction()

foreach(scene cornell furnace sun_sky punctual glass metal textured)
  add_reference_test(${scene} --only ${scene} --divide-samples 8)
endforeach()
add_reference_test(spectral --spectral --divide-samples 128)
