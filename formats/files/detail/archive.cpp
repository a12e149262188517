// Unpacks and packs zip, tar, bzip2 and xz through libarchive, and packs gzip; gzip.cpp unpacks
// that. A file is recognised by its bytes and not by its name. Members stream, except that a zip
// file is held whole, since its directory is at the end.
//
// A small file can unpack to a huge one, so the members are counted and the growth is checked on
// every read. No exception may pass through libarchive, so our callbacks catch them.
#include "fano/formats/files/detail/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/files/files.hpp"

namespace fano::detail::files {
namespace {

std::string reason_of(archive* handle) {
  const char* const reason = archive_error_string(handle);
  return reason == nullptr ? "" : fmt::format(" ({})", printable(reason));
}

// libarchive turns names to and from the encoding of the thread's locale. Ours are always UTF-8.
// The result puts the former locale back when it is destroyed.
[[nodiscard]] std::shared_ptr<void> use_utf8_locale() {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return {uselocale(utf8), uselocale};
}

// A reader for the formats that can be read from start to end without seeking, except gzip.
std::shared_ptr<archive> stream_reader() {
  std::shared_ptr<archive> reader(archive_read_new(), archive_read_free);
  archive_read_support_filter_bzip2(reader.get());
  archive_read_support_filter_xz(reader.get());
  archive_read_support_format_tar(reader.get());
  archive_read_support_format_empty(reader.get());
  archive_read_support_format_raw(reader.get());
  return reader;
}

class Unpacker {
 public:
  explicit Unpacker(text::Input& packed) : packed_(&packed) {
    if (documents::is_zip(packed.peek(4))) {
      archive_read_support_format_zip(archive_.get());
      const std::string_view bytes = packed.whole();  // its directory is at the end
      check(archive_read_open_memory(archive_.get(), bytes.data(), bytes.size()));
    } else {
      check(archive_read_open(archive_.get(), this, nullptr, supply, nullptr));
    }
  }

  // The path of the next regular file.
  std::optional<std::string> next() {
    const auto locale = use_utf8_locale();
    archive_entry* entry = nullptr;
    do {
      const int status = archive_read_next_header(archive_.get(), &entry);
      if (status == ARCHIVE_EOF) return std::nullopt;
      check(status);
      if (++members_ > limits::archive_members) {
        packed_->fail(0, fmt::format("is past the limit of {} files", limits::archive_members),
                      Error::Cause::limit);
      }
    } while (archive_entry_filetype(entry) != AE_IFREG);
    if (is_one_stream()) return "";
    const char* const path = archive_entry_pathname(entry);
    return path == nullptr ? fmt::format("file {}", members_) : path;
  }

  [[nodiscard]] bool is_one_stream() const {
    return archive_format(archive_.get()) == ARCHIVE_FORMAT_RAW;
  }

  std::size_t read(std::span<char> out) {
    const la_ssize_t got = archive_read_data(archive_.get(), out.data(), out.size());
    if (got < 0) check(ARCHIVE_FATAL);  // a wrong checksum is only a warning to libarchive
    check_growth(*packed_, unpacked_ += got);
    return got;
  }

 private:
  static la_ssize_t supply(archive* /*handle*/, void* self, const void** bytes) noexcept {
    auto& unpacker = *static_cast<Unpacker*>(self);
    try {
      unpacker.window_.resize(1 << 16);
      *bytes = unpacker.window_.data();
      return static_cast<la_ssize_t>(unpacker.packed_->read(unpacker.window_));
    } catch (...) {
      unpacker.failure_ = std::current_exception();
      return -1;
    }
  }

  void check(int status) const {
    if (failure_) std::rethrow_exception(failure_);
    if (status >= ARCHIVE_WARN) return;
    packed_->fail(0, fmt::format("cannot be unpacked: it is cut off or damaged{}",
                                 reason_of(archive_.get())));
  }

