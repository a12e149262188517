// The verbs that read at most one design and write at most one file. Each opens its output first,
// so that a name which cannot be written costs no work.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/files/files.hpp"
#include "fano/formats/research/research.hpp"
#include "fano/generators/shuffled.hpp"
#include "fano/jobs/complete.hpp"
#include "fano/jobs/designs/designs.hpp"
#include "fano/jobs/generate_deck.hpp"
#include "fano/jobs/paths/paths.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/repair.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {

using namespace detail;

namespace {

void write_and_commit(const design_formats::DesignToWrite& design,
                      const design_formats::Format& format, files::OutputFile& output,
                      const Execution& execution) {
  format.write({&design, 1}, output, execution);
  output.commit();
}

LabelledDesign last_blocks(const LabelledDesign& whole, std::size_t count) {
  const Design& design = whole.design;
  FlatBlocks flat{.point_count = design.point_count()};
  for (auto block = design.block_count() - count; block < design.block_count(); ++block)
    flat.add_block(design[block]);
  return with_names(Design(std::move(flat)), all_names(whole.labels.points, design.point_count()));
}

}  // namespace

TextOutput detail::open_text(const std::string& path, std::span<const std::string> inputs) {
  const auto output = std::make_shared<files::OutputFile>(path, inputs);
  return {[output](std::string_view text) {
            output->write(text);
            output->flush();
          },
          [output] { output->commit(); }};
}

std::vector<std::string> detail::write_file(std::span<const LabelledDesign> designs,
                                            const std::string& path, const std::string& format,
                                            const Execution& execution) {
  const design_formats::Format& chosen = design_formats::output_format(format, path);
  files::OutputFile output(path);
  std::vector<std::string> warnings = write_to(output, designs, chosen, execution);
  output.commit();
  return warnings;
}

void detail::give_up_on_files() { files::OutputFile::give_up_on_all(); }

CompleteResult complete(const CompleteRequest& request, const Execution& execution) {
  const design_formats::Format& format =
      design_formats::output_format(request.format, request.output);
  files::OutputFile output(request.output, {&request.file, 1});
  const VerifyOptions expected{.as = request.affine ? Kind::affine_plane : Kind::deck};
  CompleteResult result =
      complete_design(read_one(request.file, request.reading, execution, expected),
                      {request.affine, request.explain}, execution);
  result.file = request.file;
  if (request.output.empty() || !result.whole) return result;
  if (request.only_missing && result.missing->empty()) {
    result.remarks.emplace_back("So nothing was written.");
  } else {
    const LabelledDesign cards =
        request.only_missing ? last_blocks(*result.whole, result.missing->size()) : *result.whole;
    write_and_commit({&cards.design, &cards.labels.points}, format, output, execution);
  }
  return result;
}

RepairResult repair(const RepairRequest& request, const Execution& execution) {
  const design_formats::Format& format =
      design_formats::output_format(request.format, request.output);
  files::OutputFile output(request.output, {&request.file, 1});
  const VerifyOptions expected{.as = Kind::deck, .shared = request.shared};
  RepairResult result = repair_design(read_one(request.file, request.reading, execution, expected),
                                      request.shared, execution);
  result.file = request.file;
  if (const auto& deck = result.mended; deck && !request.output.empty())
    write_and_commit({&deck->design, &deck->labels.points}, format, output,
                     {.threads = execution.threads});
  return result;
}

Generators detail::group_called(const std::string& name, std::uint64_t points,
                                const std::string& encoding, const Execution& execution) {
  if (name.empty()) return {};
  require_memory(2 * sizeof(Point) * points, "a group on so many points");
  std::optional<Generators> group = designs::named_group(name, points);
  if (!group && name != "-" && !files::is_there(name))
    refuse_input(name, 0, "there is no such file; a group is cyclic, rotational or a file");
  if (!group)
    files::with_unpacked_text(name, encoding, execution, [&](text::Input& text) {
      group = research_formats::read_group(text, points);
    });
  return *std::move(group);
}

GenerateResult detail::generate_into(
    const GenerateRequest& request,
    const std::function<void(const BlockSource&, const GenerateResult&)>& deliver,
    const Execution& execution) {
  Recipe recipe = recipe_of(request);
  research_formats::SpreadFile spread;
  if (!request.spread.empty() && field_size(recipe.size))
    files::with_unpacked_text(request.spread, request.encoding, execution, [&](text::Input& text) {
      spread = research_formats::read_spread(text, recipe.size);
    });
  recipe.spread = spread.set;
  recipe.group = group_called(request.group, recipe.size, request.encoding, execution);
  designs::Built built;
  GenerateResult result = build_design(recipe, {request.spread, spread.lines}, built, execution);
  if (!built.blocks) return result;
  if (request.difference_set) {
    result.blocks = 1;
    deliver(Design(result.points, {built.difference_set}), result);
  } else if (request.shuffle_seed && !result.classes.empty()) {
    // The blocks stay in their classes.
    const Permutation names = Random(*request.shuffle_seed).permutation(result.points);
    Cards blocks = cards_of(*built.blocks);
    for (Card& block : blocks) block = image_of(std::move(block), names);
    deliver(Design(result.points, blocks), result);
  } else if (request.shuffle_seed) {
    deliver(Shuffled(*built.blocks, *request.shuffle_seed), result);
  } else {
    deliver(*built.blocks, result);
  }
  return result;
}

GenerateResult generate(const GenerateRequest& request, const Execution& execution) {
  const design_formats::Format& format =
      design_formats::output_format(request.format, request.output);
  if (lower_case(request.family) == "mols" && !format.holds.squares)
    refuse_usage(fmt::format("the {} format cannot hold Latin squares; json can", format.name));
  files::OutputFile output(request.output, std::array{request.spread, request.group});
  const auto write = [&](const BlockSource& blocks, const GenerateResult& made) {
    design_formats::DesignToWrite design{.blocks = &blocks,
                                         .classes = made.classes.empty() ? nullptr : &made.classes,
                                         .squares = made.kind == Kind::mols,
                                         .is_difference_set = request.difference_set};
    if (made.kind != Kind::design && !request.difference_set) {
      design.kind = kind_key(made.kind);
      design.order = made.order;
    }
    write_and_commit(design, format, output, execution);
  };
  GenerateResult result = generate_into(request, write, execution);
  if (!result.classes.empty() && !format.holds.classes)
    result.warnings.push_back(cannot_hold(format, "parallel classes"));
  return result;
}

DeckResult detail::shuffled_deck(const DeckSize& size, std::optional<std::uint64_t> seed,
                                 const Execution& execution) {
  DeckResult result = construct_deck(size, execution);
  if (result.deck && seed)
    result.deck->design = Design(Shuffled(result.deck->design, *seed), execution);
  return result;
}

DeckResult generate_deck(const DeckRequest& request, const Execution& execution) {
  const design_formats::Format& format =
      design_formats::output_format(request.format, request.output);
  files::OutputFile output(request.output);
  DeckResult result =
      shuffled_deck({request.per_card, request.symbols, request.cards, request.shared},
                    request.shuffle_seed, execution);
  if (!result.deck) return result;
  write_and_commit({.blocks = &result.deck->design,
                    .points = &result.deck->labels.points,
                    .kind = kind_key(Kind::deck),
                    .proved_largest = result.proved_largest},
                   format, output, execution);
  return result;
}

}  // namespace fano
