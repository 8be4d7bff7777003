# A script that writes files into a C++ source file, for agley_embed in targets.cmake.
# Usage: cmake -DFOLDER=... -DFILES=a.js,b.css -DFUNCTION=... -DOUTPUT=... -P embed.cmake

string(REPLACE "," ";" names "${FILES}")
set(arrays "")
set(entries "")
set(index 0)
foreach(name IN LISTS names)
  # Bytes, because MSVC limits the length of a string literal. The last one keeps an empty file's array legal.
  file(READ "${FOLDER}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "const unsigned char file${index}[] = {${bytes}0};\n")
  string(APPEND entries "    {\"${name}\", {reinterpret_cast<const char*>(file${index}), sizeof file${index} - 1}},\n")
  math(EXPR index "${index} + 1")
endforeach()

file(WRITE "${OUTPUT}" "#include \"planner/embedded.hpp\"

namespace agley::embedded {
namespace {
${arrays}}

const Files& ${FUNCTION}() {
  static const Files files{
${entries}  };
  return files;
}
}
")
