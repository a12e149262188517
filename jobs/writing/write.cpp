// Checking that a format can hold a design, before it is written.
#include "fano/jobs/write.hpp"

#include <ostream>

#include "fano/core/messages/messages.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/writing/writing.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::writing {
namespace {

bool has_loose_ends(const Design& design, const axioms::Census& census) {
  for (Point point = 0; point < design.point_count(); ++point) {
    if (census.degree(point) == 0) return true;
  }
  return std::ranges::adjacent_find(design.offsets()) != design.offsets().end();
}

bool has_labels(const LabelledDesign& found) {
  const Names& labels = found.labels.blocks;
  return !found.squares &&
         (!labels.typed.empty() || (labels.numbers_are_typed && labels.first_number > 1));
}

void check_fit(const Product& product, const design_formats::Format& format,
               std::vector<Message>& warnings) {
  const LabelledDesign& found = *product.design;
  const auto refuse = [&](std::string_view what) {
    refuse_usage(
        located(found.origin.name, 0,
                fmt::format("the {} format cannot hold its {}; json can", format.name, what)));
  };
  const auto warn = [&](Message loss) {
    add_once(warnings, message_at(found.origin.name, 0, std::move(loss)));
  };
  if (found.squares && !format.holds.squares) refuse("Latin squares");
  if (product.generated.are_signs && !format.holds.squares) refuse("Hadamard matrix");
  if (found.squares) return;
  if (product.generated.blocks == nullptr) {
    const axioms::Census census(found.design);
    if (census.repeated_points().count > 0 && !format.holds.repeats)
      refuse("block with a repeated point");
    // Without them it would be another structure, and perhaps a valid one.
    if (!format.holds.loose_ends && has_loose_ends(found.design, census)) {
      refuse(fmt::format("empty blocks or points in no block, which {} leaves out",
                         verb_name("convert", option_name("drop_unused"))));
    }
  }
  if (!found.classes.empty() && !format.holds.classes)
    warn({"the {format} format cannot hold its parallel classes; json can", format.name});
  if (design_formats::has_words(found.labels.points) && !format.holds.names)
    warn({"the {format} format cannot hold its names; json can", format.name});
  if (has_labels(found) && !format.holds.labels)
    warn({"the {format} format cannot hold the labels of its blocks; json can", format.name});
}

// For a design of the caller's, which the product does not own.
Product checked_product(const LabelledDesign& design) {
  reading::check_fields(design);
  const std::vector<std::string>& typed = design.labels.points.typed;
  Names distinct;
  if (!design_formats::set_distinct_names(distinct, typed.size(), typed))
    refuse_usage(located(design.origin.name, 0, "expected a name of its own for each point"));
  return {reading::borrowed(design)};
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

SharedDesign Product::whole(const Execution& execution) const {
  if (generated.blocks == nullptr || generated.are_signs) return design;
  LabelledDesign held = *design;
  held.design = Design(*generated.blocks, execution);
  return reading::shared(std::move(held));
}

std::vector<Message> write_to(text::Output& output, std::span<const Product> products,
                              const design_formats::Format& format, const Execution& execution) {
  std::vector<Message> warnings;
  std::vector<design_formats::DesignToWrite> outgoing;
  bool are_kept_apart = format.holds.many;
  for (const Product& product : products) {
    check_fit(product, format, warnings);
    design_formats::DesignToWrite& next = outgoing.emplace_back(product.generated);
    const LabelledDesign& found = *product.design;
    if (next.blocks == nullptr) next.blocks = &found.design;
    next.points = &found.labels.points;
    next.labels = has_labels(found) ? &found.labels.blocks : nullptr;
    next.classes = found.classes.empty() ? nullptr : &found.classes;
    next.squares = found.squares;
    are_kept_apart &=
        format.holds.classes || (!found.squares && next.are_signs == outgoing[0].are_signs);
  }
  if (products.empty()) refuse_usage("expected at least one design to write");
  if (products.size() > 1 && !are_kept_apart) {
    refuse_usage(fmt::format(
        "the {} format holds only one of these, and there are {}; json holds any number",
        format.name, products.size()));
  }
  format.write(outgoing, output, execution);
  return warnings;
}

}  // namespace fano::detail::writing

namespace fano {

using namespace detail;

std::vector<std::string> write_designs(std::ostream& out, std::span<const LabelledDesign> designs,
                                       std::string_view format, const Execution& execution) {
  std::vector<writing::Product> products;
  std::ranges::transform(designs, std::back_inserter(products), writing::checked_product);
  writing::StreamOutput output(out);
  std::vector<std::string> warnings;
  for (const Message& loss :
       write_to(output, products, design_formats::format_named(format), execution))
    warnings.push_back(to_text(loss));
  return warnings;
}

std::string design_text(const LabelledDesign& design, std::string_view format,
                        const Execution& execution) {
  text::StringOutput output;
  write_to(output, std::array{writing::checked_product(design)},
           design_formats::format_named(format), execution);
  return output.take();
}

}  // namespace fano
