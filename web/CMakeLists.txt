add_executable(engine engine.c)
target_link_libraries(engine PRIVATE core)
target_link_options(engine PRIVATE -mexec-model=reactor -Wl,--strip-all)

set(parts viewer.css playground.css engine.js viewer.js editor.js markdown.js playground.js)
set(page ${PROJECT_BINARY_DIR}/playground.html)
add_custom_command(OUTPUT ${page} VERBATIM WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS engine playground.html ${parts} ../cmake/playground.cmake
  COMMAND ${CMAKE_COMMAND} "-DPARTS=${parts}" -DWASM=$<TARGET_FILE:engine> -DOUTPUT=${page}
          -P ../cmake/playground.cmake)
add_custom_target(playground ALL DEPENDS ${page})
