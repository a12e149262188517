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
  std::string_view encoding;
};

// The little-endian mark of UTF-32 starts with that of UTF-16, so it comes first.
constexpr std::array byte_order_marks{
    Signature{"\xef\xbb\xbf", "UTF-8"},         Signature{{"\xff\xfe\0\0", 4}, "UTF-32LE"},
    Signature{{"\0\0\xfe\xff", 4}, "UTF-32BE"}, Signature{"\xff\xfe", "UTF-16LE"},
    Signature{"\xfe\xff", "UTF-16BE"},
};

// What to say of a file that is known not to be text; empty for any other.
Message complaint_about_foreign(text::Input& bytes) {
  const auto starts_with = [&](std::string_view start) {
    return bytes.peek(start.size()) == start;
  };
  if (starts_with("\xd0\xcf\x11\xe0"))
    return "is an old Office file (.xls or .doc); save it as CSV or xlsx";
  if (starts_with("%PDF-")) return "is a PDF; type or export the cards as text, one card a line";
  if (starts_with("{\\rtf")) return "is rich text (RTF); save it as plain text";
  if (starts_with("\x89PNG") || starts_with("\xff\xd8\xff"))
    return "is a picture; type the cards as text, one card a line";
  if (starts_with("\x28\xb5\x2f\xfd")) return "is compressed with zstd; unpack it first";
  return {};
}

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
    const std::string name = printable(encoding);
    Message complaint("this line is not {encoding} text", name);
    if (next.empty() && rest.size() < text::longest_character && !text::is_space(rest.back()))
      complaint = {"this line is cut off, or is not {encoding} text", name};
    if (rest[0] == '\0')
      complaint = {"this line has a zero byte, and so is not {encoding} text", name};
    const Message remedy = "save the file as \"CSV UTF-8\" or as UTF-8 text";
    utf8->fail(line - std::ranges::count(rest, '\n'),
               clauses({complaint, if_offered({"{remedy}, or name its encoding with {option}",
                                               remedy, option_name("encoding")},
                                              remedy)}));
  }
};

}  // namespace

void with_text(text::Input& bytes, const std::string& encoding,
               const std::function<void(text::Input&)>& visit) {
  if (const Message complaint = complaint_about_foreign(bytes); !complaint.empty())
    bytes.fail(0, complaint);
  std::string name = encoding.empty() ? "UTF-8" : encoding;
  for (const Signature& mark : byte_order_marks) {
    if (bytes.peek(mark.bytes.size()) != mark.bytes) continue;
    name = mark.encoding;
    bytes.skip(mark.bytes.size());
    break;
  }
  text::Input utf8(bytes.name(), files::decoded(bytes, name));
  text::Input text(bytes.name(), CheckedText{&utf8, name}, bytes.size());
  visit(text);
}

}  // namespace fano::detail::documents
