# Writes a C file that defines each of FILES as a string named after it: web/viewer.js becomes
# asset_viewer_js.
set(source "#include \"view/assets.h\"\n")
foreach(path IN LISTS FILES)
  get_filename_component(name "${path}" NAME)
  string(MAKE_C_IDENTIFIER "asset_${name}" name)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND source "const char ${name}[] = \"${bytes}\";\n")
endforeach()
file(WRITE "${OUTPUT}" "${source}")
