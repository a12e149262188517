// Walks through a file and the archives inside it, depth first, and hands each text or sheet to the
// visitor. A member that cannot be read is reported, and the walk goes on, so one bad file does not
// hide the others.
#include "fano/formats/documents/documents.hpp"

#include <filesystem>
#include <new>

#include "fano/core/messages/messages.hpp"

namespace fano::detail::documents {
namespace {

// A record of a member that holds no design, going by its name: a note such as a README, or a
// hidden file. Returns nothing for any other.
std::optional<SetAside> as_clutter(const std::string& member) {
  const std::filesystem::path path(member);
  const std::string name = path.filename();
  const std::string stem = lower_case(path.stem().string());
  if (!name.starts_with('.') && !name.starts_with("README") && !name.starts_with("LICENSE") &&
      stem != "readme" && stem != "license" && stem != "licence" && stem != "copying")
    return std::nullopt;
  return text::set_aside_as(SetAside::Reason::comment, 0, to_text({"the file {name}", member}));
}

class DocumentWalk {
 public:
  DocumentWalk(const design_formats::ReadContext& context, const DocumentVisitor& visitor)
      : context_(&context), visitor_(&visitor) {}

  // Visits a file that lies inside `depth` archives. Returns false if reading it went wrong.
  bool visit(text::Input& bytes, std::uint64_t depth) {
    try {
      if (files::is_packed(bytes.peek(512))) {
        visit_packed(bytes, depth);
      } else {
        visit_text(bytes);
      }
      return true;
    } catch (const Error& error) {
      if (error.cause() != Error::Cause::input && error.cause() != Error::Cause::limit) throw;
      // A damaged archive fails again for whoever reads on, and that is reported only once.
      if (last_error_ != error.what()) visitor_->on_error(error);
      last_error_ = error.what();
    } catch (const std::bad_alloc&) {
      visitor_->on_error(error_at(Error::Cause::limit, bytes.name(), 0, "does not fit in memory"));
    }
    return false;
  }

 private:
  void visit_text(text::Input& bytes) {
    const auto visit_decoded = [&](text::Input& text) {
      design_formats::Document document = design_formats::document_of(text, *context_);
      document.set_aside = std::exchange(clutter_, {});
      visitor_->on_document(document);
    };
    with_text(bytes, context_->options.encoding, visit_decoded);
  }

  void visit_packed(text::Input& packed, std::uint64_t depth) {
    if (depth == limits::archive_depth) {
      packed.fail(0, Message("archives nest past the limit of {most}", limits::archive_depth),
                  Error::Cause::limit);
    }
    bool any = false;
    const bool is_workbook = for_each_sheet(packed, [&](const Sheet& sheet) {
      any = true;
      design_formats::ReadContext context = *context_;
      context.is_sheet = true;
      text::Input text = text::Input::of_text(sheet.name, sheet.text);
      design_formats::Document document{sheet.name, "xlsx",
                                        [&](const design_formats::PartHandler& on_part) {
                                          tables::csv_format.read(text, context, on_part);
                                        },
                                        sheet.warnings, sheet.set_aside};
      std::ranges::move(std::exchange(clutter_, {}), std::back_inserter(document.set_aside));
      visitor_->on_document(document);
    });
    if (!is_workbook) {
      const auto note_clutter = [&](const std::string& member, text::Input& /*content*/) {
        if (const auto clutter = as_clutter(member)) clutter_.push_back(*clutter);
        return true;
      };
      // A zip file can be listed first, so that what follows its last design is noted too.
      const bool is_listed = is_zip(packed.peek(4));
      if (is_listed) files::for_each_member(packed, note_clutter);
      files::for_each_member(packed, [&](const std::string& member, text::Input& content) {
        if (as_clutter(member)) return is_listed || note_clutter(member, content);
        any = true;
        // Stop after a member that failed when much of it was unpacked. It may be past a limit, and
        // passing over the rest of it would unpack it all the same.
        return visit(content, depth + 1) || content.bytes_fetched() <= limits::unpacked_bytes / 2;
      });
    }
    if (!any) packed.fail(0, "is empty");
  }

  const design_formats::ReadContext* context_;
  const DocumentVisitor* visitor_;
  std::string last_error_;
  std::vector<SetAside> clutter_;  // for the next document to list
};

}  // namespace

void visit_documents(text::Input& input, const design_formats::ReadContext& context,
                     const DocumentVisitor& visitor) {
  DocumentWalk(context, visitor).visit(input, 0);
}

}  // namespace fano::detail::documents
