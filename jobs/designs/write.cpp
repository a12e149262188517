#include "fano/jobs/write.hpp"

#include <ostream>

#include "fano/core/messages/messages.hpp"
#include "fano/jobs/designs/designs.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano {

using namespace detail;

namespace {

// Refuses to write what would read back as another structure, and warns of what is merely lost.
void check_fit(const LabelledDesign& found, const design_formats::Format& format,
               std::vector<std::string>& warnings) {
  const auto lacks = [&](std::string_view what) {
    return located(found.origin.name, 0, cannot_hold(format, what));
  };
  if (found.squares && !format.holds.squares) refuse_usage(lacks("Latin squares"));
  if (found.squares) return;
  const Design& design = found.design;
  const axioms::Census census(design);
  if (census.repeated_points().count > 0 && !format.holds.repeats)
    refuse_usage(lacks("block with a repeated point"));
  bool has_loose_ends = false;
  for (Point point = 0; point < design.point_count(); ++point)
    has_loose_ends |= census.degree(point) == 0;
  for (std::uint64_t block = 0; block < design.block_count(); ++block)
    has_loose_ends |= design[block].empty();
  if (has_loose_ends && !format.holds.loose_ends)
    add_once(warnings, lacks("empty blocks or points in no block"));
  if (!found.classes.empty() && !format.holds.classes)
    add_once(warnings, lacks("parallel classes"));
  if (design_formats::has_words(found.labels.points) && !format.holds.names)
    add_once(warnings, lacks("names"));
}

void check_for_writing(const LabelledDesign& design) {
  check_fields(design);
  const std::vector<std::string>& typed = design.labels.points.typed;
  Names distinct;
  design_formats::set_distinct_names(distinct, typed.size(), typed);
  if (typed.empty() || !distinct.typed.empty() || distinct.numbers_are_typed) return;
  refuse_usage(located(design.origin.name, 0, "expected a name of its own for each point"));
}

class StreamOutput final : public text::Output {
 public:
  explicit StreamOutput(std::ostream& stream) : stream_(&stream) {}

  void write(std::string_view bytes) override {
    if (!stream_->write(bytes.data(), std::ssize(bytes)))
      throw Error(Error::Cause::write, "cannot write to the stream");
  }

 private:
  std::ostream* stream_;
};

}  // namespace

std::string detail::cannot_hold(const design_formats::Format& format, std::string_view what) {
  return fmt::format("the {} format cannot hold its {}; json can", format.name, what);
}

std::vector<std::string> detail::write_to(text::Output& output,
                                          std::span<const LabelledDesign> designs,
                                          const design_formats::Format& format,
                                          const Execution& execution) {
  std::vector<std::string> warnings;
  std::vector<design_formats::DesignToWrite> outgoing;
  for (const LabelledDesign& found : designs) {
    check_fit(found, format, warnings);
    outgoing.push_back({&found.design, &found.labels.points, &found.classes, found.squares});
  }
  const bool are_kept_apart =
      format.holds.classes || std::ranges::none_of(designs, &LabelledDesign::squares);
  if (designs.empty()) refuse_usage("expected at least one design to write");
  if (designs.size() > 1 && !(format.holds.many && are_kept_apart)) {
    refuse_usage(fmt::format(
        "the {} format holds only one of these, and there are {}; json holds any number",
        format.name, designs.size()));
  }
  format.write(outgoing, output, execution);
  return warnings;
}

std::vector<std::string> write_designs(std::ostream& out, std::span<const LabelledDesign> designs,
                                       std::string_view format, const Execution& execution) {
  std::ranges::for_each(designs, check_for_writing);
  StreamOutput output(out);
  return write_to(output, designs, design_formats::format_named(format), execution);
}

std::string design_text(const LabelledDesign& design, std::string_view format,
                        const Execution& execution) {
  check_for_writing(design);
  text::StringOutput output;
  write_to(output, {&design, 1}, design_formats::format_named(format), execution);
  return output.take();
}

}  // namespace fano
