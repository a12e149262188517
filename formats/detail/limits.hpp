// What a file may ask of us. docs/formats.md states these.
#pragma once

#include <cstdint>

namespace fano::detail::limits {

/// Of a format that is read whole; tables stream, and only memory bounds them.
inline constexpr std::uint64_t whole_file_bytes = std::uint64_t{1} << 30;
inline constexpr std::uint64_t line_bytes = std::uint64_t{1} << 26;
inline constexpr std::uint64_t bracket_depth = 64;
inline constexpr std::uint64_t archive_depth = 3;
inline constexpr std::uint64_t archive_members = 100'000;
/// Past `unpacked_bytes`, an archive may grow by no more than `unpacking_ratio`.
inline constexpr std::uint64_t unpacked_bytes = std::uint64_t{1} << 26;
inline constexpr std::uint64_t unpacking_ratio = 200;
/// How far a declared number of points or blocks may exceed the entries that follow it, and how
/// many numbers ranges may stand for.
inline constexpr std::uint64_t unlisted_items = 1'000'000;

}  // namespace fano::detail::limits
