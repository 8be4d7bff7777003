// A save travels as gzip in base64: text that no client's JSON library can alter, with a checksum, and a twentieth of
// the size.
#pragma once

#include <string>
#include <string_view>

namespace agley::protocol {

std::string pack(std::string_view text);

// Ignores white space and a byte-order mark. Throws Error, at `/save`: `bad_request`, or `too_large` past
// kMaxUnpackedSaveBytes.
std::string unpack(std::string packed);

}  // namespace agley::protocol
