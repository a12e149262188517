// Text as every reader wants it: UTF-8, with lines that end in LF or CR LF.
//
// Nothing is guessed, because the older encodings cannot be told apart on a short list of names.
// A file is UTF-8 unless a byte-order mark or the user says otherwise, and then a library converts
// it. Either way the result passes one check, which counts lines so that it can say where the text
// goes wrong.
#include <algorithm>
#include <array>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/documents/documents.hpp"

namespace fano::detail::documents {
namespace {

struct Signature {
  std::string_view bytes;
  std::string_view meaning;
};

// The little-endian mark of UTF-32 starts with that of UTF-16, so it comes first.
constexpr std::array byte_order_marks{
    Signature{"\xef\xbb\xbf", "UTF-8"},         Signature{{"\xff\xfe\0\0", 4}, "UTF-32LE"},
    Signature{{"\0\0\xfe\xff", 4}, "UTF-32BE"}, Signature{"\xff\xfe", "UTF-16LE"},
    Signature{"\xfe\xff", "UTF-16BE"},
};

constexpr std::array foreign_files{
    Signature{"\xd0\xcf\x11\xe0", "is an old Office file (.xls or .doc); save it as CSV or xlsx"},
    Signature{"%PDF-", "is a PDF; type or export the cards as text, one card a line"},
    Signature{"{\\rtf", "is rich text (RTF); save it as plain text"},
    Signature{"\x89PNG", "is a picture; type the cards as text, one card a line"},
    Signature{"\xff\xd8\xff", "is a picture; type the cards as text, one card a line"},
    Signature{"\x28\xb5\x2f\xfd", "is compressed with zstd; unpack it first"},
};

// Turns each CR that no LF follows into an LF, and adds the LFs to `lines`. Returns whether all is
// ASCII with no zero byte. `next` is the byte after the text, which must not be empty.
FANO_VECTORISED bool mend_line_ends(std::span<char> text, char next, std::uint64_t& lines) {
  constexpr std::size_t piece = 224;  // whole vectors, and few enough bytes to count in one byte
  if (text.back() == '\r' && next != '\n') text.back() = '\n';
  lines += text.back() == '\n' ? 1 : 0;
  // A byte ORed with itself less 1 has its high bit set just if it is zero, or not ASCII. `bits`
  // collects those for all bytes, so that the loop needs no branch.
  auto bits = static_cast<std::uint8_t>(text.back() | (text.back() - 1));
  for (std::size_t first = 0; first + 1 < text.size(); first += piece) {
    const std::size_t last = std::min(first + piece, text.size() - 1);
    std::uint8_t breaks = 0;
    for (std::size_t i = first; i < last; ++i) {
      const char for_return = text[i + 1] == '\n' ? '\r' : '\n';
      text[i] = text[i] == '\r' ? for_return : text[i];
      bits |= static_cast<std::uint8_t>(text[i] | (text[i] - 1));
      breaks = static_cast<std::uint8_t>(breaks + (text[i] == '\n' ? 1 : 0));
    }
    lines += breaks;
  }
  return bits < 0x80;
}

// The source of the checked text. `encoding` is only for the message.
struct CheckedText {
  text::Input* utf8;
  std::string encoding;
  std::uint64_t line = 1;
  // How many bytes of the next read finish a character, and were checked with its start.
  std::size_t checked_ahead = 0;

  std::size_t operator()(std::span<char> out) {
    out = out.first(utf8->read(out));
    const std::string_view next = utf8->peek(text::longest_character - 1);
    if (out.empty() || mend_line_ends(out, next.empty() ? '\0' : next[0], line)) return out.size();
    // The slow path, for text beyond ASCII. A read may end inside a character, so the bytes that
    // finish it are checked too.
    std::string whole(out.data(), out.size());
    whole.append(next.begin(), std::ranges::find_if_not(next, text::is_continuation));
    std::string_view rest = std::string_view(whole).substr(checked_ahead);
    checked_ahead = whole.size() - out.size();
    rest.remove_prefix(std::min(text::utf8_prefix(rest), rest.find('\0')));
    if (rest.empty()) return out.size();
    std::string_view cause = "is";
    if (next.empty() && rest.size() < text::longest_character && !text::is_space(rest.back()))
      cause = "is cut off, or is";
    if (rest[0] == '\0') cause = "has a zero byte, and so is";
    utf8->fail(line - std::ranges::count(rest, '\n'),
               fmt::format("this line {} not {} text; save the file as \"CSV UTF-8\" or as UTF-8 "
                           "text, or name its encoding with {}",
                           cause, printable(encoding), option_name("encoding")));
  }
};

}  // namespace

void with_text(text::Input& bytes, const std::string& encoding,
               const std::function<void(text::Input&)>& visit) {
  const auto is_at_start = [&](const Signature& signature) {
    return bytes.peek(signature.bytes.size()) == signature.bytes;
  };
  for (const Signature& foreign : foreign_files) {
    if (is_at_start(foreign)) bytes.fail(0, foreign.meaning);
  }
  std::string name = encoding.empty() ? "UTF-8" : encoding;
  for (const Signature& mark : byte_order_marks) {
    if (!is_at_start(mark)) continue;
    name = mark.meaning;
    bytes.skip(mark.bytes.size());
    break;
  }
  text::Input utf8(bytes.name(), files::decoded(bytes, name));
  text::Input text(bytes.name(), CheckedText{&utf8, name}, bytes.size());
  visit(text);
}

}  // namespace fano::detail::documents
