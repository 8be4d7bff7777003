#include "protocol/sessions/packing.hpp"

#define ZLIB_CONST
#include <fmt/core.h>
#include <zlib.h>

#include <array>
#include <boost/beast/core/detail/base64.hpp>
#include <memory>
#include <new>

#include "planner/pddl/characters.hpp"
#include "protocol/error.hpp"
#include "protocol/limits.hpp"

namespace agley::protocol {
namespace {

namespace base64 = boost::beast::detail::base64;

constexpr int kGzipWindow = MAX_WBITS + 16;
constexpr int kGzipMemoryLevel = 8;

using StreamEnd = std::unique_ptr<z_stream, int (*)(z_stream*)>;

// Runs deflate or inflate until it has ended, has failed, or has given more than `limit`. True if it ended.
bool pump(z_stream& stream, int (*step)(z_stream*), std::string_view input, std::string& output, std::size_t limit) {
  stream.next_in = reinterpret_cast<const Bytef*>(input.data());
  stream.avail_in = static_cast<uInt>(input.size());
  std::array<char, 16384> buffer{};
  int result = Z_OK;
  while (result == Z_OK && output.size() <= limit) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = buffer.size();
    result = step(&stream);
    output.append(buffer.data(), buffer.size() - stream.avail_out);
  }
  return result == Z_STREAM_END && stream.avail_in == 0;
}

}  // namespace

std::string pack(std::string_view text) {
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindow, kGzipMemoryLevel, Z_DEFAULT_STRATEGY) !=
      Z_OK) {
    throw std::bad_alloc();
  }
  const StreamEnd end(&stream, deflateEnd);
  std::string bytes;
  pump(stream, [](z_stream* going) { return deflate(going, Z_FINISH); }, text, bytes, SIZE_MAX);

  std::string packed(base64::encoded_size(bytes.size()), '\0');
  base64::encode(packed.data(), bytes.data(), bytes.size());
  return packed;
}

std::string unpack(std::string packed) {
  if (packed.starts_with(pddl::kByteOrderMark)) packed.erase(0, pddl::kByteOrderMark.size());
  std::erase_if(packed, [](char byte) { return std::string_view(" \t\r\n").find(byte) != std::string_view::npos; });
  std::string bytes(packed.size(), '\0');  // `decoded_size` is too little for text that was cut short
  const auto [written, read] = base64::decode(bytes.data(), packed.data(), packed.size());
  bytes.resize(written);

  z_stream stream{};
  if (inflateInit2(&stream, kGzipWindow) != Z_OK) throw std::bad_alloc();
  const StreamEnd end(&stream, inflateEnd);
  std::string text;
  const bool whole =
      pump(stream, [](z_stream* going) { return inflate(going, Z_NO_FLUSH); }, bytes, text, kMaxUnpackedSaveBytes);
  if (text.size() > kMaxUnpackedSaveBytes) {
    throw Error(ErrorCode::TooLarge, "/save",
                fmt::format("a save may unpack to at most {} bytes", kMaxUnpackedSaveBytes));
  }
  if (!whole || packed.find_first_not_of('=', read) != std::string::npos) {
    throw Error(ErrorCode::BadRequest, "/save",
                "this is not a whole save: it is damaged, or lacks the parts that came in `more` events");
  }
  return text;
}

}  // namespace agley::protocol
