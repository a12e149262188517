// The verbs that check, mend, build and write designs, on values alone. Their public functions are
// in the headers of jobs/; these are the steps that the wrappers on paths and the batches also
// need.
#pragma once

#include "fano/formats/designs/designs.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/jobs/convert.hpp"
#include "fano/jobs/generate.hpp"
#include "fano/jobs/verify.hpp"
#include "fano/print/figures/figures.hpp"

namespace fano::detail {

/// Throws Error for options that make no sense together.
void check_options(const VerifyOptions& options);

/// verify_design() for what the library has read or built. A `verdict` that is known already is
/// used.
[[nodiscard]] VerifyReport report_on(const LabelledDesign& design, const VerifyOptions& options,
                                     const Execution& execution,
                                     std::optional<Verdict> verdict = {});

/// The likely causes where the verifier has any, and otherwise its first faults.
[[nodiscard]] figures::FaultMarks fault_marks(const Design& design, const Verdict& verdict);

/// Without its spread set and its group. Throws Error for a request that makes no sense.
[[nodiscard]] Recipe recipe_of(const GenerateRequest& request);

/// Whether a construction fits it.
[[nodiscard]] bool has_construction(Recipe recipe);

/// Where the matrices of a recipe's spread set stand, if they are from a file.
struct SpreadLines {
  std::string file{};
  std::vector<std::uint64_t> lines{};
};

/// construct_design(), with the blocks left in `built` as a source that may stream.
[[nodiscard]] GenerateResult build_design(const Recipe& recipe, const SpreadLines& spread,
                                          designs::Built& built, const Execution& execution);

/// The same for the kind "design", and for a number of Latin squares. What they build has passed
/// the verifier.
[[nodiscard]] GenerateResult design_on_request(const Recipe& recipe, designs::Built& built,
                                               const Execution& execution);
[[nodiscard]] GenerateResult squares_on_request(const Recipe& recipe, designs::Built& built,
                                                const Execution& execution);

/// Throws Error for numbers that make no sense, and for generators that are no permutations of the
/// points.
void check_parameters(const DesignParameters& design, const Generators& group = {});

/// "simple 2-(7,3,1) design".
[[nodiscard]] std::string title_of(const DesignParameters& design);

/// Makes the request's changes and writes the designs; its paths are not used.
ConvertResult convert_into(text::Output& output, const design_formats::Format& format,
                           std::vector<LabelledDesign> designs, const ConvertRequest& request,
                           const Execution& execution);

/// "the csv format cannot hold its `what`; json can".
[[nodiscard]] std::string cannot_hold(const design_formats::Format& format, std::string_view what);

/// Returns warnings of what the format loses.
std::vector<std::string> write_to(text::Output& output, std::span<const LabelledDesign> designs,
                                  const design_formats::Format& format, const Execution& execution);

}  // namespace fano::detail
