glint_add_tests()

# The distribution's Python, which has its jsonschema package.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
add_test(NAME import/schema COMMAND "${SYSTEM_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/check_schema.py")
