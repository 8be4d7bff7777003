// MinGW's g++ 12 writes a std::filesystem::path as UTF-8, but reads one through mbrtowc, and its C runtime has no UTF-8
// locale. So no path outside ASCII could be opened. platforms.cmake has the linker put this function in its place.
#ifdef __MINGW32__

#include <windows.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cwchar>
#include <utility>

extern "C" std::size_t __real_mbrtowc(wchar_t* out, const char* bytes, std::size_t size, std::mbstate_t* state);

extern "C" std::size_t __wrap_mbrtowc(wchar_t* out, const char* bytes, std::size_t size, std::mbstate_t* state) {
  constexpr auto kInvalid = static_cast<std::size_t>(-1);
  constexpr auto kIncomplete = static_cast<std::size_t>(-2);
  if (out == nullptr || bytes == nullptr || state == nullptr || size == 0 || *bytes == '\0') {
    return __real_mbrtowc(out, bytes, size, state);
  }

  // A surrogate pair takes two calls. Its second half waits in the state, and is given for the last byte.
  if (*state != 0) {
    *out = static_cast<wchar_t>(std::exchange(*state, 0));
    return 1;
  }
  const int length = std::max(1, std::countl_one(static_cast<unsigned char>(*bytes)));
  if (std::cmp_less(size, length)) return kIncomplete;
  std::array<wchar_t, 2> units{};
  const int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, length, units.data(), 2);
  if (count == 0) return kInvalid;
  *out = units[0];
  *state = units[1];
  return count == 2 ? length - 1 : length;
}

#endif
