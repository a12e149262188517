// Designs from the bytes of a file, wherever those are.

#include "fano/core/messages/messages.hpp"
#include "fano/formats/files/files.hpp"
#include "fano/jobs/paths/paths.hpp"
#include "fano/jobs/reading/reading.hpp"

namespace fano {

using namespace detail;

namespace {

void read_input(text::Input input, const ReadOptions& options, const Execution& execution,
                const VerifyOptions& expected, const std::function<void(LabelledDesign&&)>& handler,
                const std::function<void(const Error&)>& on_error) {
  const design_formats::ReadContext context{options, execution, expected.as == Kind::mols};
  documents::visit_documents(input, context,
                             {[&](const design_formats::Document& document) {
                                read_document(document, context, expected, handler);
                              },
                              on_error});
}

std::vector<LabelledDesign> all_designs_in(text::Input input, const ReadOptions& options,
                                           const Execution& execution,
                                           const VerifyOptions& expected) {
  std::vector<LabelledDesign> all;
  read_input(
      std::move(input), options, execution, expected,
      [&](LabelledDesign&& found) { all.push_back(std::move(found)); },
      [](const Error& error) { throw error; });
  return all;
}

}  // namespace

void detail::check_options(const ReadOptions& options) {
  if (!options.format.empty()) static_cast<void>(design_formats::format_named(options.format));
  files::check_encoding(options.encoding);
}

void detail::read_each(const std::string& file, const ReadOptions& options,
                       const Execution& execution, const VerifyOptions& expected,
                       const std::function<void(LabelledDesign&&)>& handler,
                       const std::function<void(const Error&)>& on_error) {
  read_input(files::open_input(file, execution), options, execution, expected, handler, on_error);
}

std::vector<LabelledDesign> detail::read_all(const std::string& file, const ReadOptions& options,
                                             const Execution& execution,
                                             const VerifyOptions& expected) {
  return all_designs_in(files::open_input(file, execution), options, execution, expected);
}

LabelledDesign detail::read_one(const std::string& file, const ReadOptions& options,
                                const Execution& execution, const VerifyOptions& expected) {
  return the_only_one(read_all(file, options, execution, expected));
}

std::vector<LabelledDesign> parse_designs(std::string_view bytes, const ReadOptions& options,
                                          const std::string& name, const Execution& execution) {
  return all_designs_in(text::Input::of_text(name, bytes), options, execution, {});
}

std::vector<LabelledDesign> read_designs(const std::string& file, const ReadOptions& options,
                                         const Execution& execution) {
  std::vector<LabelledDesign> designs = read_all(file, options, execution);
  for (const LabelledDesign& found : designs) {
    if (found.squares) refuse_input(found.origin.name, 0, "holds Latin squares, not a design");
  }
  return designs;
}

}  // namespace fano
