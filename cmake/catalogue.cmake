# Turns a .po file into rows of `Message`. Both quote strings in the same way.
file(READ "${INPUT}" text)
string(REGEX REPLACE "\n#[^\n]*" "" text "\n${text}")
string(REPLACE "\nmsgid " "},\n{" text "${text}")
string(REPLACE "\nmsgstr " ",\n" text "${text}")
string(REGEX REPLACE "^[ \n]*}," "" text "${text}")
file(WRITE "${OUTPUT}" "${text}},\n")
