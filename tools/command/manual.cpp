// The man page and the shells' completions, from the same tables as --help. A verb with no summary
// is for the program's own use, and is left out.
#include <fmt/ranges.h>

#include <utility>

#include "fano/core/messages/messages.hpp"
#include "fano/core/version.hpp"

#include "command.hpp"

namespace fano::command {
namespace {

using Visit = std::function<void(const std::string& path, const Verb&)>;

// `path` is such as "fano hanoi solve".
void for_each_verb(const std::string& path, const Verb& verb, const Visit& visit) {
  visit(path, verb);
  for (const Verb& inner : verb.verbs) {
    if (!inner.summary.empty()) for_each_verb(fmt::format("{} {}", path, inner.name), inner, visit);
  }
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    escaped += letter == '\\'   ? "\\e"
               : letter == '-'  ? "\\-"
               : letter == '\'' ? "\\(aq"
               : letter == '\n' ? "\n\\&"
                                : std::string(1, letter);
  }
  return escaped;
}

std::string man_options(const Fields& options) {
  std::string text;
  for (const Option& option : options) {
    const std::string names = !option.is_argument()
                                  ? fmt::format("{} ", fmt::join(parts_of(option.names, ','), ", "))
                                  : "";
    text += fmt::format(".TP\n\\fB{}\\fI{}\\fR\n{}\n", roff(names), roff(option.value),
                        roff(option.help));
  }
  return text;
}

std::string man_page(const Verb& root) {
  Console console;
  std::string text = fmt::format(
      ".TH FANO 1 \"\" \"fano {}\"\n.SH NAME\nfano \\- finite planes, and the card games built on "
      "them\n"
      ".SH SYNOPSIS\n.B fano\n.I VERB\n[\\fIOPTION\\fR...]\n.SH \"OPTIONS OF EVERY VERB\"\n{}",
      version(), man_options(common_fields(root, console)));
  std::string_view heading;
  for_each_verb("fano", root, [&](const std::string& path, const Verb& verb) {
    const bool is_outermost = std::ranges::count(path, ' ') == 1;
    if (is_outermost && std::exchange(heading, verb.heading) != verb.heading)
      text += fmt::format(".SH \"{}\"\n", heading);
    if (verb.action == nullptr) return;
    Call call(verb);
    text += fmt::format(".SS \"{}\"\n{}.\n{}.PP\n.nf\n{}\n.fi\n", path, roff(verb.summary),
                        man_options(own_fields(call)), roff(verb.examples));
  });
  return text +
         ".SH \"EXIT STATUS\"\n.TP\n0\ndone; yes; valid\n.TP\n1\nno, with a reason\n"
         ".TP\n2\nwrong usage, unreadable input, input past a limit, or a failed "
         "write\n.TP\n3\nundecided\n"
         ".SH \"SEE ALSO\"\nThe manual, in share/doc/fano.\n";
}

// The verbs or options that may follow, with their help.
std::vector<std::pair<std::string, std::string>> words_after(const Verb& verb) {
  std::vector<std::pair<std::string, std::string>> words;
  for (const Verb& inner : verb.verbs) {
    if (!inner.summary.empty()) words.emplace_back(inner.name, inner.summary);
  }
  if (verb.action != nullptr) {
    Call call(verb);
    Console console;
    for (const Option& option : all_fields(call, console)) {
      for (const std::string& name : parts_of(option.names, ',')) {
        if (name.starts_with("--")) words.emplace_back(name, option.help);
      }
    }
  }
  words.emplace_back("--help", "Show the options and examples");
  return words;
}

// Both shells match the words typed so far against each verb, the longest first.
std::string case_arms(const Verb& root) {
  std::string arms;
  for_each_verb("fano", root, [&](const std::string& path, const Verb& verb) {
    std::string words;
    for (const auto& [word, help] : words_after(verb)) words += (words.empty() ? "" : " ") + word;
    arms.insert(0, fmt::format("    \"{} \"*) choices=\"{}\" ;;\n", path, words));
  });
  return arms;
}

std::string bash_script(const Verb& root) {
  return fmt::format(R"sh(# shellcheck shell=bash
_fano() {{
  local choices typed=${{COMP_WORDS[COMP_CWORD]}}
  case "fano ${{COMP_WORDS[*]:1:COMP_CWORD-1}} " in
{}  esac
  COMPREPLY=()
  if [[ $typed == -* || $choices != -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$typed")
  fi
}}
complete -o default -F _fano fano)sh",
                     case_arms(root));
}

std::string zsh_script(const Verb& root) {
  return fmt::format(R"sh(#compdef fano
local choices
case "fano ${{words[2,CURRENT-1]}} " in
{}esac
if [[ $PREFIX == -* || $choices != -* ]]; then
  compadd -- ${{=choices}}
else
  _files
fi)sh",
                     case_arms(root));
}

std::string fish_script(const Verb& root) {
  std::string text =
      "function __fano_after\n"
      "    string match -qr -- \"^fano$argv[1]\" (string join ' ' -- fano (commandline "
      "-opc)[2..])\n"
      "end";
  for_each_verb("", root, [&](const std::string& path, const Verb& verb) {
    for (auto [word, help] : words_after(verb)) {
      std::erase(help, '\'');
      text += fmt::format("\ncomplete -c fano -n '__fano_after \"{}{}\"' {} -d '{}'", path,
                          verb.action != nullptr ? "" : "\\$",
                          word.starts_with("--") ? "-l " + word.substr(2) : "-f -a " + word, help);
    }
  });
  return text;
}

struct Manual final : Action {
  using Writer = std::string (*)(const Verb&);
  Writer writer = man_page;

  Fields fields(Call& /*call*/) override {
    const Writer typescript = [](const Verb&) { return detail::options_in_typescript(); };
    return {{"kind", "KIND", "man, bash, zsh or fish; or typescript, for the page's source",
             choice_into<Writer>(writer, {{"man", man_page},
                                          {"bash", bash_script},
                                          {"zsh", zsh_script},
                                          {"fish", fish_script},
                                          {"typescript", typescript}})}};
  }

  void run(Call& call) override {
    if (call.wants_json()) detail::refuse_usage("the manual has no JSON form");
    call.report({.text = [&] { return writer({.verbs = command_verbs()}); }});
  }
};

}  // namespace

Verb manual_verb() {
  return {.name = "manual",
          .summary = "Print the man page, or a shell's completions",
          .examples =
              "  fano manual man | man -l -\n"
              "  source <(fano manual bash)",
          .action = make<Manual>,
          .heading = "Get help"};
}

}  // namespace fano::command
