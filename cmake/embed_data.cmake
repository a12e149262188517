# Writes the artwork and texts of the folder DATA into the C++ source OUTPUT.
function(define_files subject function pattern)
  file(GLOB files ${DATA}/${pattern})
  set(entries "")
  foreach(file IN LISTS files)
    get_filename_component(name ${file} NAME_WE)
    file(READ ${file} text)
    string(APPEND entries "    {\"${name}\", R\"data(${text})data\"},\n")
  endforeach()
  set(${function} "std::span<const fano::detail::words::DataFile> fano::detail::${subject}::${function}() {
  static constexpr fano::detail::words::DataFile all[] = {
${entries}  };
  return all;
}
" PARENT_SCOPE)
endfunction()

define_files(symbols built_in_artwork symbols/*.svg)
define_files(words built_in_languages languages/*.txt)
define_files(symbols built_in_meanings meanings.txt)
file(READ ${DATA}/emoji.txt emoji)
file(WRITE ${OUTPUT} "#include \"fano/print/symbols/symbols.hpp\"

${built_in_artwork}
${built_in_languages}
${built_in_meanings}
std::string_view fano::detail::symbols::built_in_emoji() { return R\"data(${emoji})data\"; }
")
