add_test(NAME layers COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_includes.py ${PROJECT_SOURCE_DIR})
add_test(NAME exports
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.py
    ${CMAKE_READELF} $<TARGET_FILE:weft> ${PROJECT_SOURCE_DIR}/include/weft)
