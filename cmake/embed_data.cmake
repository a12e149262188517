# Writes the artwork and texts of the folder DATA into the C++ source OUTPUT.
file(GLOB files ${DATA}/symbols/*.svg)
set(entries "")
foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME_WE)
  file(READ ${file} svg)
  string(APPEND entries "    {\"${name}\", R\"data(${svg})data\"},\n")
endforeach()
file(READ ${DATA}/emoji.txt emoji)
file(READ ${DATA}/rules.txt rules)
file(WRITE ${OUTPUT} "#include \"fano/print/symbols/symbols.hpp\"

std::span<const fano::detail::Artwork> fano::detail::built_in_artwork() {
  static constexpr Artwork all[] = {
${entries}  };
  return all;
}

std::string_view fano::detail::built_in_emoji() { return R\"data(${emoji})data\"; }
std::string_view fano::detail::built_in_rules() { return R\"data(${rules})data\"; }
")
