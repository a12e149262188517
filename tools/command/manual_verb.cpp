// The man page and the shells' completions, from the same tables as --help. A verb with no summary
// is for the program's own use, and is left out.
#include <fmt/format.h>

#include <memory>

#include "fano/core/version.hpp"
#include "fano/jobs/paths/paths.hpp"

#include "verb.hpp"

namespace fano::command {
namespace {

using Visit = std::function<void(const std::string& path, const Verb&)>;

// `path` is such as "fano hanoi solve".
void for_each_verb(const std::string& path, const Verb& verb, const Visit& visit) {
  visit(path, verb);
  for (const Verb& inner : verb.verbs) {
    if (!inner.summary.empty()) for_each_verb(path + ' ' + inner.name, inner, visit);
  }
}

std::string roff(const std::string& text) {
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

std::string man_options(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options) {
    const std::string names = option.names[0] == '-'
                                  ? fmt::format("{} ", fmt::join(parts_of(option.names, ','), ", "))
                                  : "";
    text += fmt::format(".TP\n\\fB{}\\fI{}\\fR\n{}\n", roff(names), roff(option.value),
                        roff(option.help));
  }
  return text;
}

std::string man_page(const Verb& root, Console& console) {
  std::string text = fmt::format(
      ".TH FANO 1 \"\" \"fano {}\"\n.SH NAME\nfano \\- finite planes, and the card games built on "
      "them\n"
      ".SH SYNOPSIS\n.B fano\n.I VERB\n[\\fIOPTION\\fR...]\n.SH \"OPTIONS OF EVERY VERB\"\n{}.SH "
      "VERBS\n",
      version(), man_options(common_options(console)));
  for_each_verb("fano", root, [&](const std::string& path, const Verb& verb) {
    if (!verb.run) return;
    text += fmt::format(".SS \"{}\"\n{}.\n{}.PP\n.nf\n{}\n.fi\n", path, roff(verb.summary),
                        man_options(verb.options), roff(verb.examples));
  });
  return text +
         ".SH \"EXIT STATUS\"\n.TP\n0\ndone; yes; valid\n.TP\n1\nno, with a reason\n"
         ".TP\n2\nwrong usage, unreadable input, input past a limit, or a failed "
         "write\n.TP\n3\nundecided\n"
         ".SH \"SEE ALSO\"\nThe manual, in share/doc/fano.\n";
}

// The verbs or options that may follow, with their help.
std::vector<std::pair<std::string, std::string>> words_after(const Verb& verb, Console& console) {
  std::vector<std::pair<std::string, std::string>> words;
  for (const Verb& inner : verb.verbs) {
    if (!inner.summary.empty()) words.emplace_back(inner.name, inner.summary);
  }
  for (const Option& option : options_of(verb, console)) {
    for (const std::string& name : parts_of(option.names, ',')) {
      if (name.starts_with("--")) words.emplace_back(name, option.help);
    }
  }
  words.emplace_back("--help", "Show the options and examples");
  return words;
}

// Both shells match the words typed so far against each verb, the longest first.
std::string case_arms(const Verb& root, Console& console) {
  std::string arms;
  for_each_verb("fano", root, [&](const std::string& path, const Verb& verb) {
    std::string words;
    for (const auto& [word, help] : words_after(verb, console))
      words += (words.empty() ? "" : " ") + word;
    arms.insert(0, fmt::format("    \"{} \"*) choices=\"{}\" ;;\n", path, words));
  });
  return arms;
}

std::string bash_script(const Verb& root, Console& console) {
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
                     case_arms(root, console));
}

std::string zsh_script(const Verb& root, Console& console) {
  return fmt::format(R"sh(#compdef fano
local choices
case "fano ${{words[2,CURRENT-1]}} " in
{}esac
if [[ $PREFIX == -* || $choices != -* ]]; then
  compadd -- ${{=choices}}
else
  _files
fi)sh",
                     case_arms(root, console));
}

std::string fish_script(const Verb& root, Console& console) {
  std::string text =
      "function __fano_after\n"
      "    string match -qr -- \"^fano$argv[1]\" (string join ' ' -- fano (commandline "
      "-opc)[2..])\n"
      "end";
  for_each_verb("", root, [&](const std::string& path, const Verb& verb) {
    for (auto [word, help] : words_after(verb, console)) {
      std::erase(help, '\'');
      text += fmt::format("\ncomplete -c fano -n '__fano_after \"{}{}\"' {} -d '{}'", path,
                          verb.run ? "" : "\\$",
                          word.starts_with("--") ? "-l " + word.substr(2) : "-f -a " + word, help);
    }
  });
  return text;
}

}  // namespace

Verb manual_verb() {
  using Writer = std::string (*)(const Verb&, Console&);
  const auto writer = std::make_shared<Writer>();
  const auto path = std::make_shared<std::string>();
  return {"manual",
          "Print the man page, or a shell's completions",
          "  fano manual man | man -l -\n"
          "  source <(fano manual bash)",
          {{"kind", "KIND", "man, bash, zsh or fish",
            choice_into<Writer>(*writer, {{"man", man_page},
                                          {"bash", bash_script},
                                          {"zsh", zsh_script},
                                          {"fish", fish_script}})},
           {"-o,--output", "FILE", "Write here", text_into(*path)}},
          [writer, path](Console& console) {
            if (console.json) throw Error(Error::Cause::usage, "the manual has no JSON form");
            console.report_to(*path);
            console.print((*writer)({.verbs = all_verbs()}, console));
            return Status::yes;
          }};
}

}  // namespace fano::command
