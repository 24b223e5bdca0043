# Puts each of PARTS, and WASM in base64, where playground.html says @@its name@@.
file(READ playground.html page)
foreach(part IN LISTS PARTS)
  file(READ ${part} text)
  string(REPLACE "@@${part}@@" "${text}" page "${page}")
endforeach()
execute_process(COMMAND base64 INPUT_FILE "${WASM}" OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "@@engine.wasm@@" "${text}" page "${page}")
file(WRITE "${OUTPUT}" "${page}")