  text::Input* packed_;
  std::vector<char> window_;
  std::exception_ptr failure_;
  std::shared_ptr<archive> archive_ = stream_reader();
  std::uint64_t members_ = 0;
  std::uint64_t unpacked_ = 0;
};

}  // namespace

// Every archive has, near its start, a zero or a byte that is not UTF-8, so plain text is ruled out
// at once. libarchive is asked about the rest. Its "raw" format accepts any bytes that no other
// format or filter claims. So a failure also means an archive: some format claimed the bytes, and
// then found only the start of the file.
bool is_packed(std::string_view start) {
  if (text::is_utf8(start) && start.find('\0') == text::npos) return false;
  const std::shared_ptr<archive> reader = stream_reader();
  archive_read_support_filter_gzip(reader.get());
  archive_read_support_format_zip_streamable(reader.get());
  archive_entry* entry = nullptr;
  return archive_read_open_memory(reader.get(), start.data(), start.size()) != ARCHIVE_OK ||
         archive_read_next_header(reader.get(), &entry) != ARCHIVE_OK ||
         archive_filter_count(reader.get()) > 1 ||
         archive_format(reader.get()) != ARCHIVE_FORMAT_RAW;
}

void check_growth(const text::Input& packed, std::uint64_t unpacked_bytes) {
  if (unpacked_bytes <= limits::unpacked_bytes ||
      unpacked_bytes / limits::unpacking_ratio <= packed.size().value_or(packed.bytes_fetched()))
    return;
  packed.fail(0,
              fmt::format("unpacks to over {} MiB and over {} times its size, which is past the "
                          "limit; if it is genuine, unpack it first",
                          limits::unpacked_bytes >> 20, limits::unpacking_ratio),
              Error::Cause::limit);
}

void for_each_member(text::Input& packed, const documents::MemberVisitor& visit) {
  // These two bytes start every gzip file.
  if (packed.peek(2) == "\x1f\x8b") {
    with_gunzipped(packed, [&](text::Input& content) { visit("", content); });
    return;
  }
  Unpacker unpacker(packed);
  while (const auto member = unpacker.next()) {
    if (documents::is_system_file(*member)) continue;
    text::Input content(member->empty() ? packed.name() : packed.name() + "/" + *member,
                        [&](std::span<char> out) { return unpacker.read(out); });
    if (!visit(*member, content) || unpacker.is_one_stream()) return;
  }
}

Packer::Packer(std::string name, const std::string& ending)
    : name_(std::move(name)), archive_(archive_write_new(), archive_write_free) {
  const auto locale = use_utf8_locale();
  archive* const handle = archive_.get();
  check(archive_write_set_format_by_name(handle, ending == ".zip" ? "zip" : "raw") == 0);
  if (ending == ".bz2") check(archive_write_add_filter_bzip2(handle) == 0);
  if (ending == ".xz") check(archive_write_add_filter_xz(handle) == 0);
  if (ending == ".gz") {
    check(archive_write_add_filter_gzip(handle) == 0);
    check(archive_write_set_options(handle, "!timestamp") == 0);  // equal runs give equal bytes
  }
  // Otherwise the output would be padded with zeros to a whole block.
  archive_write_set_bytes_in_last_block(handle, 1);
  const auto keep = [](archive*, void* packed, const void* bytes, std::size_t size) noexcept {
    try {
      static_cast<std::string*>(packed)->append(static_cast<const char*>(bytes), size);
      return static_cast<la_ssize_t>(size);
    } catch (const std::bad_alloc&) {
      return la_ssize_t{-1};
    }
  };
  check(archive_write_open(handle, &packed_, nullptr, keep, nullptr) == 0);
}

void Packer::begin(const std::string& member) {
  const auto locale = use_utf8_locale();
  archive* const handle = archive_.get();
  const std::shared_ptr<archive_entry> entry(archive_entry_new(), archive_entry_free);
  archive_entry_set_pathname(entry.get(), member.c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
  check(archive_write_header(handle, entry.get()) >= ARCHIVE_WARN);
}

void Packer::write(std::string_view bytes) {
  if (!bytes.empty()) check(archive_write_data(archive_.get(), bytes.data(), bytes.size()) >= 0);
}

std::string Packer::finish() {
  check(archive_write_close(archive_.get()) == 0);
  return take();
}

void Packer::check(bool succeeded) const {
  if (succeeded) return;
  throw Error(Error::Cause::write,
              located(name_, 0, "cannot be compressed" + reason_of(archive_.get())));
}

}  // namespace fano::detail::files
