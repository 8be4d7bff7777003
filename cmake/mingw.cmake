# A toolchain file that builds for 64-bit Windows with Debian's MinGW (g++-mingw-w64-x86-64-posix, lld, llvm).
# Give the folder that holds the libraries, built with this same file, as CMAKE_FIND_ROOT_PATH.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)

# The other flavour, win32, has no std::thread in g++ 12.
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

list(APPEND CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
list(APPEND CMAKE_SYSTEM_PREFIX_PATH /)

# GNU's ar and ld are very slow on Windows objects with many sections, and each template's instance is one.
find_program(CMAKE_AR llvm-ar REQUIRED)
find_program(CMAKE_RANLIB llvm-ranlib REQUIRED)
# This g++ ignores -fuse-ld=lld, so a specs file names the linker.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fno-use-linker-plugin \"-specs=${CMAKE_CURRENT_LIST_DIR}/lld.specs\"")

# So that there are no DLLs to ship.
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -static")
set(ZLIB_USE_STATIC_LIBS ON)
string(APPEND CMAKE_CXX_FLAGS_INIT " -DU_STATIC_IMPLEMENTATION")
