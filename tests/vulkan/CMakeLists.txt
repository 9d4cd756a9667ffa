# These run on the machine's first adapter with our BVH, or with ray queries on a newer lavapipe if there is one.
set(RUTILE_LAVAPIPE ${PROJECT_BINARY_DIR}/lavapipe CACHE PATH "A prefix that holds conda-forge's mesa-lavapipe")
file(GLOB newer_lavapipe ${RUTILE_LAVAPIPE}/share/vulkan/icd.d/lvp_icd.*.json)
if(newer_lavapipe)
  set(ray_queries VK_DRIVER_FILES=${newer_lavapipe})
endif()

# Compiling takes nearly all their time. So lavapipe does not optimise, and only the smallest programs are validated.
set(validated VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache
              GALLIVM_PERF=nopt)
set(but_not_shaders VK_LAYER_DISABLES=VK_VALIDATION_FEATURE_DISABLE_SHADERS_EXT)

# More arguments are the command. Any message of the validation layer fails the test.
function(add_vulkan_test name environment)
  add_test(NAME vulkan/${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(vulkan/${name} PROPERTIES ENVIRONMENT "${validated};${environment}"
                       FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)" SKIP_REGULAR_EXPRESSION "skipped: ")
  classify_test(vulkan/${name} vulkan)
endfunction()

foreach(name films limits programs submissions)
  add_executable(test_vulkan_${name} test_${name}.c)
  target_link_libraries(test_vulkan_${name} PRIVATE test_support)
endforeach()

add_vulkan_test(limits "" test_vulkan_limits)
add_vulkan_test(submissions "${ray_queries};RUTILE_RAY_QUERY=0;${but_not_shaders}" test_vulkan_submissions)
add_vulkan_test(programs "${ray_queries}" test_vulkan_programs)
add_vulkan_test(wavefront "RUTILE_RAY_QUERY=0;${but_not_shaders}" test_vulkan_films meshes_on_the_wavefront*)
add_vulkan_test(megakernel "${ray_queries};${but_not_shaders}" test_vulkan_films meshes_on_the_megakernel*)
add_vulkan_test(trial "${ray_queries};${but_not_shaders}" test_vulkan_films the_trial*)
if(newer_lavapipe) # Debian's would take minutes
  add_vulkan_test(everything "${ray_queries};${but_not_shaders}" test_vulkan_films everything*)
  add_vulkan_test(structures "${ray_queries};${but_not_shaders}" test_vulkan_films structured*)
endif()
