# A script that writes the playtest page's files into a C++ source file.
# Usage: cmake -DFOLDER=... -DFILES=a.js,b.css -DOUTPUT=... -P embed_page.cmake

string(REPLACE "," ";" names "${FILES}")
set(arrays "")
set(entries "")
set(index 0)
foreach(name IN LISTS names)
  # Bytes, because MSVC limits the length of a string literal. The last one keeps an empty file's array legal.
  file(READ "${FOLDER}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "const unsigned char file${index}[] = {${bytes}0};\n")
  string(APPEND entries "  if (name == \"${name}\") return {{reinterpret_cast<const char*>(file${index}), "
                        "sizeof file${index} - 1}};\n")
  math(EXPR index "${index} + 1")
endforeach()

file(WRITE "${OUTPUT}" "#include \"server/transport/page.hpp\"

namespace agley::server {
namespace {
${arrays}}

std::optional<std::string_view> embedded_page_file(std::string_view name) {
${entries}  return std::nullopt;
}
}
")
