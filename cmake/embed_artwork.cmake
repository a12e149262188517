# Writes the SVG files of FOLDER into the C++ source OUTPUT, in the order of their names.
file(GLOB files ${FOLDER}/*.svg)
set(entries "")
foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME_WE)
  file(READ ${file} svg)
  string(APPEND entries "    {\"${name}\", R\"artwork(${svg})artwork\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"fano/print/detail/symbols/artwork.hpp\"

std::span<const fano::detail::Artwork> fano::detail::built_in_artwork() {
  static constexpr Artwork all[] = {
${entries}  };
  return all;
}
")
